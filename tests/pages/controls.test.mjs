// What a reader can do with a live figure, and what an author can ask of one.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";
import { fieldbook, scratch, serve } from "./support.mjs";

const browser = await openChromium();
after(() => browser.close());

async function withFigure(data, work, options) {
  const page = await live.openLive(browser, live.liveFigure(data), options);
  await page.until(() => document.querySelector("figure").dataset.live);
  await work(page);
  assert.deepEqual(page.errors, []);
  await page.close();
}

const savedRun = async (page) => JSON.parse(readFileSync((await live.saveRun(browser, page)).path));
const namesIn = (page, selector) =>
  page.evaluate((selector) => [...document.querySelectorAll(selector)].map((node) => node.dataset.name), selector);

async function untilTick(page, tick) {
  await page.until((tick) => Number(document.querySelector(".live-time").value) === tick, tick);
}

const FEW_BLADES = { study: "grass", run: "blades=70" };

test("the author chooses the run, the shot and the sliders", () =>
  withFigure(
    { study: "grass", run: "dynamics-off, seed=3", shot: "Blade", sliders: "damping, Wind-Speed" },
    async (page) => {
      assert.deepEqual(await namesIn(page, ".live-dials .live-row"), ["damping", "wind_speed"]);
      assert.ok((await namesIn(page, ".live-more .live-row")).includes("blades"));
      assert.ok(await page.evaluate(() => document.querySelector(".live-control input").checked));

      const run = await savedRun(page);
      assert.equal(run.seed, 3);
      assert.equal(run.parameters.dynamics, "off");
      assert.equal(run.camera.shot, 1);
    },
  ));

for (const [wrong, words] of [
  [{ run: "wind_sped=3" }, /did you mean 'wind_speed'/],
  [{ shot: "blad" }, /did you mean 'blade'/],
  [{ sliders: "<b>" }, /no parameter '<b>'/],
]) {
  test(`${JSON.stringify(wrong)} leaves the still, and says why`, () =>
    withFigure({ study: "grass", ...wrong }, async (page) => {
      await live.untilState(page, "failed");
      assert.match(await page.text(".live-status"), words);
      await page.pointOf("img");
    }));
}

test("keys pause, step, skip and act, and a rewind keeps the settings", () =>
  withFigure(FEW_BLADES, async (page) => {
    await page.press("Tab");
    await page.press(" ");
    await live.untilState(page, "paused");
    await page.press("Home");
    await page.press("PageDown");
    await page.press("PageDown");
    await page.press("d");
    await page.press("ArrowLeft");
    await page.press(",");
    await untilTick(page, 119);

    await page.press("G");
    await live.playOn(page, 2);
    assert.deepEqual((await savedRun(page)).inputs, [
      { tick: 119, set: "dynamics", value: "off" },
      { tick: 119, action: "gust" },
    ]);
  }));

test("a held key lasts until it is let go, or until the scene loses the focus", () =>
  withFigure({ study: "taro" }, async (page) => {
    await page.press("Tab");
    await page.key("ArrowLeft", true);
    await live.playOn(page, 6);
    await page.press("Tab");
    await live.playOn(page, 6);

    const [press, release] = (await savedRun(page)).inputs;
    assert.equal(press.action, "left");
    assert.equal(release.release, "left");
    assert.ok(release.tick >= press.tick + 4);
  }));

test("a control is switched to, or shown beside the run with its own line in each plot", () =>
  withFigure(FEW_BLADES, async (page) => {
    await page.click(".live-control input");
    await live.playOn(page, 4);
    assert.equal((await savedRun(page)).inputs[0].value, "off");

    await page.click(".live-beside");
    await page.until(() => document.querySelectorAll(".live-view canvas").length > 1);
    await page.frames(2); // the second view moves the timeline
    await page.click(".live-time", 0.1);
    await page.until(() => parseFloat(document.querySelector(".live-clock").textContent) > 2);
    await page.frames(2);
    const seen = await page.evaluate(() => ({
      switched: document.querySelector(".live-control input").checked,
      label: document.querySelectorAll(".live-label")[1].innerText,
      pictures: [...document.querySelectorAll(".live-view canvas")].map((canvas) => canvas.toDataURL()),
      lines: [...document.querySelectorAll("[data-name=tip] path")].slice(1, 3).map((line) => line.getAttribute("d")),
    }));

    assert.equal(seen.switched, false);
    assert.equal(seen.label, "dynamics off");
    assert.notEqual(...seen.pictures);
    assert.notEqual(...seen.lines);
    assert.ok(seen.lines.every((line) => line.split("L").length > 50));
  }));

test("a plot's reading is the series' value", () =>
  withFigure(FEW_BLADES, async (page) => {
    await live.playOn(page, 30);
    const { path } = await live.saveRun(browser, page);
    const exported = fieldbook("export", path, "wind").trim().split(/[,\n]/).at(-1);

    const [reading, unit] = (await page.text("[data-name=wind] .live-reading:last-child")).replace("−", "-").split(" ");
    assert.ok(Math.abs(reading - exported) <= 0.006, `${reading} against ${exported}`);
    assert.equal(unit, "m/s");
  }));

test("a slider works by keys, and a parameter that is not live starts the run again", () =>
  withFigure({ ...FEW_BLADES, sliders: "segments" }, async (page) => {
    const before = await savedRun(page);
    await page.evaluate(() => document.querySelector(".live-dials input").focus());
    await page.press("ArrowRight");

    const { path, hash } = await live.saveRun(browser, page);
    assert.equal(JSON.parse(readFileSync(path)).parameters.segments, before.parameters.segments + 1);
    assert.equal(live.hashIn(fieldbook("run", path)), hash);
  }));

test("a value that the model refuses is explained, and changes nothing", () =>
  withFigure({ study: "ripple", sliders: "ink" }, async (page) => {
    await page.click(".live-dials input");
    await page.send("Input.insertText", { text: "no colour" });
    await page.press("Enter");

    assert.match(
      await page.until(() => document.querySelector(".live-status").textContent),
      /cannot run with these values/,
    );
    assert.match((await savedRun(page)).parameters.ink, /^#\w{6}$/);
  }));

test("a drag turns a surface, and only a wheel with Ctrl zooms it", () =>
  withFigure({ study: "rings" }, async (page) => {
    const start = await page.hover(".live-view canvas");
    await page.mouse("mousePressed", start);
    await page.mouse("mouseMoved", { x: start.x + 50, y: start.y }, { button: "left" });
    await page.mouse("mouseReleased", { x: start.x + 50, y: start.y });
    await page.mouse("mouseWheel", start, { deltaX: 0, deltaY: -100 });
    await page.frames(3);
    assert.deepEqual((await savedRun(page)).camera, { shot: 0, yaw: -0.4, pitch: 0, zoom: 0 });

    const CTRL = 2;
    await page.mouse("mouseWheel", await page.hover(".live-view canvas"), { deltaX: 0, deltaY: -100, modifiers: CTRL });
    await page.frames(3);
    assert.equal((await savedRun(page)).camera.zoom, 0.2);
  }));

test("every control has a name for a screen reader", () =>
  withFigure({ study: "taro" }, async (page) => {
    await page.click(".live-more summary");
    const { nodes } = await page.send("Accessibility.getFullAXTree");
    const roles = ["button", "slider", "switch", "radio", "radiogroup", "combobox", "textbox", "image"];
    const controls = nodes.filter((node) => !node.ignored && roles.includes(node.role.value));

    assert.ok(controls.length > 20);
    assert.deepEqual(
      controls.filter((node) => !node.name.value),
      [],
    );
  }));

function figureRun(...words) {
  const path = join(scratch, `run-${words.join("")}.json`);
  const hash = live.hashIn(fieldbook("run", ...words, "--save", path));
  return { study: words[0], "run-file": readFileSync(path, "utf8"), hash };
}

async function verdictOn(page) {
  await page.click(".run-it");
  await page.until(() => document.querySelector(".live-opened")?.dataset.live);
  await page.frames(40);
  await page.click(".live-check button");
  await page.until(() => document.querySelector(".live-check").dataset.verdict !== "open");
  return page.text(".live-check span");
}

test("\"Run it\" opens a figure's run, from a static host, and steps it to the manifest's hash", async () => {
  const run = figureRun("grass", "--control", "jitter", "--seed", 4, "--duration", 8);
  const file = JSON.parse(run["run-file"]);
  file.inputs = [
    { tick: 10, pointer: [0.1, 0.5], pressed: true },
    { tick: 50, pointer: null },
    { tick: 60, action: "gust" },
    { tick: 90, set: "wind_speed", value: 4 },
  ];
  delete file.hash;
  const path = join(scratch, "with-inputs.json");
  writeFileSync(path, JSON.stringify(file));
  const hash = live.hashIn(fieldbook("run", path));

  const host = await serve(
    live.writePage(live.runIt({ study: "grass", "run-file": JSON.stringify(file), hash })).folder,
  );
  const page = await browser.open(`${host.url}index.html`, {
    width: 510,
    before: live.steadyFrames(),
    features: { "prefers-reduced-motion": "reduce" },
  });
  assert.match(await verdictOn(page), new RegExp(`After 960 steps.* reached .*${hash}`));

  await page.click(".run-it");
  assert.equal(await page.evaluate(() => document.querySelector(".live-opened")), null);
  assert.deepEqual(page.errors, []);
  assert.deepEqual(
    page.requests.filter((address) => !address.startsWith(host.url)),
    [],
  );
  await page.close();
  host.close();
});

test('"Run it" does not claim a hash that it has not reached', async () => {
  const run = { ...figureRun("leaves", "--duration", 1), hash: "0123456789abcdef" };
  const page = await live.openLive(browser, live.runIt(run));
  assert.match(await verdictOn(page), /is not at the figure’s hash/);
  await page.close();
});
