// The bar under a scene: play and pause, the time, and the shots.

const ICONS = {
  play: "M4.5 2.6v10.8a.5.5 0 0 0 .76.43l8.7-5.4a.5.5 0 0 0 0-.86l-8.7-5.4a.5.5 0 0 0-.76.43z",
  pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
  restart: "M8 2a6 6 0 1 1-6 6h1.5a4.5 4.5 0 1 0 1.6-3.44L6.8 6.25H2.25V1.7L4.03 3.5A5.98 5.98 0 0 1 8 2z",
};

class Timeline {
  #figure;
  #held = false; // its span stays put meanwhile
  #playIcon = icon(ICONS.pause);
  #clock = element("span", { class: "live-clock", "aria-hidden": "true" });
  #play;
  #range;
  #shots;

  constructor(figure) {
    const { machine, study } = figure;
    this.#figure = figure;

    this.#play = button(
      { class: "live-round live-play", onclick: () => figure.act(() => figure.togglePause()) },
      this.#playIcon,
    );
    this.#range = element("input", {
      type: "range",
      class: "live-time",
      "aria-label": "Time",
      oninput: () => figure.act(() => machine.call("seek", Number(this.#range.value))),
      onkeydown: (event) => this.#nudge(event),
    });

    const chooseShot = (index) => figure.act(() => machine.call("choose_shot", index));
    const names = study.shots.map((shot) => shot.name);
    this.#shots = names.length > 1 ? segmented("Shot", names, chooseShot) : null;

    const restart = button(
      {
        class: "live-round live-restart",
        title: "Start again",
        "aria-label": "Start again",
        onclick: () => figure.act(() => figure.restart()),
      },
      icon(ICONS.restart),
    );
    this.node = element(
      "div",
      { class: "live-bar", hidden: Boolean(machine.call("timeless")) },
      this.#play,
      wrapRange(this.#range, (held) => this.#hold(held)),
      this.#clock,
      restart,
    );
    this.shotsNode = this.#shots?.node;
  }

  // Time stands still under a finger.
  get held() {
    return this.#held;
  }

  #hold(held) {
    this.#held = held;
    this.#figure.act(() => {});
  }

  // An arrow would move the range by one tick, which cannot be seen.
  #nudge(event) {
    const SHARE = 1 / 50;
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;

    event.preventDefault();
    this.#figure.act(() => this.skip(direction * Math.ceil(SHARE * this.#range.max)));
  }

  skip(ticks) {
    const { machine } = this.#figure;
    machine.call("seek", machine.call("target") + ticks);
  }

  // The run's own length, doubled as often as it takes to hold all that has happened.
  #span() {
    const { machine } = this.#figure;
    const reached = Math.max(machine.call("furthest"), machine.call("target"));

    let span = machine.call("end") || Math.ceil(machine.call("rate"));
    while (span < reached) span *= 2;
    return span;
  }

  show() {
    const { machine, study, stage } = this.#figure;
    const paused = machine.call("paused");
    setAttribute(this.#play, "aria-label", paused ? "Play" : "Pause");
    setAttribute(this.#playIcon.firstChild, "d", paused ? ICONS.play : ICONS.pause);

    const range = this.#range;
    if (!this.#held) setAttribute(range, "max", this.#span());
    range.value = machine.call("target");
    showFill(range);

    const now = machine.call("time", machine.call("tick"));
    const time = withUnit(toScale(now, machine.call("time", Number(range.max)), 3), study.unit);
    const speed = machine.call("hasten", 1);
    const pace = speed < 1 ? `1/${1 / speed}` : speed;
    setText(this.#clock, speed === 1 ? time : `${time} · ${pace}×`);

    // A screen reader would otherwise never stop reading out a range that has the focus.
    if (paused || document.activeElement !== range) setAttribute(range, "aria-valuetext", time);
    this.#shots?.show(stage.shot.index);
  }
}
