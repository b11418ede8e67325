// A running plot of a series, and of the same series under the control that is compared.

// The theme's colours have a variable each, so that they can follow the page into the dark.
const THEME_COLOURS = {
  0x26241f: "ink",
  0x6b675e: "muted",
  0x9a968c: "muted",
  0x2166ac: "blue",
  0xc0501e: "rust",
  0x1b8a7d: "teal",
  0xd9a01b: "gold",
  0x6a3d8f: "purple",
};

function seriesColour(colour) {
  if (!colour) return "var(--ink)";

  const hex = `#${colour.toString(16).padStart(6, "0")}`;
  return colour in THEME_COLOURS ? `var(--${THEME_COLOURS[colour]}, ${hex})` : hex;
}

class Plot {
  static SIZE = 1000; // of the drawing, each way

  #machine;
  #series;
  #reading = element("span", { class: "live-reading" });
  #twinReading = element("span", { class: "live-reading live-twin" });
  #lines = [element("svg:path"), element("svg:path", { class: "live-twin" })];
  #zero = element("svg:path", { class: "live-zero" });
  #head = element("svg:path", { class: "live-head" });
  #limits = [element("span", { class: "live-most" }), element("span", { class: "live-least" })];

  constructor({ machine }, series) {
    this.#machine = machine;
    this.#series = series;

    const frame = { viewBox: `0 0 ${Plot.SIZE} ${Plot.SIZE}`, preserveAspectRatio: "none" };
    const drawing = element("svg:svg", frame, this.#zero, this.#lines[1], this.#lines[0], this.#head);
    this.node = element(
      "div",
      { class: "live-plot", "data-name": series.name, title: capitalised(series.help) },
      element("span", { class: "live-name" }, spoken(series.name)),
      element("span", {}, this.#twinReading, this.#reading),
      element("div", { class: "live-axes", "aria-hidden": "true" }, ...this.#limits, drawing),
    );
    this.node.style.setProperty("--series", seriesColour(series.colour));
  }

  // Of all that has been seen, so that the scale holds still.
  #range(sides) {
    const known = (name) =>
      sides.map((side) => this.#machine.call(name, side, this.#series.index)).filter(Number.isFinite);
    const least = Math.min(...known("least"));
    const most = Math.max(...known("most"));
    if (least < most) return { least, most };

    const middle = Number.isFinite(least) ? least : 0;
    const margin = Math.abs(middle) / 10 || 1;
    return { least: middle - margin, most: middle + margin };
  }

  // The line fills the plot from the left, and then scrolls. It breaks where a value is unknown.
  #trace(side, heightOf) {
    const machine = this.#machine;
    const now = machine.call("tick");
    const span = machine.call("plot_window");
    const stride = machine.call("plot_stride");
    const first = Math.max(now - span, 0);

    const ticks = [];
    for (let tick = Math.ceil(first / stride) * stride; tick < now; tick += stride) ticks.push(tick);

    let path = "";
    let point = null;
    let value = NaN;
    for (const tick of [...ticks, now]) {
      value = machine.call("sample", side, this.#series.index, tick);
      const command = point ? "L" : "M";
      point = Number.isFinite(value) ? `${Math.round((Plot.SIZE * (tick - first)) / span)} ${heightOf(value)}` : null;
      if (point) path += command + point;
    }
    return { path, point, value };
  }

  show() {
    const compared = this.#machine.call("compared") >= 0;
    const { least, most } = this.#range(compared ? [0, 1] : [0]);
    const heightOf = (value) => Math.round((Plot.SIZE * (most - value)) / (most - least));
    const run = this.#trace(0, heightOf);
    const twin = compared ? this.#trace(1, heightOf) : null;

    setAttribute(this.#lines[0], "d", run.path);
    setAttribute(this.#lines[1], "d", twin?.path ?? "");
    setAttribute(this.#head, "d", run.point ? `M${run.point}h0.01` : "");
    setAttribute(this.#zero, "d", least < 0 && most > 0 ? `M0 ${heightOf(0)}H${Plot.SIZE}` : "");

    // A small change in a large quantity needs more digits.
    const scale = Math.max(Math.abs(least), Math.abs(most));
    const digits = Math.min(2 + Math.max(Math.floor(Math.log10(scale / (most - least))), 0), 7);
    setText(this.#limits[0], withUnit(toScale(most, scale, digits)));
    setText(this.#limits[1], withUnit(toScale(least, scale, digits)));
    setText(this.#reading, withUnit(toScale(run.value, scale, digits + 1), this.#series.unit));
    setText(this.#twinReading, twin ? withUnit(toScale(twin.value, scale, digits + 1)) : "");
  }
}
