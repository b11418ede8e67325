// watch --serve: the article on this machine, reloaded at each save.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { openChromium } from "./browser.mjs";
import { build, scratch } from "./support.mjs";

const save = (text) => writeFileSync(join(scratch, "notebooks-md/pendulum.md"), text);
mkdirSync(join(scratch, "notebooks-md"));
writeFileSync(join(scratch, "Makefile"), "all web:\n");
save('# First\n\nIt takes [2.0 s](#first "= period").\n');

const { MAKEFLAGS, ...env } = process.env;
const watcher = spawn(join(build, "tests/pendulum"), ["watch", "--serve", "--port", "0"], { cwd: scratch, env });
const lines = createInterface(watcher.stdout)[Symbol.asyncIterator]();

async function nextLine(pattern) {
  for (;;) {
    const { value, done } = await lines.next();
    assert.ok(!done, "watch has ended");
    if (pattern.test(value)) return value.match(pattern)[1];
  }
}

const port = Number(await nextLine(/http:\/\/localhost:(\d+)\//));
await nextLine(/Stepped (\d+)/);
const browser = await openChromium();
after(async () => {
  watcher.kill();
  await browser.close();
});

async function statusOf(path, headers) {
  const [response] = await once(get({ host: "127.0.0.1", port, path, headers }), "response");
  response.resume();
  return response.statusCode;
}

test("saving prose reloads the page, marks what fails, and steps nothing", async () => {
  const page = await browser.open(`http://127.0.0.1:${port}/pendulum.html`);
  assert.equal(await page.text("h1"), "First");

  const reloaded = new Promise((resolve) => page.on("Page.loadEventFired", resolve));
  save('# Second\n\nIt takes [9.0 s](#second "= period").\n');
  assert.equal(await nextLine(/Stepped (\d+)/), "0");
  await reloaded;
  assert.equal(await page.text("h1"), "Second");
  assert.match(await page.text(".draft"), /9\.0 s/);
  assert.ok(!existsSync(join(scratch, "build/article")));
});

test("only the site is served, and only to this machine under its own name", async () => {
  const listening = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
  assert.ok(readFileSync("/proc/net/tcp", "utf8").includes(listening));

  assert.equal(await statusOf("/"), 200);
  assert.equal(await statusOf("/../Makefile"), 404);
  assert.equal(await statusOf("/", { Host: "elsewhere.test" }), 403);
});
