// Firefox steps every study's default run to the hash that the program gives.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as live from "./live.mjs";
import { build, fieldbook, scratch, serve } from "./support.mjs";

// A model with no state offers no hash to reach.
const STATELESS_STUDIES = ["rings"];

// It talks to nobody but the test's own server.
const PREFERENCES = {
  "app.update.enabled": false,
  "app.normandy.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

// Runs in the page, as a reader who presses each "Run it" and then "Step to its end".
async function checkEach() {
  const until = async (find) => {
    while (!find()) await new Promise(requestAnimationFrame);
    return find();
  };

  const verdicts = {};
  for (const opener of document.querySelectorAll(".run-it")) {
    opener.click();
    const figure = await until(() => document.querySelector(".live-opened[data-live]"));
    figure.querySelector(".live-check button")?.click();

    const outcome = await until(() =>
      figure.querySelector(".live-check:not([data-verdict=open]) span, .live-status:not(:empty)"),
    );
    verdicts[opener.dataset.study] = outcome.textContent;
    opener.click();
  }
  await fetch("/", { method: "POST", body: JSON.stringify(verdicts) });
}

function defaultRun(study) {
  const path = join(scratch, `${study}.json`);
  const hash = live.hashIn(fieldbook("run", study, "--save", path));
  return { study, "run-file": readFileSync(path, "utf8"), hash };
}

// $FIREFOX names the program, if it is not `firefox-esr`.
function openFirefox(url) {
  const profile = mkdtempSync(join(scratch, "firefox-"));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));

  const words = ["--headless", "--no-remote", "--profile", profile, "--window-size", "500,900", url];
  return spawn(process.env.FIREFOX ?? "firefox-esr", words, {
    stdio: "ignore",
    env: { ...process.env, HOME: profile },
  });
}

test("Firefox reaches each study's hash", { timeout: 600_000 }, async (context) => {
  const scripts = readdirSync(join(build, "web")).filter((name) => name.endsWith(".js") && name !== "live.js");
  const studies = scripts.map((name) => name.slice(0, -".js".length));
  assert.ok(studies.length >= 6);
  const runs = studies.filter((study) => !STATELESS_STUDIES.includes(study)).map(defaultRun);

  const driver = `<script>addEventListener("load", ${checkEach})</script>`;
  const host = await serve(live.writePage(runs.map(live.runIt).join("") + driver).folder);
  const firefox = openFirefox(`${host.url}index.html`);
  const gone = once(firefox, "exit");
  context.after(async () => {
    host.close();
    firefox.kill();
    await gone;
  });

  const verdicts = JSON.parse(await Promise.race([host.posted, gone.then(() => assert.fail("Firefox has gone"))]));
  for (const { study, hash } of runs) assert.match(verdicts[study], new RegExp(`has reached .*${hash}`));
});
