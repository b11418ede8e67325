// The picture of a run and of its twin: drawn by WebGL where that works and is quick enough, and otherwise painted.

const SHARPEST_PAINTING = 2; // pixels to one of the page's, for a shot that is only ever painted

const imageIn = (still) => still?.querySelector("img") ?? still;

// Width over height; NaN if it is not known yet.
const shapeOf = (image) =>
  image.getAttribute("width") / image.getAttribute("height") || image.naturalWidth / image.naturalHeight;

// A drawing, or a strip of several panels, is what its caption describes, and a scene is no stand-in for it.
function isDiagram(still) {
  const WIDEST_PICTURE = 1.9;
  const image = imageIn(still);
  return /\.svg$/i.test(new URL(image.src).pathname) || shapeOf(image) > WIDEST_PICTURE;
}

class Stage {
  #figure;
  #generation = sharedGl.generation;
  #glRefused = false; // a shader does not work in this browser, or GL is hopelessly slow
  #progressText = element("span", { role: "status" });
  #progressBar = element("progress", { "aria-label": "Progress" });
  #progress = element("div", { class: "live-progress", hidden: true }, this.#progressText, this.#progressBar);
  views;

  // `still` is the element that shows the picture until this does, if there is one.
  constructor(figure, still) {
    this.#figure = figure;
    const image = imageIn(still);
    const description = image?.alt || figure.study.summary || figure.study.name;

    this.views = [0, 1].map((side) => {
      const canvas = element("canvas", {
        role: "img",
        "aria-label": side ? "The same scene, under the control" : description,
      });
      const label = element("span", { class: "live-label" });
      return { canvas, label, node: element("div", { class: "live-view", hidden: side > 0 }, canvas, label) };
    });

    const views = element("div", { class: "live-views" }, ...this.views.map((view) => view.node));
    this.node = element(
      "div",
      {
        class: "live-stage",
        tabindex: 0,
        role: "group",
        "aria-label": "Live scene. Space pauses, and ? lists its keys.",
      },
      views,
      this.#progress,
    );

    if (image && shapeOf(image)) this.node.style.setProperty("--shape", shapeOf(image));

    still?.classList.add("live-still");
    still?.replaceWith(this.node);
    this.node.prepend(still ?? "");
  }

  get shot() {
    return this.#figure.study.shots[this.#figure.machine.call("shot")];
  }

  // What a lost context held is gone, and its objects must not be used with the next.
  #dropLostObjects() {
    if (this.#generation === sharedGl.generation) return;

    this.#generation = sharedGl.generation;
    this.#figure.machine.world.glObjects.clear();
    this.release();
  }

  release() {
    this.#figure.machine.call("release_gl");
    this.#figure.machine.call("govern_afresh");
  }

  #giveUpGl(reason) {
    console.warn(`${this.#figure.study.name} is painted without WebGL: ${reason}`);
    this.#glRefused = true;
    this.release();
  }

  // Returns whether the canvas has the picture.
  #drawByGl(side, canvas) {
    const { machine } = this.#figure;
    sharedGl.makeRoom(canvas.width, canvas.height);
    try {
      machine.call("draw", side, canvas.width, canvas.height);
    } catch (error) {
      // A context may be lost in the middle of a frame, and that is no fault of the scene's.
      if (!sharedGl.gl) return false;
      if (!(error instanceof Refusal)) throw error;
      this.#giveUpGl(error.message);
      return false;
    }

    if (sharedGl.gl) sharedGl.copyTo(canvas);
    return sharedGl.gl !== null;
  }

  #paint(side, canvas, width) {
    const { machine } = this.#figure;
    const surface = new Surface(machine.world, {
      format: FORMAT.RGB24,
      width: canvas.width,
      height: canvas.height,
      canvas,
    });
    const scale = canvas.width / width;
    surface.scale = [scale, scale];

    machine.call("paint", side, surface.handle, width, canvas.height / scale);
    surface.drop();
  }

  #drawSide(side, moving) {
    const { canvas } = this.views[side];
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;

    const { draws } = this.shot;
    const ratio = draws ? devicePixelRatio : Math.min(devicePixelRatio, SHARPEST_PAINTING);
    const scale = ratio * this.#figure.machine.call("density", draws ? ratio : 1, moving);
    for (const [dimension, size] of Object.entries({ width, height })) {
      const pixels = Math.max(Math.round(size * scale), 1);
      if (canvas[dimension] !== pixels) canvas[dimension] = pixels;
    }

    const drawn = draws && !this.#glRefused && sharedGl.gl && this.#drawByGl(side, canvas);
    if (!drawn) this.#paint(side, canvas, width);
    setAttribute(this.node, "data-renderer", drawn ? "webgl" : "painting");
  }

  draw(moving) {
    const { machine, study } = this.#figure;
    const control = study.controls[machine.call("compared")];
    const [run, twin] = this.views;
    twin.node.hidden = !control;
    setText(run.label, control ? "this run" : "");
    setText(twin.label, control ? spoken(control.name) : "");
    this.node.classList.toggle("live-orbits", Boolean(this.shot.orbits));

    this.#dropLostObjects();
    this.#drawSide(0, moving);
    if (control) this.#drawSide(1, moving);
  }

  // A run cannot skip ahead, so a long seek, or a comparison that starts late, says how far it has stepped.
  showProgress(isVisible) {
    const { machine, study } = this.#figure;
    this.#progress.hidden = !isVisible;
    if (!isVisible) return;

    const target = machine.call("target");
    const control = machine.call("tick") === target ? study.controls[machine.call("compared")] : undefined;
    const time = machine.call("time", target);
    const subject = control ? `“${spoken(control.name)}”` : "the run";
    setText(this.#progressText, `Stepping ${subject} to ${withUnit(toScale(time, time, 3), study.unit)}`);
    this.#progressBar.value = machine.call("get_side_tick", control ? 1 : 0) / Math.max(target, 1);
  }

  // To be told how long each frame of a moving picture took.
  govern(seconds) {
    const { machine } = this.#figure;
    machine.call("govern", seconds);
    if (machine.call("given_up") && this.node.dataset.renderer === "webgl") this.#giveUpGl("it is too slow here");
  }

  saveStill() {
    this.views[0].canvas.toBlob((blob) => download(`${this.#figure.study.name}.png`, blob));
  }
}
