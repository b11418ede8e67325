// From a save to its result in a new project, beside Quarto on the same pendulum where Quarto is installed.
import { spawn, spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { make } from "./project.mjs";
import { bestTimeAfter, environment, fieldbook, run, scratch } from "./support.mjs";

const BUDGET = 0.3;
const SAVES = 5;
const QUARTO_SAVES = 2;
const KERNEL_SECONDS = 15; // for which Quarto keeps an idle kernel

const addSentence = (path) => appendFileSync(path, "\nIt goes on swinging.\n");

// Each save changes the motion, though by too little to upset a claim.
function weakenGravity(path, term) {
  const source = readFileSync(path, "utf8");
  if (!source.includes(term)) throw new Error(`${path} has no '${term}'`);
  writeFileSync(path, source.replace(term, `0.99999 * ${term}`));
}

function quartoTimes() {
  if (spawnSync("quarto", ["--version"]).error) return {};

  const path = `${scratch}/pendulum.qmd`;
  copyFileSync(new URL("pendulum.qmd", import.meta.url), path);
  const render = () => run("quarto", ["render", path, "--execute-daemon", KERNEL_SECONDS]);
  render();

  return {
    model: bestTimeAfter(() => weakenGravity(path, "GRAVITY / LENGTH"), render, QUARTO_SAVES),
    prose: bestTimeAfter(() => addSentence(path), render, QUARTO_SAVES),
  };
}

// The median seconds from each kind of save until `make watch` has the new page. The best would hide its polling.
async function watchedTimes(folder, saves) {
  const watcher = spawn("make", ["watch"], { cwd: folder, env: environment, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const lines = createInterface({ input: watcher.stdout })[Symbol.asyncIterator]();

  async function pageRebuilt() {
    for (;;) {
      const { value, done } = await lines.next();
      if (done || value.includes("build failed")) throw new Error("make watch failed");
      if (value.includes("Watching for changes")) return;
    }
  }

  async function medianTime(save) {
    const times = [];
    for (let round = 0; round < SAVES; round++) {
      const start = performance.now();
      save();
      await pageRebuilt();
      times.push((performance.now() - start) / 1000);
    }
    return times.sort((a, b) => a - b)[Math.floor(SAVES / 2)];
  }

  try {
    await pageRebuilt();
    return { model: await medianTime(saves.model), prose: await medianTime(saves.prose) };
  } finally {
    process.kill(-watcher.pid);
  }
}

export async function* bench() {
  const folder = `${scratch}/swing`;
  const saves = {
    model: () => weakenGravity(`${folder}/models/swing.c`, "params->gravity / params->length"),
    prose: () => addSentence(`${folder}/notebooks-md/swing.md`),
  };
  fieldbook("new", folder);
  make(folder, "article");

  const quarto = quartoTimes();
  const row = (work, ours, peer, budget) => ({ work: `new project: ${work}${peer ? ", against Quarto" : ""}`, ours, peer, budget });
  const after = (save, goal) => bestTimeAfter(save, () => make(folder, goal), SAVES);
  yield row("model saved, make figures", after(saves.model, "figures"), quarto.model, BUDGET);
  yield row("prose saved, make article", after(saves.prose, "article"), quarto.prose, BUDGET);

  const watched = await watchedTimes(folder, saves);
  yield row("prose saved, to make watch's page", watched.prose, quarto.prose, BUDGET);
  yield row("model saved, to make watch's live page", watched.model, quarto.model);
}
