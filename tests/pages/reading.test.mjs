// The page as a reader meets it: cards, the switch, a phone, print, the dark, and no script.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openChromium } from "./browser.mjs";
import { build, run, scratch, serve } from "./support.mjs";

const WRAPPING = "it is slower than a heartbeat, and this sentence goes on for long enough to need a second line of the page";
const NOTEBOOK = `# Swing

A swing takes [2.0 s](#swing "= period") or, with a long rod, [4.0 s](#swing "= period[long]").[^note]

Either way, [${WRAPPING}](#swing "= period > 1").

The rod has a length $L$, which is fixed.

![The angle against time](figures/pendulum/swing.svg "control: long")

The period is [2.0 s](#swing "= period").

\`\`\`math {#eq-long}
x = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t + u
\`\`\`

[^note]: The rod is light, and swings in [2.0 s](#swing "= period").
`;

const pendulum = (...words) => run(join(build, "tests/pendulum"), words, scratch);
mkdirSync(join(scratch, "notebooks-md"));
writeFileSync(join(scratch, "notebooks-md/pendulum.md"), NOTEBOOK);
pendulum("figures");
pendulum("article", "--no-films");

const url = pathToFileURL(join(scratch, "build/article/pendulum.html")).href;
const browser = await openChromium();
after(() => browser.close());

const claim = (number) => `a[href="#fb-evidence-${number}"]`;
const isShown = (selector) => [...document.querySelectorAll(selector)].some((element) => element.checkVisibility());
const shownSource = () => [...document.querySelectorAll("#fig-swing img")].find((image) => image.checkVisibility()).currentSrc;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

test("however narrow the line, a number keeps its unit and maths keeps its comma", async () => {
  const page = await browser.open(url);
  const lines = await page.evaluate((selector) => {
    const number = document.querySelector(selector);
    const maths = document.querySelector(".katex");
    for (const part of [number, maths]) part.closest("p").style.width = "1px";

    const comma = new Range();
    comma.setStart(maths.nextSibling, 0);
    comma.setEnd(maths.nextSibling, 1);
    const isBeside = comma.getBoundingClientRect().left >= maths.getBoundingClientRect().right - 1;
    return { number: number.getClientRects().length, isBeside };
  }, claim(1));

  assert.deepEqual(lines, { number: 1, isBeside: true });
  await page.close();
});

test("a tapped card stays open, inside the screen, until a tap elsewhere", async () => {
  const page = await browser.open(url, { width: 390, touch: true });
  await page.tap(claim(2));
  await page.until(isShown, "#fb-card");
  await pause(600);
  assert.match(await page.text("#fb-card"), /period\[long\][^]*4\.01/);

  const box = await page.evaluate(() => document.querySelector("#fb-card").getBoundingClientRect().toJSON());
  assert.ok(box.left >= 0 && box.right <= 390);
  await page.tap("h1");
  await page.until(() => document.querySelector("#fb-card").hidden);
});

test("the keyboard opens a card, copies a command that gives the number, and returns", async () => {
  const before = () => (navigator.clipboard.writeText = async (text) => (window.copied = text));
  const page = await browser.open(url, { before });
  await page.evaluate((selector) => document.querySelector(selector).focus(), claim(2));
  await page.press("Enter");
  await page.press("Tab");
  await page.press("Enter");

  const command = await page.until(() => window.copied);
  assert.match(run("sh", ["-c", join(build, "tests", command)], scratch), /4\.01/);
  await page.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.hash), "#fb-evidence-2");
  assert.equal(await page.evaluate(isShown, "#fb-card"), false);
});

test("the card of a claim that wraps opens under the pointer, and waits for it", async () => {
  const page = await browser.open(url);
  assert.equal(await page.evaluate((selector) => document.querySelector(selector).getClientRects().length, claim(4)), 2);

  const point = await page.hover(claim(4), 0.2, 0.5);
  await page.until(isShown, "#fb-card");
  const box = await page.evaluate(() => document.querySelector("#fb-card").getBoundingClientRect().toJSON());
  assert.ok(box.left < point.x && point.x < box.right);
  assert.ok(Math.min(Math.abs(box.top - point.y), Math.abs(box.bottom - point.y)) < 25);

  await page.hover("#fb-card");
  await pause(600);
  assert.ok(await page.evaluate(isShown, "#fb-card"));
});

test("a screen reader is given each number's own evidence", async () => {
  const page = await browser.open(url);
  await page.click(claim(2));
  const { nodes } = await page.send("Accessibility.getFullAXTree");
  const described = (name) => nodes.find((node) => node.role?.value === "button" && node.name?.value === name).description.value;
  assert.match(described("2.0 s"), /Formula period Measured 2\.00/);
  assert.match(described("4.0 s"), /period\[long\] Measured 4\.01/);
});

test("a note shows where it is marked", async () => {
  const page = await browser.open(url);
  await page.hover("a.noted");
  await page.until(isShown, "#fb-card");
  assert.equal(await page.text("#fb-card"), "The rod is light, and swings in 2.0 s.");

  await page.click("#fb-card a.claim");
  assert.match(await page.text("#fb-card"), /Formula[^]*period[^]*2\.00/);
  await page.press("Escape");
  assert.equal(await page.evaluate(isShown, "#fb-card"), false);
});

test("the switch changes the picture, the caption and the command together, even after Back", async () => {
  const page = await browser.open(url);
  await page.click("input[value=control]");
  assert.match(await page.text("#fig-swing"), /Control run: long\.[^]*4\.01/);
  assert.doesNotMatch(await page.text("#fig-swing"), /The period is/);
  await page.click("details.of-control summary");
  assert.match(await page.text("#fig-swing"), /--control long/);

  await page.go(url.replace("pendulum.html", "index.html"));
  await page.evaluate(() => history.back());
  await pause(300);
  await page.until(() => document.readyState === "complete" && document.querySelector("#fig-swing"));
  const [isOn, showsControl] = await page.evaluate(() => [
    document.querySelector("input[value=control]").checked,
    document.querySelector("picture.of-control").checkVisibility(),
  ]);
  assert.equal(isOn, showsControl);
});

test("from a host, a figure's gzipped numbers arrive as a plain CSV file", async () => {
  const host = await serve(join(scratch, "build/article"));
  const page = await browser.open(`${host.url}pendulum.html`);
  await page.click("details.of-default summary");
  const { name, path } = await browser.download(() => page.click('details.of-default a[href$=".gz"]'));
  host.close();

  assert.match(name, /\.csv$/);
  assert.match(readFileSync(path, "utf8"), /angle \(rad\)/);
});

test("a control's CSV file is named after the control", async () => {
  const page = await browser.open(url);
  const getFileName = (selector) => document.querySelector(`${selector} a[download]`).pathname.split("/").pop();
  const defaultName = await page.evaluate(getFileName, "details.of-default");
  assert.equal(await page.evaluate(getFileName, "details.of-control"), `long-${defaultName}`);
});

test("print shows the default run under its own caption, and no controls", async () => {
  const page = await browser.open(url);
  await page.click("input[value=control]");
  await page.emulate({ media: "print" });
  assert.match(await page.evaluate(shownSource), /swing\.svg$/);
  assert.equal(await page.text("#fig-swing"), "Figure\u00a01. The period is 2.0 s.");
});

test("a phone gets figures laid out for it, and nothing runs off the screen", async () => {
  const page = await browser.open(url, { width: 390, touch: true });
  assert.match(await page.evaluate(shownSource), /swing\.narrow\.svg$/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(page.errors, []);
  assert.deepEqual(page.requests.filter((address) => !/^(file|data):/.test(address)), []);
});

test("the page follows a dark setting", async () => {
  const page = await browser.open(url, { features: { "prefers-color-scheme": "dark" } });
  const red = (property) => parseInt(getComputedStyle(document.documentElement)[property].slice("rgb(".length));
  assert.ok((await page.evaluate(red, "backgroundColor")) < 50);
  assert.ok((await page.evaluate(red, "color")) > 200);
});

test("with no script there are still equations, evidence and the switch", async () => {
  const page = await browser.open(url, { javascript: false });
  assert.ok(await page.evaluate(isShown, ".katex"));
  await page.click("input[value=control]");
  assert.ok(await page.evaluate(isShown, "picture.of-control"));
  await page.click(claim(1));
  assert.ok(await page.evaluate(isShown, "#fb-evidence-1"));
});
