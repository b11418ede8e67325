// Making the controls' elements, and writing names and numbers for a reader.

// Properties named like "onclick" become listeners. A text among the children stays text.
function element(tag, attributes = {}, ...children) {
  const made = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);

  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value || value === 0) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

const icon = (outline) =>
  element(
    "svg:svg",
    { viewBox: "0 0 16 16", class: "live-icon", "aria-hidden": "true" },
    element("svg:path", { d: outline }),
  );

// These two leave the page alone when nothing has changed, since they are called at every frame.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

let idCount = 0;
const newId = () => `live-${++idCount}`;

// Radio buttons in a row. `show` checks one.
function segmented(label, options, choose) {
  const name = newId();
  const inputs = options.map((_, index) => element("input", { type: "radio", name, onchange: () => choose(index) }));
  const labels = options.map((option, index) =>
    element("label", {}, inputs[index], element("span", {}, spoken(option))),
  );

  return {
    node: element("div", { class: "live-segments", role: "radiogroup", "aria-label": label }, ...labels),
    show: (index) => Object.assign(inputs[index], { checked: true }),
  };
}

// A range's track is filled up to its thumb.
function showFill(range) {
  range.style.setProperty("--share", range.value / range.max);
}

const spoken = (name) => name.replace(/[_-]/g, " ");
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function withUnit(number, unit = "") {
  const space = unit === "" || unit === "°" ? "" : " ";
  return number.replace(/^-/, "−") + space + unit;
}

// To the place that shows `digits` digits of `scale`, so that a running number keeps its width.
function toScale(value, scale, digits) {
  if (!Number.isFinite(value)) return "–";

  const magnitude = scale > 0 ? Math.floor(Math.log10(scale)) : 0;
  if (magnitude < -4 || magnitude > 6) return value.toExponential(digits - 1);
  return value.toFixed(Math.max(digits - 1 - magnitude, 0)).replace(/^-(?=[0.]*$)/, "");
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
