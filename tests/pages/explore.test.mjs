// The controls of `explore:` as a reader uses them, and the audit's range on a card and in the paper.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openChromium } from "./browser.mjs";
import { build, run, scratch } from "./support.mjs";

// The period is about 2 s times the square root of the length.
const NOTEBOOK = `---
explore: length=0.25,4, seed=1..3, dynamics-off
---
# Swing

The rod is [1 m](#swing "= length") long. A swing takes [**2.0** s](#swing "= period"),
which is [under 3 s](#swing "= period"). With a long rod it takes [4.0 s](#swing "= period[long]").

In symbols, $T$ is [$2.01$ s](#swing "= period"). It reaches [5.7°](#swing "= amplitude").

![The angle against time](figures/pendulum/swing.svg)

The angle swings about zero.
`;

/**
 * Writes a project of one notebook, and returns a function that runs the program in it.
 * @param {string} program
 * @param {string} study
 * @param {string} notebook
 */
function createProject(program, study, notebook) {
  const directory = join(scratch, study);
  mkdirSync(join(directory, "notebooks-md"), { recursive: true });
  mkdirSync(join(directory, "studies")); // a project has a store
  writeFileSync(join(directory, `notebooks-md/${study}.md`), notebook);
  return (/** @type {string[]} */ ...words) => run(join(build, program), words, directory);
}

/** @param {string} study */
const getPagePath = (study) => join(scratch, study, `build/article/${study}.html`);

const runPendulum = createProject("tests/pendulum", "pendulum", NOTEBOOK);
runPendulum("figures");
runPendulum("article", "--no-films");
const unauditedHtml = readFileSync(getPagePath("pendulum"), "utf8");
runPendulum("audit");
runPendulum("article", "--no-films");

const url = pathToFileURL(getPagePath("pendulum")).href;
const browser = await openChromium();
after(() => browser.close());

/**
 * @param {string} pageUrl
 * @param {object} [options]
 */
async function openPage(pageUrl, options) {
  const page = await browser.open(pageUrl, options);
  await page.until(() => document.querySelector("#fb-explore")?.checkVisibility());
  return page;
}

/** @param {string} selector */
const listTexts = (selector) =>
  [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility()).map((node) => node.textContent);
const getArticleHtml = () => document.querySelector("article")?.innerHTML;
const listMarkedSentences = () => [...(CSS.highlights.get("fb-reversed") ?? [])].map(String);

test("the keyboard changes numbers in place, marks what is false, and restores the author's text", async () => {
  const page = await openPage(url);
  const originalHtml = await page.evaluate(getArticleHtml);
  assert.deepEqual(await page.evaluate(listTexts, ".original-run"), []);

  await page.evaluate(() => document.getElementById("fb-explore-length")?.focus());
  await page.press("ArrowRight");
  assert.deepEqual((await page.evaluate(listTexts, "a.claim.changed")).slice(0, 3), ["4 m", "4.0 s", "4.01 s"]);
  assert.deepEqual(await page.evaluate(listTexts, "a.claim.changed strong"), ["4.0"]);
  assert.deepEqual(await page.evaluate(listTexts, "a.claim.changed .katex"), ["4.01"]);
  assert.deepEqual(await page.evaluate(listTexts, ".reversal"), ["no longer true"]);
  assert.match((await page.evaluate(listMarkedSentences)).join("|"), /^A swing takes [^|]*true\.$/);
  assert.ok((await page.evaluate(listTexts, ".original-run")).includes("This figure shows the original run."));

  await page.until(() => location.search === "?length=4");
  assert.match(await page.text("#fb-explore [role=status]"), /numbers changed, 1 statement reversed/);
  assert.equal(await page.evaluate(() => document.activeElement?.ariaValueText), "4 m");

  await page.click("#fb-explore .summary button");
  assert.match(await page.text("#fb-explore [role=status]"), /^A swing takes/);

  await page.click("#fb-explore .restore");
  assert.equal(await page.evaluate(getArticleHtml), originalHtml);
  assert.deepEqual(await page.evaluate(listMarkedSentences), []);
  await page.until(() => location.search === "");
  assert.deepEqual(page.errors, []);
});

test("on a phone, a shared URL opens with its settings, and a tap shows the author's value", async () => {
  const page = await openPage(`${url}?length=0.25&seed=99`, { width: 390, height: 700, touch: true });
  await page.tap('a[href="#fb-evidence-2"]');
  await page.until(() => document.querySelector("#fb-card")?.checkVisibility());
  assert.match(await page.text("#fb-card"), /Now\s+1\.0 s with length=0\.25\s+Author’s text\s+2\.0 s/);

  await page.tap("#fb-explore-dynamics-off");
  await page.until(() => location.search === "?length=0.25&dynamics-off=on");
  assert.ok((await page.evaluate(listTexts, ".reversal")).includes("undefined here"));

  await page.tap("#fb-explore-length", 0.95);
  await page.until(() => location.search.includes("length=4"));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(page.errors, []);
});

test("a power of ten keeps its typesetting, and a table of plain numbers says that it does not change", async () => {
  const notebook = `---
study: pendulum
explore: length=0.25,4
---
# Powers

[$2.0\\times10^{-1}$](#powers "= length / 5[m]"), [$-1.0$ m](#powers "= -length"), [$10^{-5}$](#powers "= length / 1e5[m]").

| Length | Period |
| --- | --- |
| 1 | 2.0 |
`;
  createProject("tests/pendulum", "powers", notebook)("article", "--no-films");
  const page = await openPage(`${pathToFileURL(getPagePath("powers")).href}?length=0.25`);
  assert.deepEqual(await page.evaluate(listTexts, "a.claim.changed .katex"), ["5.0×10−2", "−0.2"]);
  assert.deepEqual(await page.evaluate(listTexts, "a.claim.changed .msupsub"), ["−2"]);
  assert.deepEqual(await page.evaluate(listTexts, "a.claim.changed > sup"), ["−6"]);
  assert.deepEqual(await page.evaluate(listTexts, ".table .original-run"), ["This table keeps the author’s values."]);
});

test("a live scene follows the controls", async () => {
  createProject("fieldbook", "grass", "---\nexplore: damping=0.3\nsliders: damping\n---\n# Grass\n")("article");
  const page = await openPage(`${pathToFileURL(getPagePath("grass")).href}?damping=0.3`);
  const showsDamping = () => document.querySelector('[data-name="damping"] .live-reading')?.textContent === "0.3";
  await page.until(showsDamping);

  await page.click("#fb-explore .restore");
  await page.until(`() => !(${showsDamping})()`);
  assert.deepEqual(page.errors, []);
});

test("a card has the audit's range once an audit has been run, and so has the paper", async () => {
  assert.doesNotMatch(unauditedHtml, /<dt>Audit/);

  const page = await openPage(url);
  await page.click('a[href="#fb-evidence-6"]');
  const card = await page.text("#fb-card");
  assert.match(card, /0\.0999\d+ rad\s+Converted\s+5\.729\d+°/);
  const range = card.match(/[\d.]+° to [\d.]+° under \d+ variants/)?.[0];
  assert.ok(range, card);
  assert.ok(await page.evaluate(() => document.querySelector("#fb-card svg .holds")?.checkVisibility()));

  runPendulum("paper", "--no-docx");
  const tex = readFileSync(join(scratch, "pendulum/build/paper/pendulum.tex"), "utf8");
  assert.deepEqual(tex.match(/(?<=Audit: ).*?variants/g)?.at(-1)?.match(/[\d.]+/g), range.match(/[\d.]+/g));
});

test("the script and the style sheet leave room for 75 kB of data in 100 kB", () => {
  const sizes = ["js", "css"].map((type) => statSync(join(scratch, `pendulum/build/article/fieldbook/explore.${type}`)).size);
  assert.ok(sizes[0] + sizes[1] < 24_000);
});

test("too many combinations stop the build, at the field's line", () => {
  const runLarge = createProject("tests/pendulum", "large", "---\nstudy: pendulum\nexplore: seed=1..100, length=1:2:11\n---\n# A\n");
  assert.throws(() => runLarge("article", "--no-films"), { status: 1, message: /large\.md:3: error: explore: .*1100 combinations/ });
});
