// What C and the script hand each other: bytes in the module's memory, and numbers that stand for objects.

class Memory {
  static #decoder = new TextDecoder();
  static #encoder = new TextEncoder();

  exports = null; // of the module, once it exists

  // Growing the memory replaces its buffer, so no view of it is kept.
  get buffer() {
    return this.exports.memory.buffer;
  }

  bytes(address, count) {
    return new Uint8Array(this.buffer, address >>> 0, count);
  }

  words(address, count) {
    return new Uint32Array(this.buffer, address >>> 0, count);
  }

  floats(address, count) {
    return new Float32Array(this.buffer, address >>> 0, count);
  }

  doubles(address, count) {
    return new Float64Array(this.buffer, address >>> 0, count);
  }

  // These two pass over a null pointer.
  putWord(address, value) {
    if (address) this.words(address, 1)[0] = value;
  }

  putDouble(address, value) {
    if (address) this.doubles(address, 1)[0] = value;
  }

  text(address) {
    if (!address) return "";
    const rest = this.bytes(address);
    return Memory.#decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  // Cut to fit, with its terminating zero.
  putText(address, room, text) {
    const { written } = Memory.#encoder.encodeInto(text, this.bytes(address, room - 1));
    this.bytes(address, room)[written] = 0;
  }

  // The caller frees what these two return.
  allocate(size) {
    const address = this.exports.malloc(size);
    if (!address) throw new Error("there is not enough memory");
    return address;
  }

  copyOf(text) {
    const room = 3 * text.length + 1;
    const address = this.allocate(room);
    this.putText(address, room, text);
    return address;
  }

  free(address) {
    this.exports.free(address);
  }

  callBack(pointer, ...values) {
    this.exports.__indirect_function_table.get(pointer)(...values);
  }
}

// Zero stands for null.
class Handles {
  #objects = new Map();
  #last = 0;

  add(object) {
    this.#last = (this.#last % 0x7fffffff) + 1;
    this.#objects.set(this.#last, object);
    return this.#last;
  }

  get(handle) {
    return this.#objects.get(handle) ?? null;
  }

  take(handle) {
    const object = this.get(handle);
    this.#objects.delete(handle);
    return object;
  }

  clear() {
    this.#objects.clear();
  }
}

// One of cairo's objects, which C counts its references to.
class Counted {
  #references = 1;
  #userData = new Map();

  constructor(world) {
    this.world = world; // the memory and the handles
    this.handle = world.handles.add(this);
  }

  hold() {
    this.#references++;
    return this;
  }

  drop() {
    this.#references--;
    if (this.#references > 0) return;

    for (const key of [...this.#userData.keys()]) this.setUserData(key, 0, 0);
    this.release();
    this.world.handles.take(this.handle);
  }

  release() {}

  userData(key) {
    return this.#userData.get(key)?.data ?? 0;
  }

  setUserData(key, data, destroy) {
    const old = this.#userData.get(key);
    if (old?.destroy) this.world.memory.callBack(old.destroy, old.data);
    this.#userData.set(key, { data, destroy });
    return 0;
  }
}
