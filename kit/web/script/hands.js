// The pointer, fingers and keys on a scene.

// The scene takes a finger's sideways strokes, and leaves those up and down to the page: see touch-action in figure.css.
function listenToPointer(figure) {
  const { machine, stage } = figure;
  const pressed = new Map(); // where each pointer that is down was last

  const point = (event, canvas) => {
    const box = canvas.getBoundingClientRect();
    machine.call(
      "point",
      event.clientX - box.x,
      event.clientY - box.y,
      box.width,
      box.height,
      pressed.has(event.pointerId),
    );
  };

  const orbit = (event) => {
    const last = pressed.get(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    const spanTo = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) + 1;
    const NOTCHES_A_DOUBLING = 5;

    if (other) machine.call("zoom", NOTCHES_A_DOUBLING * Math.log2(spanTo(event) / spanTo(last)));
    else machine.call("turn", event.clientX - last.clientX, event.clientY - last.clientY);
  };

  const down = (event, canvas) => {
    if (event.button !== 0) return;
    pressed.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);

    if (stage.shot.orbits) figure.dragging = true;
    else if (event.isPrimary) point(event, canvas);
  };

  const move = (event, canvas) => {
    const isDown = pressed.has(event.pointerId);
    if (!stage.shot.orbits && event.isPrimary) point(event, canvas);
    else if (stage.shot.orbits && isDown) orbit(event);
    if (isDown) pressed.set(event.pointerId, event);
  };

  const release = (event) => {
    pressed.delete(event.pointerId);
    if (!figure.dragging || pressed.size > 0) return;

    figure.dragging = false;
    machine.call("commit_pitch");
  };

  const up = (event, canvas) => {
    release(event);
    move(event, canvas);
  };

  const leave = (event) => {
    release(event);
    machine.call("leave");
  };

  // A plain wheel scrolls the page. A touchpad's pinch arrives as one with Ctrl.
  const wheel = (event) => {
    const PIXELS_A_NOTCH = 20;
    if (!stage.shot.orbits || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    figure.act(() => machine.call("zoom", Math.min(Math.max(-event.deltaY / PIXELS_A_NOTCH, -1), 1)));
  };

  const listeners = { pointerdown: down, pointermove: move, pointerup: up, pointerleave: leave, pointercancel: leave };
  for (const { canvas } of stage.views) {
    for (const [type, listener] of Object.entries(listeners)) {
      // A pointer that only hovers changes nothing until time passes.
      const shows = () => type === "pointerdown" || pressed.size > 0;
      canvas.addEventListener(type, (event) => figure.act(() => listener(event, canvas), { shows: shows() }));
    }
    canvas.addEventListener("wheel", wheel, { passive: false });
  }
}

// The window's keys, but for Tab, which a page needs. Those with no help are listed with the one above.
function commonKeys(figure) {
  const { machine, study, stage, timeline } = figure;
  const second = () => Math.max(Math.round(machine.call("rate")), 1);
  const orbits = study.shots.some((shot) => shot.orbits);

  const stepBy = (ticks) => {
    machine.call("pause", true);
    timeline.skip(ticks);
  };
  const nextShot = () => machine.call("choose_shot", (stage.shot.index + 1) % study.shots.length);
  const compare = () => {
    const compared = machine.call("compared");
    toggleComparison(machine, compared < 0 ? figure.mainControl.index : compared);
  };

  return [
    { name: "Space", label: "Space", help: "pause or play", press: () => figure.togglePause(), once: true },
    { name: ",", label: ", .", help: "step back or on", press: () => stepBy(-1) },
    { name: ".", press: () => stepBy(1) },
    { name: "PageUp", label: "PgUp PgDn", help: "skip back or on", press: () => timeline.skip(-second()) },
    { name: "PageDown", press: () => timeline.skip(second()) },
    { name: "Left", press: () => timeline.skip(-second()) },
    { name: "Right", press: () => timeline.skip(second()) },
    { name: "Home", label: "Home End", help: "go to the start or the end", press: () => machine.call("seek", 0) },
    { name: "End", press: () => machine.call("seek", machine.call("furthest")) },
    { name: "[", label: "[ ]", help: "play slower or faster", press: () => machine.call("hasten", 1 / 2) },
    { name: "]", press: () => machine.call("hasten", 2) },
    study.shots.length > 1 && { name: "S", label: "S", help: "show the next shot", press: nextShot, once: true },
    orbits && { name: "+", label: "+ −", help: "zoom, as does a pinch", press: () => machine.call("zoom", 1) },
    orbits && { name: "=", press: () => machine.call("zoom", 1) },
    orbits && { name: "-", press: () => machine.call("zoom", -1) },
    orbits && { name: "0", label: "0", help: "put the camera back", press: () => machine.call("reset_camera") },
    figure.mainControl && { name: "C", label: "C", help: "compare with the control", press: compare, once: true },
    { name: "R", label: "R", help: "save the run", press: () => figure.hashes.save(), once: true },
    { name: "P", label: "P", help: "save a still", press: () => stage.saveStill(), once: true },
    { name: "?", press: () => figure.panel.toggleKeys(), once: true },
  ].filter((key) => key && !study.keys.some((own) => sameKey(own.name, key.name)));
}

const sameKey = (a, b) => a.toLowerCase() === b.toLowerCase();

// A letter goes by what is printed on its key or, in another alphabet, by its place.
function keyName({ key, code }) {
  if (key === " ") return "Space";
  if (/^[^\0-\x7f]$/.test(key) && code.startsWith("Key")) return code.slice(3);
  return key.replace(/^Arrow/, "");
}

function useStudyKey(figure, key, down) {
  figure.machine.call("use_key", key.index, down);

  // An action shows only as time passes.
  if (down && key.acts) figure.machine.call("pause", false);
}

function listenToKeys(figure, common) {
  const { study, stage } = figure;
  const held = new Set();
  const find = (keys, event) => keys.find((key) => sameKey(key.name, keyName(event)));

  const release = (key) => held.delete(key) && figure.act(() => useStudyKey(figure, key, false));

  stage.node.addEventListener("keydown", (event) => {
    const own = find(study.keys, event);
    const binding = find(common, event);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || !(own || binding)) return;
    event.preventDefault();

    if (own && !held.has(own)) {
      held.add(own);
      figure.act(() => useStudyKey(figure, own, true));
    } else if (binding && !(event.repeat && binding.once)) {
      figure.act(binding.press);
    }
  });
  stage.node.addEventListener("keyup", (event) => release(find(study.keys, event)));
  stage.node.addEventListener("blur", () => held.forEach(release));
}

const ARROWS = { left: "←", right: "→", up: "↑", down: "↓" };
const keyLabel = (key) => ARROWS[key.name.toLowerCase()] ?? key.name;

// A button that is held as a key is, for those with no keyboard.
function actionButton(figure, key) {
  const arrow = ARROWS[key.name.toLowerCase()];
  const words = capitalised(key.help || key.name);
  let isDown = false;

  const use = (down) => {
    if (down !== isDown) figure.act(() => useStudyKey(figure, key, down));
    isDown = down;
  };

  // A key or a screen reader clicks with no pointer, and a finger that scrolls past must do nothing.
  const click = (event) => {
    if (event.detail > 0 && arrow) return;
    use(true);
    use(false);
  };
  const holding = { onpointerdown: () => use(true), onpointerup: () => use(false), onpointerleave: () => use(false) };

  const attributes = { class: arrow ? "live-arrow" : "", title: `${words} (${keyLabel(key)})`, "aria-label": words };
  return button({ ...attributes, onclick: click, ...(arrow && holding) }, arrow ?? words);
}

function keyList(study, common) {
  const own = study.keys.map((key) => ({ label: keyLabel(key), help: key.help }));
  const row = ({ label, help }) => {
    const caps = label.split(" ").map((cap) => element("kbd", {}, cap));
    return element("div", {}, element("dt", {}, ...caps), element("dd", {}, help));
  };
  return element("dl", { class: "live-keys" }, ...[...own, ...common].filter((key) => key.help).map(row));
}
