// Every shipped study, played with on a page: the same hash and the same picture as the program gives.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";
import { build, fieldbook, root, scratch } from "./support.mjs";

const MOST_BYTES = 300_000;
const MOST_DISTANCE = 12; // of 255

const studies = readdirSync(join(root, "studies"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const browser = await openChromium();
after(() => browser.close());

// Uses the pointer, each of the study's buttons and a slider, letting time pass if the scene has any.
async function play(page) {
  await page.until(() => document.querySelector("figure").dataset.live);
  const moves = await page.evaluate(() => document.querySelector("figure").dataset.live === "playing");
  const wait = (ticks) => moves && live.playOn(page, ticks);

  const start = await page.hover(".live-view canvas", 0.4, 0.6);
  await page.mouse("mousePressed", start);
  await wait(4);
  await page.mouse("mouseMoved", { x: start.x + 50, y: start.y - 20 }, { button: "left" });
  await page.mouse("mouseReleased", { x: start.x + 50, y: start.y - 20 });
  await wait(4);

  const buttons = await page.evaluate(() => document.querySelectorAll(".live-actions button").length);
  for (let i = 1; i <= buttons; i++) await page.click(`.live-actions button:nth-child(${i})`);
  await page.click(".live-dials input[type=range]", 0.55);
  await wait(4);

  if (moves) await page.click(".live-time", 0.2);
  await wait(4);
}

function rendered(runFile, renderer) {
  const png = join(scratch, "rendered.png");
  fieldbook("render", runFile, "-o", png, "--size", "480x320", "--renderer", renderer);
  return png;
}

for (const study of studies) {
  test(`${study}: its code is small`, () => {
    const size = (name) => gzipSync(readFileSync(join(build, "web", name))).length;
    assert.ok(size(`${study}.js`) + size("live.js") < MOST_BYTES);
  });

  test(`${study}: what a reader does replays to the same hash and picture, with WebGL and once it is lost`, async () => {
    const page = await live.openLive(browser, live.liveFigure({ study }), { before: live.watchedGl() });
    await play(page);
    const saved = await live.saveRun(browser, page);

    assert.equal(saved.name, `${study}-run.json`);
    const { hash, duration } = JSON.parse(readFileSync(saved.path));
    assert.equal(live.hashIn(fieldbook("run", saved.path)), hash);
    assert.equal(saved.hash, duration > 0 ? hash : undefined);
    assert.notEqual(readFileSync(saved.path, "utf8"), untouchedRun(study, saved.path));

    await live.untilRenderer(page, "webgl");
    const drawn = await live.distanceFrom(page, rendered(saved.path, "gl"));
    assert.ok(drawn < MOST_DISTANCE, `WebGL is ${drawn} from GL`);

    await page.evaluate(() => glContexts[0].getExtension("WEBGL_lose_context").loseContext());
    await live.untilRenderer(page, "painting");
    const painted = await live.distanceFrom(page, rendered(saved.path, "cairo"));
    assert.ok(painted < MOST_DISTANCE, `the canvas is ${painted} from cairo`);

    assert.deepEqual(page.errors, []);
    await page.close();
  });
}

// The run file of an untouched run, of the same length as another.
function untouchedRun(study, other) {
  const path = join(scratch, `${study}-untouched.json`);
  fieldbook("run", study, "--duration", JSON.parse(readFileSync(other)).duration, "--save", path);
  return readFileSync(path, "utf8");
}

test("the comparison of pictures fails on another moment", async () => {
  const page = await live.openLive(browser, live.liveFigure({ study: "grass" }));
  await play(page);
  await live.saveRun(browser, page);

  assert.ok((await live.distanceFrom(page, rendered("grass", "gl"))) > MOST_DISTANCE);
  await page.close();
});
