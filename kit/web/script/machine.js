// A study's WebAssembly. It is compiled once, and each figure runs an instance of its own.

const SCRIPT_ADDRESS = document.currentScript.src;
const PARAMETER_TYPES = ["number", "integer", "choice", "text"];

const studyCode = new Map();

// A classic script can be loaded by a page that was opened from a file, where nothing can be fetched.
function loadScript(name) {
  const src = new URL(`${encodeURIComponent(name)}.js`, SCRIPT_ADDRESS);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${name}.js is missing`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

function decodeBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

async function compileStudy(name) {
  if (!globalThis.fieldbookStudies?.[name]) await loadScript(name);

  const { wasm, probe, doubt } = globalThis.fieldbookStudies[name];
  return { module: await WebAssembly.compile(decodeBase64(wasm)), probe, doubt };
}

function codeOf(name) {
  if (!studyCode.has(name)) studyCode.set(name, compileStudy(name));
  return studyCode.get(name);
}

// What the C library asks of a system: a clock, and somewhere to print. Anything else is refused.
function systemCalls({ memory }) {
  const BAD_DESCRIPTOR = 8;

  const calls = {
    clock_time_get(_clock, _precision, address) {
      new BigUint64Array(memory.buffer, address, 1)[0] = BigInt(Math.round(performance.now() * 1e6));
      return 0;
    },

    fd_write(_descriptor, pieces, count, writtenAddress) {
      const places = memory.words(pieces, 2 * count);
      let text = "";
      let written = 0;
      for (let i = 0; i < count; i++) {
        text += new TextDecoder().decode(memory.bytes(places[2 * i], places[2 * i + 1]));
        written += places[2 * i + 1];
      }

      console.log(text.trimEnd());
      memory.putWord(writtenAddress, written);
      return 0;
    },

    environ_sizes_get(count, size) {
      memory.putWord(count, 0);
      memory.putWord(size, 0);
      return 0;
    },

    proc_exit(status) {
      throw new Error(`the model exited with status ${status}`);
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[name] ?? (() => BAD_DESCRIPTOR) });
}

// Fills in `study` as C describes it.
function describingCalls({ memory }, study) {
  const text = (address) => memory.text(address);
  const add = (list, entry) => list.push({ index: list.length, ...entry });

  return {
    script_study: (summary, unit) => Object.assign(study, { summary: text(summary), unit: text(unit) }),
    script_option: (name) => study.parameters.at(-1).options.push(text(name)),
    script_control: (name, help) => add(study.controls, { name: text(name), help: text(help) }),
    script_key: (name, help, acts) => add(study.keys, { name: text(name), help: text(help), acts }),
    script_shot: (name, orbits, draws) => add(study.shots, { name: text(name), orbits, draws }),
    script_plot: (name, unit, help, colour) =>
      add(study.plots, { name: text(name), unit: text(unit), help: text(help), colour }),

    script_parameter(name, unit, help, type, live, least, most, affectsScene) {
      const words = { name: text(name), unit: text(unit), help: text(help) };
      add(study.parameters, { ...words, type: PARAMETER_TYPES[type], live, least, most, affectsScene, options: [] });
    },
  };
}

// What C refused, in its own words. The run is still sound.
class Refusal extends Error {}

class Machine {
  world = { memory: new Memory(), handles: new Handles(), glObjects: new Handles() };
  #page = 0;
  #complaint = null;

  static async start(name) {
    const machine = new Machine();
    machine.code = await codeOf(name);
    machine.study = { name, parameters: [], controls: [], keys: [], shots: [], plots: [] };

    const { exports } = await WebAssembly.instantiate(machine.code.module, machine.#imports());
    machine.world.memory.exports = exports;
    exports._initialize();
    machine.#page = exports.create();
    return machine;
  }

  #imports() {
    const { world } = this;
    const env = {
      ...cairoCalls(world),
      ...textCalls(world),
      ...glCalls(world),
      ...describingCalls(world, this.study),

      script_complain: (message) => {
        this.#complaint = world.memory.text(message);
      },
    };
    return { env, wasi_snapshot_preview1: systemCalls(world) };
  }

  // Calls one of the FB_EXPORT functions of kit/web, and throws a Refusal if it reports a fault.
  call(name, ...values) {
    const { memory } = this.world;
    const passed = values.map((value) => (typeof value === "string" ? memory.copyOf(value) : value));
    const result = memory.exports[name](this.#page, ...passed);
    values.forEach((value, i) => typeof value === "string" && memory.free(passed[i]));

    const complaint = this.#complaint;
    this.#complaint = null;
    if (complaint !== null) throw new Refusal(complaint);
    return result;
  }

  // The same for one that returns a text.
  text(name, ...values) {
    return this.world.memory.text(this.call(name, ...values));
  }
}
