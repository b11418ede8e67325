// Pages of live figures for the tests, as the site writes them, and what the tests ask of such a figure.
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, scratch } from "./support.mjs";

const STYLE = `
  :root { --paper: #fbf9f4; --rule: #e6e1d6; --muted: #6b675e; --ink: #26241f; --blue: #2166ac; --rust: #c0501e;
          --purple: #6a3d8f; --sans: Inter, sans-serif; }
  body { max-width: 900px; margin: 0 auto; padding: 15px; background: var(--paper); font-family: var(--sans); }
  figure { margin: 0 0 2rem; }
  img { width: 100%; height: auto; }`;

const STILL = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 2'/%3E";

const escaped = (text) => String(text).replace(/[&"<]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const attributes = (data) =>
  Object.entries(data)
    .map(([name, value]) => `data-${name}="${escaped(value)}"`)
    .join(" ");

export const liveFigure = (data, { height = 800 } = {}) =>
  `<figure class="live" ${attributes(data)}><img src="${STILL}" width="1200" height="${height}" alt="The still">` +
  `<figcaption>A caption.</figcaption></figure>`;

export const runIt = (data) => `<figure><button class="run-it" hidden ${attributes(data)}>Run it</button></figure>`;

export const gap = (screens) => `<div style="height: ${100 * screens}vh"></div>`;

// Writes index.html in a folder of its own, beside a copy of what `make web` left in `web`.
export function writePage(body, web = join(build, "web")) {
  const folder = mkdtempSync(join(scratch, "page-"));
  cpSync(web, folder, { recursive: true });

  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Live</title>
    <style>${STYLE}</style><link rel="stylesheet" href="live.css"><script defer src="live.js"></script>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html><html lang="en">${head}<body>${body}</html>`);
  return { folder, url: pathToFileURL(join(folder, "index.html")) };
}

// These are about the first figure that matches.

export const untilState = (page, state, figure = "figure.live") =>
  page.until((figure, state) => document.querySelector(figure)?.dataset.live === state, figure, state);

export const tickOf = (page, figure = "figure.live") =>
  page.evaluate((figure) => Number(document.querySelector(`${figure} .live-time`).value), figure);

export async function playOn(page, ticks, figure = "figure.live") {
  const goal = (await tickOf(page, figure)) + ticks;
  await page.until((figure, goal) => document.querySelector(`${figure} .live-time`).value >= goal, figure, goal);
}

export const untilRenderer = (page, renderer) =>
  page.until((renderer) => document.querySelector(".live-stage")?.dataset.renderer === renderer, renderer);

// Returns the saved file's path, and what the page said of it.
export async function saveRun(browser, page) {
  const { name, path: download } = await browser.download(() => page.click(".live-save"));
  const path = `${download}.json`;
  cpSync(download, path);

  const said = await page.text(".live-status");
  return { name, path, said, hash: said.match(/\b[0-9a-f]{16}\b/)?.[0] };
}

// For `before`: each frame seems to take `seconds`, and work no time, however fast this machine is. A test may change
// frameSeconds.
export const steadyFrames = (seconds = 1 / 60) => `() => {
  const request = requestAnimationFrame;
  let real = null;
  let seeming = 0;
  globalThis.frameSeconds = ${seconds};
  performance.now = () => seeming;
  globalThis.requestAnimationFrame = (work) => request((now) => {
    if (now !== real) seeming += 1000 * frameSeconds;
    real = now;
    work(seeming);
  });
}`;

// Keeps the page's WebGL contexts in `glContexts`, or with `refuse` gives it none.
export const watchedGl = ({ refuse = false } = {}) => `() => {
  const getContext = HTMLCanvasElement.prototype.getContext;
  globalThis.glContexts = [];
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = ${refuse} && kind === "webgl2" ? null : getContext.call(this, kind, options);
    if (context && kind === "webgl2") glContexts.push(context);
    return context;
  };
}`;

export const together = (...scripts) => `() => { ${scripts.map((script) => `(${script})();`).join("")} }`;

// Opens a page whose scenes are 480 by 320, with steady frames.
export function openLive(browser, body, { web, before = "() => {}", ...options } = {}) {
  const small = { width: 510, height: 800, before: together(steadyFrames(), before) };
  return browser.open(writePage(body, web).url, { ...small, ...options });
}

// How far the first scene is from a PNG of its size: the greatest difference, of 255, between the mean colours of a patch.
export function distanceFrom(page, png) {
  const measure = async (address) => {
    const PATCH = 16;
    const canvas = document.querySelector(".live-view canvas");
    const { width, height } = canvas;
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    if (image.width !== width || image.height !== height) throw new Error(`the scene is ${width} by ${height}`);

    const [ours, theirs] = [canvas, image].map((picture) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return context.getImageData(0, 0, width, height).data;
    });

    const sums = new Float64Array(4 * Math.ceil(width / PATCH) * Math.ceil(height / PATCH));
    for (let i = 0; i < ours.length; i++) {
      const column = Math.floor(((i >> 2) % width) / PATCH);
      const row = Math.floor((i >> 2) / width / PATCH);
      sums[4 * (row * Math.ceil(width / PATCH) + column) + (i & 3)] += ours[i] - theirs[i];
    }
    return Math.max(...sums.map(Math.abs)) / PATCH ** 2;
  };
  return page.evaluate(measure, `data:image/png;base64,${readFileSync(png, "base64")}`);
}

export const hashIn = (output) => output.match(/^hash (\w+)$/m)[1];

// Moves a finger by (dx, dy) pixels from a point, and lifts it.
export async function swipe(page, from, dx, dy) {
  await page.touch("touchStart", from);
  for (let i = 1; i <= 8; i++) {
    await page.touch("touchMove", { x: from.x + (i * dx) / 8, y: from.y + (i * dy) / 8 });
    await page.frames(1);
  }
  await page.touch("touchEnd");
}
