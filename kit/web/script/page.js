// Finds the page's live figures and its "Run it" buttons, and gives frames to the figures that can be seen.

const figures = new Map(); // by their elements

// One loop serves every figure, and sleeps when none of them is moving.
class FrameLoop {
  #asked = false;
  #last = null; // when the last frame began, if this one follows straight on
  #stepping = 0; // seconds that it spent in the models
  #displayInterval = 1 / 30;

  constructor() {
    this.#watchDisplay(performance.now(), 20);
  }

  // A display that is saving power gives 30 frames a second at best, which says nothing about the drawing.
  #watchDisplay(before, framesLeft) {
    requestAnimationFrame((now) => {
      if (now > before) this.#noteInterval((now - before) / 1000);
      if (framesLeft > 0) this.#watchDisplay(now, framesLeft - 1);
    });
  }

  #noteInterval(seconds) {
    this.#displayInterval = Math.max(Math.min(this.#displayInterval, seconds), 1 / 60);
  }

  wake() {
    if (this.#asked || document.hidden) return;
    this.#asked = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  // Time that passed unseen is not played.
  forgetTime() {
    this.#last = null;
  }

  #frame(now) {
    this.#asked = false;
    const active = document.hidden ? [] : [...figures.values()].filter((figure) => figure.wantsFrames);
    const elapsed = this.#last === null ? null : (now - this.#last) / 1000;
    if (elapsed) this.#noteInterval(elapsed);

    // GL works in the background, so its cost shows only in when the next frame comes. The models' time does not count,
    // since a lower resolution does nothing for them.
    const drawing = elapsed === null ? null : Math.max(elapsed - this.#stepping, 0) / (60 * this.#displayInterval);

    const start = performance.now();
    for (const figure of active) figure.step(elapsed ?? 1 / 60);
    this.#stepping = (performance.now() - start) / 1000;
    for (const figure of active) figure.draw(drawing);

    const goesOn = active.some((figure) => figure.wantsFrames);
    this.#last = goesOn ? now : null;
    if (goesOn) this.wake();
  }
}

const loop = new FrameLoop();

// A figure starts shortly before it comes into view.
const nearWatcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearWatcher.unobserve(target);
      figures.get(target)?.start();
    }
  },
  { rootMargin: "50% 0px" },
);

function addFigure(node) {
  const figure = new LiveFigure(node, () => loop.wake());
  figures.set(node, figure);
  return figure;
}

function removeFigure(figure) {
  figures.delete(figure.node);
  figure.close();
}

// The button opens its figure's run below that figure, and closes it again.
function offerRun(opener) {
  const invitation = [...opener.childNodes];
  let opened = null;

  const open = async () => {
    const { study, runFile, hash } = opener.dataset;
    const node = element("figure", {
      class: "live live-opened",
      "data-study": study,
      "data-run-file": runFile,
      "data-hash": hash,
    });
    (opener.closest("figure") ?? opener).after(node);

    const figure = addFigure(node);
    opened = figure;
    await figure.start();
    node.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "instant" : "smooth" });
    figure.stage?.node.focus({ preventScroll: true });
  };

  const close = () => {
    removeFigure(opened);
    opened = null;
  };

  opener.addEventListener("click", () => {
    if (opened) close();
    else open();
    opener.setAttribute("aria-expanded", opened !== null);
    opener.replaceChildren(...(opened ? ["Close the run"] : invitation));
  });
  opener.setAttribute("aria-expanded", false);
  opener.hidden = false;
}

function refreshAll() {
  for (const figure of figures.values()) figure.refresh();
}

function startPage() {
  for (const node of document.querySelectorAll("figure.live[data-study]")) {
    const figure = addFigure(node);
    node.addEventListener("explore", () =>
      figure.act(() => {
        draftChoices(figure.machine, node.dataset);
        figure.reopen();
      }),
    );
    nearWatcher.observe(node);
  }
  document.querySelectorAll("button.run-it").forEach(offerRun);

  sharedGl.onChange = refreshAll;
  document.fonts.addEventListener("loadingdone", refreshAll);
  document.addEventListener("visibilitychange", () => {
    loop.forgetTime();
    loop.wake();
  });
  reducedMotion.addEventListener("change", ({ matches }) => {
    if (matches) for (const figure of figures.values()) figure.act(() => figure.machine.call("pause", true));
  });
}

// Without WebAssembly the page keeps its stills.
if (globalThis.WebAssembly) {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", startPage);
  else startPage();
}
