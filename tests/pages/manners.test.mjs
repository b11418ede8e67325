// A live figure is a good guest: it rests, stops, falls back and gets out of the way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";

const browser = await openChromium();
after(() => browser.close());

const RIPPLE = live.liveFigure({ study: "ripple" });

async function withPage(body, options, work) {
  const page = await live.openLive(browser, body, options);
  await work(page);
  assert.deepEqual(page.errors, []);
  await page.close();
}

async function assertStandsStill(page) {
  await page.frames(5);
  const tick = await live.tickOf(page);
  await page.frames(20);
  assert.equal(await live.tickOf(page), tick);
}

const picture = (page) => page.evaluate(() => document.querySelector(".live-view canvas").toDataURL());
const isShown = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.checkVisibility() ?? false, selector);

test("under reduced motion it shows the resting picture until it is asked to play", () =>
  withPage(live.liveFigure({ study: "grass" }), { features: { "prefers-reduced-motion": "reduce" } }, async (page) => {
    await live.untilState(page, "paused");
    await assertStandsStill(page);
    const rest = await live.tickOf(page);
    assert.ok(rest > 0);

    const before = await picture(page);
    await page.click(".live-dials input", 0.9);
    await page.until((before) => document.querySelector(".live-view canvas").toDataURL() !== before, before);
    assert.equal(await live.tickOf(page), rest);

    await page.click(".live-play");
    await live.playOn(page, 4);
  }));

test("a jump to an anchor stays on target while the scene above it starts", () => {
  const body = live.gap(4) + RIPPLE + '<h2 id="goal" style="scroll-margin-top: 60px">Goal</h2>' + live.gap(3);

  return withPage(body, {}, async (page) => {
    // The browser's own anchoring sometimes hides the fault.
    await page.evaluate(() => (document.body.style.overflowAnchor = "none"));
    await page.evaluate(() => (location.hash = "goal"));
    await live.untilState(page, "playing");
    await page.frames(5);

    const top = await page.evaluate(() => document.querySelector("#goal").getBoundingClientRect().top);
    assert.ok(Math.abs(top - 60) <= 2, `the heading is ${top} px down`);
  });
});

test("it stops off screen and while hidden, and a far one is not started", () =>
  withPage(RIPPLE + live.gap(5) + live.liveFigure({ study: "taro" }), {}, async (page) => {
    await live.untilState(page, "playing");
    await page.evaluate(() => scrollTo(0, 2 * innerHeight));
    await assertStandsStill(page);
    assert.ok(!page.requests.some((address) => address.endsWith("taro.js")));

    await page.evaluate(() => scrollTo(0, 0));
    await live.playOn(page, 4);

    const hide = (hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await page.evaluate(hide, true);
    await assertStandsStill(page);
    await page.evaluate(hide, false);
    await live.playOn(page, 4);
  }));

test("a paused one asks for no frames", () =>
  withPage(RIPPLE, {}, async (page) => {
    await live.untilState(page, "playing");
    await page.click(".live-play");
    await page.frames(30);

    const asked = await page.evaluate(async () => {
      const request = requestAnimationFrame;
      let count = 0;
      globalThis.requestAnimationFrame = (work) => request(work, count++);
      for (let i = 0; i < 10; i++) await new Promise(request);
      return count;
    });
    assert.equal(asked, 0);
  }));

test("it plays on through a lost context, and takes WebGL up again", () =>
  withPage(live.liveFigure({ study: "leaves" }), { before: live.watchedGl() }, async (page) => {
    await live.untilRenderer(page, "webgl");
    await page.evaluate(() => {
      globalThis.loser = glContexts[0].getExtension("WEBGL_lose_context");
      loser.loseContext();
    });
    await live.untilRenderer(page, "painting");
    await live.playOn(page, 4);

    await page.evaluate(() => loser.restoreContext());
    await live.untilRenderer(page, "webgl");
    await live.playOn(page, 4);
    assert.equal(await page.evaluate(() => glContexts[0].getError()), 0);
  }));

test("with no WebGL it is painted", () =>
  withPage(RIPPLE, { before: live.watchedGl({ refuse: true }) }, async (page) => {
    await live.untilRenderer(page, "painting");
    await live.playOn(page, 4);
  }));

test("slow frames lower the resolution, a pause restores it, and hopeless ones bring the painting", () =>
  withPage(RIPPLE, {}, async (page) => {
    const untilWidth = (width) =>
      page.until((width) => document.querySelector(".live-view canvas")?.width === width, width);
    await untilWidth(480);
    await live.playOn(page, 8);
    await page.evaluate(() => (frameSeconds = 0.08));
    await untilWidth(0.3 * 480);

    await page.click(".live-play");
    await untilWidth(480);
    await live.untilRenderer(page, "webgl");

    await page.click(".live-play");
    await page.evaluate(() => (frameSeconds = 1));
    await live.untilRenderer(page, "painting");
  }));

test("more figures than a browser allows contexts all share one", () =>
  withPage(
    `<div style="columns: 6">${RIPPLE.repeat(18)}</div>`,
    { width: 900, height: 4000, before: live.watchedGl() },
    async (page) => {
      await page.until(() => document.querySelectorAll("[data-renderer=webgl]").length === 18);
      assert.equal(await page.evaluate(() => glContexts.length), 1);
    },
  ));

test("on a phone a sideways stroke is the scene's, and an upward one scrolls the page", () =>
  withPage(RIPPLE + live.gap(3), { width: 390, touch: true }, async (page) => {
    await live.untilState(page, "playing");
    await page.click(".live-more summary");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

    await live.swipe(page, await page.pointOf(".live-view canvas", 0.2, 0.8), 200, 0);
    await live.playOn(page, 4);
    const { inputs } = JSON.parse(readFileSync((await live.saveRun(browser, page)).path));
    assert.ok(inputs.some((input) => input.pressed && input.pointer[0] > 0.3));
    assert.equal(inputs.at(-1).pointer, null);

    await page.evaluate(() => scrollTo(0, 0));
    await live.swipe(page, await page.pointOf(".live-view canvas", 0.5, 0.9), 0, -150);
    await page.until(() => scrollY > 50);
  }));

test("with no JavaScript, and in print, there is the still", async () => {
  const body = RIPPLE + live.runIt({ study: "ripple" });
  await withPage(body, { javascript: false }, async (page) => {
    assert.ok(await isShown(page, "img"));
    assert.ok(!(await isShown(page, ".run-it")));
  });

  await withPage(body, {}, async (page) => {
    await live.untilState(page, "playing");
    assert.ok(!(await isShown(page, "img")));

    await page.emulate({ media: "print" });
    assert.ok(await isShown(page, "img"));
    for (const part of ["canvas", ".live-panel", ".run-it"]) assert.ok(!(await isShown(page, part)), part);
  });
});

test("a still that is a strip of panels stays with its caption, and the scene comes under them", () =>
  withPage(live.liveFigure({ study: "ripple" }, { height: 400 }), {}, async (page) => {
    await live.untilState(page, "playing");
    const tops = [];
    for (const part of ["img", "figcaption", "canvas"]) tops.push((await page.pointOf(part, 0, 0)).y);
    assert.ok(tops[0] < tops[1] && tops[1] < tops[2], String(tops));
  }));

test("a study that takes no time has no timeline, and is drawn again when a slider moves", () =>
  withPage(live.liveFigure({ study: "rings" }), {}, async (page) => {
    await live.untilState(page, "paused");
    assert.ok(!(await isShown(page, ".live-play")));

    const before = await picture(page);
    await page.click(".live-dials input", 0.9);
    await page.until((before) => document.querySelector(".live-view canvas").toDataURL() !== before, before);
  }));

test("a model whose steps stall the page waits to be asked", () => {
  const slowClock = () => {
    let now = 0;
    performance.now = () => (now += 1000);
  };

  return withPage(RIPPLE, { before: slowClock }, async (page) => {
    await live.untilState(page, "paused");
    assert.match(await page.text(".live-status"), /only when you ask/);

    await page.click(".live-play");
    await live.playOn(page, 10);
  });
});

test("two fingers zoom a scene that orbits", () =>
  withPage(live.liveFigure({ study: "rings" }), { width: 390, touch: true }, async (page) => {
    await live.untilState(page, "paused");
    const { x, y } = await page.pointOf(".live-view canvas");
    const fingers = (apart) => [-1, 1].map((side) => ({ x: x + side * apart, y, id: side + 1 }));

    await page.touch("touchStart", ...fingers(40));
    for (let apart = 50; apart <= 80; apart += 10) await page.touch("touchMove", ...fingers(apart));
    await page.touch("touchEnd");

    const { camera } = JSON.parse(readFileSync((await live.saveRun(browser, page)).path));
    assert.ok(Math.abs(camera.zoom - 1) < 0.05, String(camera.zoom));
  }));
