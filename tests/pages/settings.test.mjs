// A reader's settings last, change only when the reader means them to, and say when they have no effect.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";
import { fieldbook, scratch } from "./support.mjs";

const browser = await openChromium();
after(() => browser.close());

const PHONE = { width: 390, touch: true };
const REDUCED_MOTION = { features: { "prefers-reduced-motion": "reduce" } };

async function withFigure(data, run, options) {
  const page = await live.openLive(browser, live.liveFigure(data) + live.gap(3), options);
  await page.until(() => document.querySelector("figure")?.dataset.live);
  await run(page);
  assert.deepEqual(page.errors, []);
  await page.close();
}

const readSavedRun = async (page) => JSON.parse(readFileSync((await live.saveRun(browser, page)).path, "utf8"));

async function getReading(page, name) {
  await page.frames(2);
  return page.text(`[data-name=${name}] .live-reading`);
}

const matches = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector) !== null, selector);

test("scrubbing back and starting again keep the settings, and Reset restores them", () =>
  withFigure({ study: "ripple", sliders: "threshold" }, async (page) => {
    const original = await getReading(page, "threshold");
    assert.ok(await matches(page, ".live-reset:disabled"));
    await live.playOn(page, 20);
    await page.click("[data-name=threshold] input", 0.2);
    const chosen = await getReading(page, "threshold");
    assert.notEqual(chosen, original);

    await page.click(".live-play");
    await page.click(".live-time", 0);
    assert.equal(await getReading(page, "threshold"), chosen);
    assert.equal(await live.tickOf(page), 0);

    await page.click(".live-restart");
    await live.playOn(page, 2);
    const run = await readSavedRun(page);
    assert.equal(run.parameters.threshold, Number(chosen));
    assert.deepEqual(run.inputs ?? [], []);

    await page.click(".live-reset");
    assert.equal(await getReading(page, "threshold"), original);
    assert.ok(await matches(page, ".live-reset:disabled"));
  }));

test("a scene that has finished starts over under the reader's settings", () =>
  withFigure({ study: "fallingwater", run: "speed=5", sliders: "stone" }, async (page) => {
    await page.click("[data-name=stone] input", 0.8);
    const chosen = await getReading(page, "stone");
    await page.evaluate("() => (frameSeconds = 0.2)");
    await live.playOn(page, 240);

    await page.until(() => Number(document.querySelector(".live-time").value) < 200);
    assert.equal(await getReading(page, "stone"), chosen);
  }));

test("on a phone, a scroll that starts on a slider or the timeline changes neither, but a drag or a tap does", () =>
  withFigure(
    { study: "taro", sliders: "drops" },
    async (page) => {
      await page.tap(".live-play");
      await live.untilState(page, "paused");
      const tick = await live.tickOf(page);

      for (const selector of ["[data-name=drops] input", ".live-time"]) {
        await page.evaluate(() => scrollTo(0, 0));
        await live.swipe(page, await page.pointOf(selector, 0.9), 10, -120);
        await page.until(() => scrollY > 30);
        await page.frames(30); // the fling ends
      }
      assert.equal(await getReading(page, "drops"), "80");
      assert.equal(await live.tickOf(page), tick);

      await page.evaluate(() => scrollTo(0, 0));
      await live.swipe(page, await page.pointOf("[data-name=drops] input", 0.2), 200, 10);
      const dragged = Number(await getReading(page, "drops"));
      assert.ok(dragged > 200, String(dragged));

      await page.tap("[data-name=drops] input", 0.02);
      assert.ok(Number(await getReading(page, "drops")) < 40);
    },
    PHONE,
  ));

test("on a phone, a choice with long options stays within the viewport", () =>
  withFigure(
    { study: "grass", sliders: "profile, gravity_for, taper" },
    async (page) => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width),
    PHONE,
  ));

for (const [data, expectedTick] of [
  [{ study: "ripple" }, 528],
  [{ study: "ripple", time: 2.5 }, 300],
]) {
  test(`under reduced motion, ${JSON.stringify(data)} rests at its still's time`, () =>
    withFigure(data, async (page) => assert.equal(await live.tickOf(page), expectedTick), REDUCED_MOTION));
}

test("a slider without effect is disabled and names the choice that causes it", () =>
  withFigure({ study: "leaves", run: "leaves=20", sliders: "motion, slip_speed" }, async (page) => {
    assert.ok(await matches(page, "[data-name=slip_speed] input:enabled"));
    await page.click("[data-name=motion] label:last-child");
    await page.until(() => document.querySelector("[data-name=slip_speed] input:disabled"));
    assert.equal(await page.text("[data-name=slip_speed] .live-note"), "No effect while motion is “card”");

    const before = await getReading(page, "slip_speed");
    await page.click("[data-name=slip_speed] input", 0.9);
    assert.equal(await getReading(page, "slip_speed"), before);
  }));

test("a control without effect is disabled and folded away, and a measure's parameter is absent", () =>
  withFigure({ study: "fallingwater", run: "poured" }, async (page) => {
    assert.ok(await matches(page, ".live-tools [data-name=poured] .live-beside:enabled"));
    assert.ok(await matches(page, ".live-more [data-name=slope-off] .live-beside:disabled"));
    assert.ok(await matches(page, "[data-name=drag]"));
    assert.ok(!(await matches(page, "[data-name=hurry]")));
  }));

test("a drag of the surface moves the elevation's slider", () =>
  withFigure({ study: "rings", sliders: "elevation" }, async (page) => {
    const start = await page.hover(".live-view canvas");
    const end = { x: start.x, y: start.y + 48 }; // 22°
    await page.mouse("mousePressed", start);
    await page.mouse("mouseMoved", end, { button: "left" });
    assert.equal(await getReading(page, "elevation"), "62°");

    await page.mouse("mouseReleased", end);
    const run = await readSavedRun(page);
    assert.equal(run.parameters.elevation, 62);
    assert.equal(run.camera?.pitch ?? 0, 0);
  }));

test("a slider leaves a control's script whole", () =>
  withFigure({ study: "taro", run: "hand", sliders: "pinning" }, async (page) => {
    const { inputs: script } = await readSavedRun(page);
    await page.click("[data-name=pinning] input", 0.8);
    const { inputs } = await readSavedRun(page);

    assert.equal(inputs.length, script.length + 1);
    assert.deepEqual(
      inputs.filter((input) => !("set" in input)),
      script,
    );
  }));

test("a late comparison shows its progress until it has caught up", () =>
  withFigure({ study: "ripple" }, async (page) => {
    await page.click(".live-play");
    await page.click(".live-time", 0.99);
    await page.frames(3);

    // Each reading of the clock now takes 5 ms, so that a frame has time for a few steps only.
    await page.evaluate("() => { let now = 0; performance.now = () => (now += 5); }");
    await page.click(".live-beside");
    await page.until(() => document.querySelector(".live-progress")?.checkVisibility());
    assert.match(await page.text(".live-progress"), /^Stepping “dynamics off” to [\d.]+ s/);

    await page.evaluate("() => { performance.now = () => 0; }");
    await page.until(() => !document.querySelector(".live-progress")?.checkVisibility());
  }));

test("a model with no state claims no hash", async () => {
  const path = join(scratch, "rings.json");
  const hash = live.hashIn(fieldbook("run", "rings", "--save", path));
  await withFigure({ study: "rings", "run-file": readFileSync(path, "utf8"), hash }, async (page) => {
    await live.saveRun(browser, page);
    assert.match(await page.text(".live-status"), /^Saved/);
    assert.doesNotMatch(await page.text("figure"), /hash/);
  });
});
