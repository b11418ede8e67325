// The controls and the parameters. Each gives its `node`, and a `show` that brings it up to date with the run.

const SLIDER_STEPS = 200;

// `field` is labelled by the parameter's name, and `aside` stands opposite that.
function parameterRow(parameter, field, aside) {
  const help = element("span", { class: "live-help", id: newId() }, parameter.help);
  const input = field.querySelector("input[type=range]") ?? field;
  input.id = newId();
  input.setAttribute("aria-describedby", help.id);

  const label = element("label", { for: input.id }, spoken(parameter.name));
  const attributes = { class: `live-row live-${parameter.type}`, "data-name": parameter.name };
  return element("div", attributes, label, aside, field, help);
}

function slider(figure, parameter) {
  const { machine } = figure;
  const { index, unit, least, most } = parameter;
  const steps = parameter.type === "integer" && most - least < SLIDER_STEPS ? most - least : SLIDER_STEPS;
  const reading = element("span", { class: "live-reading", "aria-hidden": "true" });
  const range = element("input", { type: "range", max: Math.max(steps, 1) });
  let drafting = false;

  const underThumb = () => machine.text("value_at", index, range.value / range.max);
  const apply = () => {
    drafting = false;
    figure.act(() => machine.call("set", index, underThumb()));
  };

  // Starting the run again at every pixel of a drag would be wasted work.
  range.addEventListener("change", apply);
  range.addEventListener("input", () => {
    drafting = !machine.call("timeless") && (!parameter.live || machine.call("resting"));
    if (drafting) show();
    else apply();
  });

  function show() {
    const value = drafting ? underThumb() : machine.text("value", index);
    const rounded = parameter.type === "integer" ? value : String(Number(Number(value).toPrecision(5)));
    setText(reading, withUnit(rounded, unit));
    setAttribute(range, "aria-valuetext", withUnit(rounded, unit));

    // Several steps may give the one tidy value, and a key must be able to get across them.
    if (Number(underThumb()) !== Number(value)) range.value = Math.round(range.max * machine.call("share", index));
    showFill(range);
  }
  return { node: parameterRow(parameter, wrapRange(range), reading), show };
}

function chooser(figure, parameter) {
  const MOST_IN_A_ROW = 28; // letters
  const { machine } = figure;
  const { index, options } = parameter;
  const choose = (option) => figure.act(() => machine.call("set", index, options[option]));
  const chosen = () => options.indexOf(machine.text("value", index));

  if (options.length <= 4 && options.join("").length <= MOST_IN_A_ROW) {
    const segments = segmented(spoken(parameter.name), options, choose);
    return { node: parameterRow(parameter, segments.node), show: () => segments.show(chosen()) };
  }

  const entries = options.map((option) => element("option", {}, spoken(option)));
  const list = element("select", { onchange: () => choose(list.selectedIndex) }, ...entries);
  return { node: parameterRow(parameter, list), show: () => Object.assign(list, { selectedIndex: chosen() }) };
}

function textField(figure, parameter) {
  const { machine } = figure;
  const apply = () => figure.act(() => machine.call("set", parameter.index, field.value));
  const field = element("input", { type: "text", spellcheck: "false", onchange: apply });

  const show = () => {
    if (document.activeElement !== field) field.value = machine.text("value", parameter.index);
  };
  return { node: parameterRow(parameter, field), show };
}

function parameterField(figure, parameter) {
  const make = { number: slider, integer: slider, choice: chooser, text: textField }[parameter.type];
  return disableWhenInactive(figure, make(figure, parameter), () =>
    figure.machine.call("find_disabling_choice", parameter.index),
  );
}

// Disables a field, with the reason, while `findChoice` gives the index of a choice that leaves it without effect.
function disableWhenInactive({ machine, study }, field, findChoice) {
  const { node } = field;
  const note = element("span", { class: "live-note" });
  node.append(note);

  const show = () => {
    field.show();
    const choice = study.parameters[findChoice()];
    const option = choice && spoken(machine.text("value", choice.index));
    setText(note, choice ? `No effect while ${spoken(choice.name)} is “${option}”` : "");
    node.classList.toggle("live-inactive", Boolean(choice));

    // A comparison that is under way can still be ended.
    for (const input of node.querySelectorAll("input, select, button"))
      input.disabled = Boolean(choice) && input.getAttribute("aria-pressed") !== "true";
  };
  return { node, show };
}

// Two pictures of the same run would compare nothing, so the run leaves the control that it is compared with.
function toggleComparison(machine, index) {
  const starts = machine.call("compared") !== index;
  if (starts && machine.call("has_control", index)) machine.call("toggle", index);
  machine.call("compare", starts ? index : -1);
}

// A switch that puts the run under a control, and a button that shows the two side by side.
function controlSwitch(figure, control) {
  const { machine } = figure;
  const { index } = control;
  const name = spoken(control.name);
  const isCompared = () => machine.call("compared") === index;

  const toggle = () => {
    if (isCompared()) machine.call("compare", -1);
    machine.call("toggle", index);
  };
  const compare = () => toggleComparison(machine, index);

  const help = element("span", { class: "live-help", id: newId() }, control.help);
  const box = element("input", {
    type: "checkbox",
    role: "switch",
    "aria-describedby": help.id,
    onchange: () => figure.act(toggle),
  });
  const beside = button(
    { class: "live-beside", "aria-label": `Compare with ${name}`, onclick: () => figure.act(compare) },
    "Compare",
  );

  const label = element("label", { title: capitalised(control.help) }, box, name);
  const show = () => {
    box.checked = machine.call("has_control", index);
    setAttribute(beside, "aria-pressed", isCompared());
  };
  const node = element("div", { class: "live-control", "data-name": control.name }, label, beside, help);
  return disableWhenInactive(figure, { node, show }, () => machine.call("find_control_disabling_choice", index));
}

// Those that the author named or, with no word from them, the first two numbers that can change as the run goes on.
function featuredParameters({ machine, study }, list) {
  const isLiveNumber = ({ index, type, live, affectsScene }) =>
    type === "number" && live && affectsScene && machine.call("find_disabling_choice", index) < 0;
  if (list === undefined) return study.parameters.filter(isLiveNumber).slice(0, 2);

  const names = list.split(",").filter((name) => name.trim());
  return names.map((name) => {
    const parameter = study.parameters.find((declared) => machine.call("same_name", name, declared.name));
    if (!parameter) throw new Refusal(`${study.name} has no parameter '${name.trim()}'`);
    return parameter;
  });
}
