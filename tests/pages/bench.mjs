// node bench.mjs: prints, as JSON, the page's rows for `make bench`. See tests/peers/run.mjs for their shape.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defaults, exported } from "../peers/support.mjs";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";
import { build } from "./support.mjs";

const web = join(build, "web");
const studies = readdirSync(web)
  .filter((name) => name.endsWith(".js") && name !== "live.js")
  .map((name) => name.slice(0, -3));
const zippedSize = (name) => gzipSync(readFileSync(join(web, `${name}.js`))).length;

// From the start of loading until the scene has been drawn at a second tick, in seconds.
async function firstMotion(browser, study) {
  const watch = () => {
    let drawn = 0;
    const look = () => {
      const figure = document.querySelector("figure[data-live]");
      if (figure && (++drawn > 1 || figure.dataset.live !== "playing")) globalThis.moved = performance.now();
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  };

  const page = await browser.open(live.writePage(live.liveFigure({ study })).url, { before: watch });
  const milliseconds = await page.until(() => globalThis.moved);
  await page.close();
  return milliseconds / 1000;
}

// The peer's own source, fed with what it would have asked the program for.
function peerScript() {
  const source = readFileSync(new URL("../peers/grass.peer.mjs", import.meta.url), "utf8");
  const model = source
    .slice(source.indexOf("const DT"), source.indexOf("export function check"))
    .replaceAll("export ", "");
  const table = (name) =>
    Object.entries(exported("grass", name, "--duration", 0)).map(([key, column]) => [key, [...column]]);

  return `
    const tables = ${JSON.stringify({ blades: table("blades"), waves: table("waves") })};
    const exported = (study, name) => Object.fromEntries(tables[name].map(([key, column]) => [key, Float64Array.from(column)]));
    const defaults = () => (${JSON.stringify(defaults("grass"))});
    ${model}
    globalThis.peer = makeField();`;
}

// Runs in the page. Ours is the player as a reader gets it, checkpoints and plotted series included.
async function timeSteps() {
  const TICKS = 240;
  const ROUNDS = 15;
  const bytes = Uint8Array.from(atob(fieldbookStudies.grass.wasm), (letter) => letter.charCodeAt(0));
  const nothing = new Proxy({}, { get: () => () => 0 });
  const { exports } = (await WebAssembly.instantiate(bytes, { env: nothing, wasi_snapshot_preview1: nothing }))
    .instance;
  exports._initialize();
  const page = exports.create();
  exports.open(page, false);

  const steps = {
    ours: () => {
      exports.seek(page, exports.tick(page) + 4 * TICKS);
      exports.advance(page, 0, Infinity);
      return 4 * TICKS;
    },
    peer: () => {
      for (let i = 0; i < TICKS; i++) peer.step();
      return TICKS;
    },
  };

  const best = { ours: Infinity, peer: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, step] of Object.entries(steps)) {
      const start = performance.now();
      const ticks = step();
      best[name] = Math.min(best[name], (performance.now() - start) / 1000 / ticks);
    }
  }
  if (exports.tick(page) !== 4 * TICKS * ROUNDS) throw new Error("the model did not step");
  return best;
}

const browser = await openChromium();
try {
  const page = await browser.open(
    live.writePage(`<script src="grass.js"></script><script>${peerScript()}</script>`).url,
  );
  const rows = [{ work: "grass step, 840 blades, in Chromium", ...(await page.evaluate(timeSteps)), target: 6 }];
  await page.close();

  await firstMotion(browser, studies[0]); // starts the browser's GL, as any earlier page would have
  for (const study of studies) {
    const size = Math.round((zippedSize(study) + zippedSize("live")) / 1000);
    const work = `${study} on a page (${size} of 300 kB), first motion`;
    rows.push({ work, ours: await firstMotion(browser, study), budget: 0.5 });
  }
  console.log(JSON.stringify(rows));
} finally {
  await browser.close();
}
