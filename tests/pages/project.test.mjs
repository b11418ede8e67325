// A user's own studies get a page with no extra code, from an installed fieldbook, or are told why they cannot.
// They are the one that `fieldbook new` writes, and those of project/.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import { openChromium } from "./browser.mjs";
import * as live from "./live.mjs";
import { build, root, run, scratch } from "./support.mjs";

const prefix = join(scratch, "a prefix");
const project = join(scratch, "swing");
const web = join(project, "build", "web");

run("make", ["install", `PREFIX=${prefix}`, `BUILD=${relative(root, build)}`]);
run(join(prefix, "bin", "fieldbook"), ["new", "swing"], scratch);
cpSync(join(root, "tests", "pages", "project"), project, { recursive: true });

const make = (...words) => run("make", words, project);
const swing = (...words) => run(join(project, "build", "swing"), words, project);
make("web");

const browser = await openChromium();
after(() => browser.close());

async function withStudy(data, work) {
  const page = await live.openLive(browser, live.liveFigure(data), { web });
  await work(page);
  assert.deepEqual(page.errors, []);
  await page.close();
}

for (const study of ["swing", "easel"]) {
  test(`${study} is painted as cairo paints it, and replays to its hash`, () =>
    withStudy({ study }, async (page) => {
      await live.untilRenderer(page, "painting");
      await page.click(".live-view canvas");
      await live.playOn(page, 30);

      const saved = await live.saveRun(browser, page);
      assert.equal(live.hashIn(swing("run", saved.path)), saved.hash);

      const png = join(scratch, `${study}.png`);
      swing("render", saved.path, "-o", png, "--size", "480x320");
      const distance = await live.distanceFrom(page, png);
      assert.ok(distance < 16, `the canvas is ${distance} from cairo`);
    }));
}

test("the starter's bob can be dragged, and stays in the picture on the longest rod", () =>
  withStudy({ study: "swing", run: "length=2" }, async (page) => {
    await live.untilState(page, "playing");
    const pointer = await page.hover(".live-view canvas", 0.5, 0.2);
    await page.mouse("mousePressed", pointer);
    await live.playOn(page, 6);

    // The bob is straight above the pivot, where it is nearest to the picture's edge.
    const rustRows = await page.evaluate(() => {
      const canvas = document.querySelector(".live-view canvas");
      const { data } = canvas.getContext("2d").getImageData(canvas.width / 2, 0, 1, canvas.height);
      return [...Array(canvas.height).keys()].filter((row) => data[4 * row] - data[4 * row + 2] > 100);
    });
    assert.ok(rustRows.length > 8 && rustRows[0] > 0 && rustRows.at(-1) < 40, String(rustRows));
  }));

test("a model's own clock is shown, and its measures are left behind", () =>
  withStudy({ study: "easel" }, async (page) => {
    await live.untilState(page, "playing");
    assert.match(await page.text(".live-clock"), /^\d+ yr$/);

    const wasm = await page.evaluate(() => atob(fieldbookStudies.easel.wasm));
    assert.ok(wasm.includes("words wrap"));
    assert.ok(!wasm.includes("only a measure says this"));
  }));

for (const [study, reason] of Object.entries({
  library: /^its model calls gsl_sf_bessel_J0\n$/,
  mesh: /^its scene calls cairo_pattern_create_mesh\n$/,
  reader: /^it opens a file/,
  linux_only: /^it does not compile for the page: studies\/linux_only.c:4:.*sys\/epoll.h/,
  unseen: /^it has no scene\n$/,
})) {
  test(`${study} is not built, and the reason is given`, () => {
    assert.match(readFileSync(join(web, `${study}.why`), "utf8"), reason);
    assert.ok(!existsSync(join(web, `${study}.js`)));
  });
}

for (const [study, reason] of Object.entries({ sine: /calls sin,/, counts: /size_t/, debt: /'long balance'/ })) {
  test(`${study} runs, but shows no hash`, () =>
    withStudy({ study }, async (page) => {
      await live.untilState(page, "playing");
      const saved = await live.saveRun(browser, page);

      assert.match(saved.said, reason);
      assert.equal(saved.hash, undefined);
      assert.equal(JSON.parse(readFileSync(saved.path)).hash, undefined);
      swing("run", saved.path);
    }));
}

test("a shader that WebGL refuses gives way to the painting", () =>
  withStudy({ study: "desktop" }, (page) => live.untilRenderer(page, "painting")));

test("a model that blows up pauses on its last good tick, and one that crashes leaves the still", async () => {
  await withStudy({ study: "fragile", run: "end=blow-up" }, async (page) => {
    await live.untilState(page, "paused");
    assert.match(await page.text(".live-status"), /stopped being finite at tick 301/);
    assert.equal(await live.tickOf(page), 300);
  });

  await withStudy({ study: "fragile" }, async (page) => {
    await live.untilState(page, "failed");
    assert.match(await page.text(".live-status"), /the model crashed/);
    await page.pointOf("img");
  });
});

const stamps = () => readdirSync(web).map((name) => `${name} ${statSync(join(web, name)).mtimeMs}`);

function remadeAfter(change) {
  const before = stamps();
  change();
  make("web");
  return stamps()
    .filter((stamp) => !before.includes(stamp) && stamp.includes(".js"))
    .map((stamp) => stamp.split(" ")[0]);
}

test("only the study that was edited is built again", () => {
  const edit = (path) => () => appendFileSync(join(project, path), "\n");
  assert.deepEqual(
    remadeAfter(() => {}),
    [],
  );
  assert.deepEqual(remadeAfter(edit("figures/swing.c")), []);
  assert.deepEqual(remadeAfter(edit("models/swing.h")), ["swing.js"]);
});

test("LIVE=no needs no toolchain", () => {
  make("web", "WASM_CC=no-such-compiler", "LIVE=no");
  assert.match(readFileSync(join(web, "swing.why"), "utf8"), /LIVE=no/);
  assert.ok(!existsSync(join(web, "swing.js")));
});
