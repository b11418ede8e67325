// node run.mjs check|bench [NAME...]
// Each NAME.peer.mjs exports bench(), which returns or yields rows, with times in seconds:
//   { work, ours, budget }        a time, and perhaps the most that it should be
//   { work, ours, peer, target }  two times, and perhaps how many times as fast ours should be; it may have a budget instead
//   { work, growth, most }        a ratio, and the most that it should be
//   { work, bytes }               a size
// It may export check(), which throws unless the peer agrees with the model, and onlyByName, to stay out of a whole run.
import { readdirSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { fieldbook } from "./support.mjs";

const WORK_WIDTH = 68;
const GOAL_WIDTH = 20;

const [mode, ...chosen] = process.argv.slice(2);
const parts = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".peer.mjs"))
  .map((file) => file.split(".")[0])
  .sort();

const rounded = (value) => Number(value.toPrecision(3));

function time(seconds) {
  if (seconds >= 1) return `${rounded(seconds)} s`;
  if (seconds >= 1e-3) return `${rounded(seconds * 1e3)} ms`;
  if (seconds >= 1e-6) return `${rounded(seconds * 1e6)} µs`;
  return `${rounded(seconds * 1e9)} ns`;
}

function goalOf({ ours, peer, target, budget, growth, most }) {
  const judged = (goal, met) => (met ? goal : `${goal}, missed`);
  if (target) return judged(`${target}x`, peer / ours >= target);
  if (most) return judged(`at most ${most}x`, growth <= most);
  if (budget) return judged(time(budget), ours <= budget);
  return "";
}

function printCells(work, figures, goal) {
  const cells = [work.padEnd(WORK_WIDTH), ...figures.map((cell) => cell.padStart(9)), goal.padEnd(GOAL_WIDTH)];
  console.log(`| ${cells.join(" | ")} |`);
}

function printRow(row) {
  const ratio = row.growth ?? (row.peer && row.peer / row.ours);
  const ours = row.bytes ? `${rounded(row.bytes / 1e6)} MB` : row.ours && time(row.ours);
  printCells(row.work, [ours ?? "", row.peer ? time(row.peer) : "", ratio ? `${rounded(ratio)}x` : ""], goalOf(row));
}

function printHeading() {
  const [, vectors] = fieldbook("bench", "rings", "--only", "steps").match(/each \((.*)\)/);
  console.log(`Kernels run on ${vectors}, with ${availableParallelism()} cores. The load is ${loadavg()[0].toFixed(1)}.\n`);

  printCells("work", ["fieldbook", "peer", "ratio"], "target");
  console.log("| --- | ---: | ---: | ---: | --- |");
}

async function runPart(name) {
  const part = await import(`./${name}.peer.mjs`);
  if (part.onlyByName && !chosen.length) return;

  part.check?.();
  if (mode === "bench") for await (const row of part.bench()) printRow(row);
  else if (part.check) console.log(`${name}: the peer agrees with the model`);
}

const unknown = chosen.find((name) => !parts.includes(name));
if (unknown) {
  console.error(`There is no part called '${unknown}'. The parts are ${parts.join(", ")}.`);
  process.exit(2);
}

if (mode === "bench") printHeading();
for (const name of chosen.length ? chosen : parts) {
  try {
    await runPart(name);
  } catch (error) {
    console.error(`${name} failed: ${error.message}\n${error.stdout ?? ""}`);
    process.exitCode = 1;
  }
}
if (mode === "bench") console.log(`\nThis took ${Math.round(performance.now() / 1000)} s.`);
