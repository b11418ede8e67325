// cairo's image surfaces. One has a canvas once it is drawn on or from, and bytes in the module's memory once C asks
// for them. Whichever was changed last is copied to the other when that is needed.

const FORMAT = { ARGB32: 0, RGB24: 1, A8: 2 };

const strideFor = (format, width) => (format === FORMAT.A8 ? (width + 3) & ~3 : 4 * width);

function newCanvas(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(width, 1);
  canvas.height = Math.max(height, 1);
  return canvas;
}

// cairo's pixel is the word 0xAARRGGBB, and a canvas's and GL's 0xAABBGGRR.
const swapRedAndBlue = (pixel) => (pixel & 0xff00ff00) | ((pixel >> 16) & 0xff) | ((pixel & 0xff) << 16);

function scaleColour(pixel, factor) {
  const channel = (shift) => Math.min(((pixel >> shift) & 0xff) * factor + 0.5, 255) << shift;
  return (pixel & 0xff000000) | channel(16) | channel(8) | channel(0);
}

class Surface extends Counted {
  scale = [1, 1];
  #context = null;
  #clip = null; // that the context has now
  #data = 0;
  #ownsData = false;
  #newest = null; // "canvas" or "bytes", while the other lags

  constructor(world, { format, width, height, data = 0, stride = strideFor(format, width), canvas = null }) {
    super(world);
    if (!Object.values(FORMAT).includes(format)) throw new Error(`cairo's format ${format} is not to be had on a page`);
    Object.assign(this, { format, width, height, stride });

    this.#data = data;
    if (data) this.#newest = "bytes";
    if (canvas) this.#adopt(canvas);
  }

  release() {
    if (this.#ownsData) this.world.memory.free(this.#data);
    this.#data = 0;
    this.#context?.restore();
  }

  #adopt(canvas) {
    this.#context = canvas.getContext("2d");
    this.#context.save();
  }

  // Up to date, to be drawn from.
  get canvas() {
    if (!this.#context) {
      this.#adopt(newCanvas(this.width, this.height));
      if (this.format === FORMAT.RGB24) this.#context.fillRect(0, 0, this.width, this.height);
    }

    if (this.#newest === "bytes") this.#bytesToCanvas();
    return this.#context.canvas;
  }

  // The canvas's context, to draw on within a clip. A clip is a path, its rule, and the clip `outside` it.
  contextWithin(clip) {
    const context = this.canvas.getContext("2d");
    this.#newest = "canvas";
    if (clip === this.#clip) return context;

    // A canvas can widen its clip only by going back to a saved state.
    context.restore();
    context.save();
    for (let part = clip; part; part = part.outside) context.clip(part.path, part.rule);
    this.#clip = clip;
    return context;
  }

  // The address of its bytes, which C may then write to.
  data() {
    if (!this.#data) {
      const size = this.stride * this.height;
      this.#data = this.world.memory.allocate(size + 1);
      this.#ownsData = true;
      this.world.memory.bytes(this.#data, size).fill(0);
    }

    this.flush();
    this.markDirty();
    return this.#data;
  }

  flush() {
    if (this.#data && this.#newest === "canvas") this.#canvasToBytes();
  }

  markDirty() {
    if (this.#data && this.#newest !== "canvas") this.#newest = "bytes";
  }

  // For a texture: premultiplied bytes in GL's order where they are at hand, and otherwise the canvas.
  forUpload() {
    return this.#newest === "bytes" ? new Uint8Array(this.#readBytes().buffer) : this.canvas;
  }

  #row(index) {
    const { memory } = this.world;
    const start = this.#data + index * this.stride;
    return this.format === FORMAT.A8 ? memory.bytes(start, this.width) : memory.words(start, this.width);
  }

  #readBytes() {
    const { width, height, format } = this;
    const pixels = new Uint32Array(width * height);
    const opaque = format === FORMAT.RGB24 ? 0xff000000 : 0;

    for (let y = 0; y < height; y++) {
      const row = this.#row(y);
      const start = y * width;
      if (format === FORMAT.A8) for (let x = 0; x < width; x++) pixels[start + x] = row[x] << 24;
      else for (let x = 0; x < width; x++) pixels[start + x] = swapRedAndBlue(row[x]) | opaque;
    }
    return pixels;
  }

  // cairo's colours are multiplied by their alpha, and a canvas's are not.
  #bytesToCanvas() {
    this.#newest = null;
    const pixels = this.#readBytes();
    if (!pixels.length) return;

    for (let i = 0; this.format === FORMAT.ARGB32 && i < pixels.length; i++) {
      const alpha = pixels[i] >>> 24;
      if (alpha > 0 && alpha < 255) pixels[i] = scaleColour(pixels[i], 255 / alpha);
    }
    this.#context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), this.width), 0, 0);
  }

  #canvasToBytes() {
    this.#newest = null;
    const { width, height, format } = this;
    if (!width || !height) return;

    const pixels = new Uint32Array(this.#context.getImageData(0, 0, width, height).data.buffer);
    for (let y = 0; y < height; y++) {
      const row = this.#row(y);
      for (let x = 0; x < width; x++) {
        const pixel = pixels[y * width + x];
        const alpha = pixel >>> 24;
        if (format === FORMAT.A8) row[x] = alpha;
        else row[x] = swapRedAndBlue(alpha === 255 ? pixel : scaleColour(pixel, alpha / 255));
      }
    }
  }
}

function surfaceCalls(world) {
  const { memory, handles } = world;
  const get = (handle) => handles.get(handle);
  const create = (options) => new Surface(world, options).handle;
  const IMAGE_TYPE = 0;
  const FORMAT_OF_CONTENT = { 0x1000: FORMAT.RGB24, 0x2000: FORMAT.A8, 0x3000: FORMAT.ARGB32 };

  return {
    cairo_image_surface_create: (format, width, height) => create({ format, width, height }),
    cairo_image_surface_create_for_data: (data, format, width, height, stride) =>
      create({ format, width, height, data, stride }),
    cairo_surface_create_similar_image: (_, format, width, height) => create({ format, width, height }),
    cairo_format_stride_for_width: strideFor,

    cairo_surface_create_similar(other, content, width, height) {
      const { scale } = get(other);
      const surface = new Surface(world, {
        format: FORMAT_OF_CONTENT[content],
        width: Math.ceil(width * scale[0]),
        height: Math.ceil(height * scale[1]),
      });
      surface.scale = scale;
      return surface.handle;
    },

    cairo_image_surface_get_data: (surface) => get(surface).data(),
    cairo_image_surface_get_format: (surface) => get(surface).format,
    cairo_image_surface_get_width: (surface) => get(surface).width,
    cairo_image_surface_get_height: (surface) => get(surface).height,
    cairo_image_surface_get_stride: (surface) => get(surface).stride,

    cairo_surface_flush: (surface) => get(surface).flush(),
    cairo_surface_finish: (surface) => get(surface).flush(),
    cairo_surface_mark_dirty: (surface) => get(surface).markDirty(),
    cairo_surface_mark_dirty_rectangle: (surface) => get(surface).markDirty(),
    cairo_surface_reference: (surface) => get(surface)?.hold().handle ?? 0,
    cairo_surface_destroy: (surface) => get(surface)?.drop(),
    cairo_surface_status: () => 0,
    cairo_surface_get_type: () => IMAGE_TYPE,
    cairo_surface_get_user_data: (surface, key) => get(surface).userData(key),
    cairo_surface_set_user_data: (surface, key, data, destroy) => get(surface).setUserData(key, data, destroy),

    cairo_surface_set_device_scale(surface, x, y) {
      get(surface).scale = [x, y];
    },

    cairo_surface_get_device_scale(surface, x, y) {
      memory.putDouble(x, get(surface).scale[0]);
      memory.putDouble(y, get(surface).scale[1]);
    },
  };
}
