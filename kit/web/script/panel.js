// Lays out all that is under a scene: a few things in sight, and the rest folded away.

const nodesOf = (parts) => parts.map((part) => part.node);

// These two give nothing if they would be empty.
const group = (name, nodes) => nodes.some(Boolean) && element("div", { class: name }, ...nodes);

function section(title, name, nodes) {
  const heading = element("p", { class: "live-title" }, title);
  return nodes.length > 0 && element("section", { class: name }, heading, ...nodes);
}

class Panel {
  #running; // parts that follow the time
  #settings; // parts that follow the parameters
  #more;

  // `featured` are the parameters to keep in sight, and `keys` those that every scene has.
  constructor(figure, { featured, keys, status }) {
    const { machine, study, timeline, hashes } = figure;
    const fieldOf = (parameter) => parameterField(figure, parameter);

    const plots = study.plots.map((series) => new Plot(figure, series));
    this.#running = [timeline, hashes, ...plots];

    const controls = study.controls.map((control) => controlSwitch(figure, control));
    const chosen = featured.map(fieldOf);
    const isFolded = (parameter) => parameter.affectsScene && !featured.includes(parameter);
    const others = study.parameters.filter(isFolded).map(fieldOf);
    const mainControl = controls[figure.mainControl?.index];

    const reset = button(
      { class: "live-reset", title: "Restore the original settings", onclick: () => figure.act(() => figure.reopen()) },
      "Reset",
    );
    const showReset = () => Object.assign(reset, { disabled: !machine.call("has_user_settings") });
    this.#settings = [...controls, ...chosen, ...others, { show: showReset }];

    const folded = group("live-folded", [
      section("Other controls", "live-controls", nodesOf(controls.filter((control) => control !== mainControl))),
      section("Parameters", "live-rows", nodesOf(others)),
      section("Keys, once the scene has the focus", "live-keyboard", [keyList(study, keys)]),
    ]);
    this.#more = element("details", { class: "live-more" }, element("summary", {}, "More settings"), folded);

    const actions = study.keys.filter((key) => key.acts).map((key) => actionButton(figure, key));
    const save = button({ class: "live-save", onclick: () => figure.act(() => hashes.save()) }, "Save run");
    this.node = group("live-panel", [
      timeline.node,
      hashes.node,
      group("live-tools", [group("live-actions", actions), mainControl?.node, timeline.shotsNode]),
      group("live-dials", [group("live-plots", nodesOf(plots)), group("live-rows", nodesOf(chosen))]),
      group("live-foot", [this.#more, group("live-foot-buttons", [reset, save])]),
      status,
    ]);
  }

  toggleKeys() {
    this.#more.open = !this.#more.open;
    this.#more.querySelector(".live-keyboard").scrollIntoView({ block: "nearest" });
  }

  show({ settingsToo }) {
    for (const part of this.#running) part.show();
    if (settingsToo) for (const part of this.#settings) part.show();
  }
}
