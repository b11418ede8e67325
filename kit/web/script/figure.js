// One <figure class="live">: its run, and all that shows and changes it.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Seconds of stepping in a frame. A slow model plays slowly, and leaves the page free to scroll.
const PLAY_BUDGET = 0.012;
const SEEK_BUDGET = 0.03;

// A step cannot be interrupted. After this many frames in a row that stalled the page, a figure waits to be asked.
const STALL = 0.15; // s
const MOST_STALLS = 3;

const PROGRESS_DELAY = 0.3; // s that a seek takes before its progress is shown

// A figure grows as it starts. If the reader has just jumped to something below it, that must stay where it landed.
function keepingTarget(change) {
  const target = document.querySelector(":target");
  const before = target?.getBoundingClientRect().top;
  const isAtTop = target?.getClientRects().length && before > -1 && before < innerHeight / 2;

  change();
  if (isAtTop) scrollBy({ top: target.getBoundingClientRect().top - before, behavior: "instant" });
}

class LiveFigure {
  machine = null;
  dragging = false; // the camera is being turned
  #stale = true; // something has changed that the picture and the settings do not show yet
  #replays;
  #asked = false; // the reader has done something with it
  #stalls = 0;
  #seekSeconds = 0; // for which the present seek has run
  #inView = new Set(); // of the scene and the panel
  #watchers = [];
  #status = element("p", { class: "live-status", role: "status" });

  // `wake` asks for a frame.
  constructor(node, wake) {
    this.node = node;
    this.wake = wake;
  }

  get study() {
    return this.machine.study;
  }

  get ready() {
    return this.machine !== null && this.node.dataset.live !== "failed";
  }

  async start() {
    const { dataset } = this.node;
    try {
      const machine = await Machine.start(dataset.study);
      this.#replays = "runFile" in dataset;
      if (this.#replays) draftRunFile(machine, dataset.runFile);
      else draftChoices(machine, dataset);

      if (!this.node.isConnected) return; // it was closed meanwhile

      this.machine = machine;
      this.reopen();
      if (reducedMotion.matches) this.#rest();
      machine.call("describe");
      keepingTarget(() => this.#build());
      this.wake();
    } catch (error) {
      keepingTarget(() => this.#fail(error));
    }
  }

  // Back to the run as it was opened, at its start.
  reopen() {
    const { machine } = this;
    const resting = this.stage && machine.call("resting");
    machine.call("open", this.#replays);
    if (resting || machine.call("timeless")) this.#rest();
    else if (this.#replays && !machine.call("end")) machine.call("pause", true);
  }

  #rest() {
    this.machine.call("rest", parseFloat(this.node.dataset.time));
  }

  // To the start, under the reader's settings. It plays, unless the reader prefers reduced motion and has paused it.
  restart() {
    this.machine.call("restart");
    if (!reducedMotion.matches) this.machine.call("pause", false);
  }

  togglePause() {
    const { machine } = this;
    const paused = machine.call("paused");
    if (paused && machine.call("is_finished")) machine.call("restart");
    machine.call("pause", !paused);
  }

  // The first control that has an effect on the run as it was opened.
  #findMainControl() {
    const { machine, study } = this;
    return study.controls.find(({ index }) => machine.call("find_control_disabling_choice", index) < 0);
  }

  #build() {
    const { node } = this;
    const featured = featuredParameters(this, node.dataset.sliders);
    const still = [...node.children].find((child) => child.matches("img, picture, :not(figcaption):has(img)"));
    const replaces = still && (node.dataset.still ? node.dataset.still === "replace" : !isDiagram(still));

    this.mainControl = this.#findMainControl();
    this.stage = new Stage(this, replaces ? still : null);
    this.timeline = new Timeline(this);
    this.hashes = new Hashes(this, node.dataset.hash);

    const keys = commonKeys(this);
    this.panel = new Panel(this, { featured, keys, status: this.#status });
    listenToPointer(this);
    listenToKeys(this, keys);

    if (!replaces) node.append(this.stage.node);
    this.stage.node.after(this.panel.node);
    this.#watch([this.stage.node, this.panel.node]);
  }

  #watch(parts) {
    const noteView = (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#inView.add(target);
        else this.#inView.delete(target);
      }
      this.wake();
    };

    const view = new IntersectionObserver(noteView);
    for (const part of parts) view.observe(part);

    const size = new ResizeObserver(() => this.refresh());
    size.observe(this.stage.node);
    this.#watchers = [view, size];
  }

  say(...words) {
    this.#status.replaceChildren(...words);
  }

  // The still comes back, with the reason.
  #fail(error) {
    if (!(error instanceof Refusal)) console.warn(error);
    this.node.dataset.live = "failed";
    this.panel?.node.remove();
    this.node.insertBefore(this.#status, this.node.querySelector(":scope > figcaption"));

    const reason = error instanceof WebAssembly.RuntimeError ? "the model crashed" : error.message;
    this.say(`This scene cannot run here: ${reason}.`);
  }

  #guarded(work) {
    try {
      work();
    } catch (error) {
      if (error instanceof Refusal) this.say(`${capitalised(error.message)}.`);
      else this.#fail(error);
    }
  }

  refresh() {
    this.#stale = true;
    this.wake();
  }

  // Does what the reader asked for.
  act(work, { shows = true } = {}) {
    if (!this.ready) return;
    if (shows && !this.#status.querySelector("code")) this.say(); // a complaint goes, and a saved run's command stays
    this.#asked ||= shows;
    this.#guarded(work);
    if (shows) this.refresh();
  }

  close() {
    this.act(() => this.stage.release());
    for (const watcher of this.#watchers) watcher.disconnect();
    this.machine = null;
    this.node.remove();
  }

  get #playing() {
    return this.#inView.size > 0 && !this.machine.call("paused") && !this.timeline.held;
  }

  get wantsFrames() {
    if (!this.ready) return false;
    return this.#stale || this.#playing || (this.#inView.size > 0 && this.machine.call("seeking"));
  }

  // Lets `elapsed` seconds pass.
  step(elapsed) {
    const { machine } = this;
    const budget = machine.call("seeking") ? SEEK_BUDGET : PLAY_BUDGET;

    // A seek or a replay may pass a change of parameters.
    this.#stale ||= machine.call("seeking") || machine.call("target") < machine.call("furthest");

    const start = performance.now();
    this.#guarded(() => machine.call("advance", this.#playing ? elapsed : 0, budget));
    this.#stalls = performance.now() - start > 1000 * STALL ? this.#stalls + 1 : 0;
    if (!this.ready) return;

    if (this.#stalls === MOST_STALLS && !this.#asked) this.#waitToBeAsked();
    this.#seekSeconds = machine.call("seeking") ? this.#seekSeconds + elapsed : 0;

    // A figure's own run stays where it is, since its end is what is checked.
    if (this.#playing && !this.#replays && machine.call("is_finished")) this.#guarded(() => machine.call("restart"));
  }

  #waitToBeAsked() {
    const { machine } = this;
    machine.call("pause", true);
    machine.call("seek", machine.call("tick"));
    this.say("This model’s steps are slow enough to hold up the page, so it plays only when you ask.");
  }

  // `frameSeconds` is how long the last frame took to draw, or null if that is not known.
  draw(frameSeconds) {
    if (!this.ready) return;

    const show = () => this.#guarded(() => this.#show(frameSeconds));
    if (this.node.dataset.live) show();
    else keepingTarget(show);
  }

  #show(frameSeconds) {
    const { machine, stage } = this;
    const seeking = machine.call("seeking");
    const moving = this.#playing || seeking || this.dragging || this.timeline.held;

    this.panel.show({ settingsToo: this.#stale });
    this.#stale = false;
    stage.showProgress(this.#seekSeconds > PROGRESS_DELAY);

    // The way to the resting picture is not shown.
    if (seeking && machine.call("resting")) return;

    if (moving && frameSeconds !== null) stage.govern(frameSeconds);
    setAttribute(this.node, "data-live", machine.call("paused") ? "paused" : "playing");
    stage.draw(moving);
  }
}
