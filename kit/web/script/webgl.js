// The GL calls of include/epoxy/gl.h, over WebGL 2.
//
// Browsers allow a page only a few contexts, so all of its figures share one, off screen, and each copies its picture
// from there.

class SharedGl {
  #context; // undefined until it is first wanted, and null where there is none
  #wanted = []; // the last few sizes
  generation = 0; // objects of an earlier one went with a lost context
  onChange = () => {};

  // Null while there is none to draw with.
  get gl() {
    if (this.#context === undefined) this.#context = this.#open();
    return this.#context && !this.#context.isContextLost() ? this.#context : null;
  }

  // Even a lost one, whose calls do nothing.
  get context() {
    return this.#context;
  }

  #open() {
    const canvas = newCanvas(1, 1);
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: true });
    if (!gl || !this.#prepare(gl)) return null;

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it would never be restored
      this.generation++;
      this.onChange();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#prepare(gl);
      this.generation++;
      this.onChange();
    });
    return gl;
  }

  // Returns whether it can draw into half floats, as a scene may.
  #prepare(gl) {
    return gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
  }

  // Resizing is slow and so is copying a canvas that is too large, so it is as large as what was drawn lately.
  makeRoom(width, height) {
    const REMEMBERED = 16;
    this.#wanted = [...this.#wanted.slice(1 - REMEMBERED), { width, height }];

    const { canvas } = this.#context;
    for (const side of ["width", "height"]) {
      const most = Math.max(...this.#wanted.map((size) => size[side]));
      if (canvas[side] !== most) canvas[side] = most;
    }
  }

  copyTo(target) {
    const { canvas } = this.#context;
    const { width, height } = target;
    target.getContext("2d").drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
  }
}

const sharedGl = new SharedGl();

function programCalls({ memory, glObjects }, gl) {
  const get = (name) => glObjects.get(name);
  const uniform = (method, size) => (location, count, values) =>
    gl()[method](get(location), memory.floats(values, count * size));

  return {
    glCreateShader: (kind) => glObjects.add(gl().createShader(kind)),
    glShaderSource: (shader, _, texts) => gl().shaderSource(get(shader), memory.text(memory.words(texts, 1)[0])),
    glCompileShader: (shader) => gl().compileShader(get(shader)),
    glGetShaderiv: (shader, property, value) => memory.putWord(value, gl().getShaderParameter(get(shader), property)),
    glGetShaderInfoLog: (shader, room, _, log) => memory.putText(log, room, gl().getShaderInfoLog(get(shader)) ?? ""),
    glDeleteShader: (shader) => gl().deleteShader(glObjects.take(shader)),

    glCreateProgram: () => glObjects.add(gl().createProgram()),
    glAttachShader: (program, shader) => gl().attachShader(get(program), get(shader)),
    glLinkProgram: (program) => gl().linkProgram(get(program)),
    glGetProgramiv: (program, property, value) =>
      memory.putWord(value, gl().getProgramParameter(get(program), property)),
    glGetProgramInfoLog: (program, room, _, log) =>
      memory.putText(log, room, gl().getProgramInfoLog(get(program)) ?? ""),
    glUseProgram: (program) => gl().useProgram(get(program)),
    glDeleteProgram: (program) => gl().deleteProgram(glObjects.take(program)),

    glGetUniformLocation(program, name) {
      const location = gl().getUniformLocation(get(program), memory.text(name));
      return location ? glObjects.add(location) : -1;
    },

    glUniform1i: (location, value) => gl().uniform1i(get(location), value),
    glUniform1fv: uniform("uniform1fv", 1),
    glUniform2fv: uniform("uniform2fv", 2),
    glUniform3fv: uniform("uniform3fv", 3),
    glUniform4fv: uniform("uniform4fv", 4),
  };
}

// kit/scene makes and deletes these one at a time.
function objectCalls({ memory, glObjects }, gl) {
  const get = (name) => glObjects.get(name);
  const make = (method) => (_, names) => memory.putWord(names, glObjects.add(gl()[method]()));
  const bind = (method) => (target, name) => gl()[method](target, get(name));
  const remove = (method) => (_, names) => gl()[method](glObjects.take(memory.words(names, 1)[0]));

  return {
    glGenVertexArrays: make("createVertexArray"),
    glGenBuffers: make("createBuffer"),
    glGenTextures: make("createTexture"),
    glGenFramebuffers: make("createFramebuffer"),
    glGenRenderbuffers: make("createRenderbuffer"),

    glBindVertexArray: (name) => gl().bindVertexArray(get(name)),
    glBindBuffer: bind("bindBuffer"),
    glBindTexture: bind("bindTexture"),
    glBindFramebuffer: bind("bindFramebuffer"),
    glBindRenderbuffer: bind("bindRenderbuffer"),

    glDeleteVertexArrays: remove("deleteVertexArray"),
    glDeleteBuffers: remove("deleteBuffer"),
    glDeleteTextures: remove("deleteTexture"),
    glDeleteFramebuffers: remove("deleteFramebuffer"),
    glDeleteRenderbuffers: remove("deleteRenderbuffer"),

    glFramebufferTexture2D: (target, attachment, kind, texture, level) =>
      gl().framebufferTexture2D(target, attachment, kind, get(texture), level),
    glFramebufferRenderbuffer: (target, attachment, kind, buffer) =>
      gl().framebufferRenderbuffer(target, attachment, kind, get(buffer)),
  };
}

function uploadSurface(gl, surface) {
  const pixels = surface.forUpload();
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, pixels instanceof HTMLCanvasElement);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, surface.width, surface.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
}

function glCalls(world) {
  const { memory, handles } = world;
  const gl = () => sharedGl.context;
  const same =
    (method) =>
    (...values) =>
      gl()[method](...values);

  return {
    glEnable: same("enable"),
    glDisable: same("disable"),
    glBlendFunc: same("blendFunc"),
    glViewport: same("viewport"),
    glScissor: same("scissor"),
    glClearColor: same("clearColor"),
    glClear: same("clear"),
    glEnableVertexAttribArray: same("enableVertexAttribArray"),
    glDisableVertexAttribArray: same("disableVertexAttribArray"),
    glVertexAttribPointer: same("vertexAttribPointer"),
    glVertexAttribDivisor: same("vertexAttribDivisor"),
    glDrawArrays: same("drawArrays"),
    glDrawArraysInstanced: same("drawArraysInstanced"),
    glDrawElements: same("drawElements"),
    glActiveTexture: same("activeTexture"),
    glTexParameteri: same("texParameteri"),
    glGenerateMipmap: same("generateMipmap"),
    glBlitFramebuffer: same("blitFramebuffer"),
    glRenderbufferStorage: same("renderbufferStorage"),

    glBufferData: (target, size, data, usage) => gl().bufferData(target, memory.bytes(data, size), usage),
    glTexImage2D: (...values) => gl().texImage2D(...values.slice(0, -1), null),
    script_upload: (image) => uploadSurface(gl(), handles.get(image)),

    ...programCalls(world, gl),
    ...objectCalls(world, gl),
  };
}
