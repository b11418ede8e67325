// What the JavaScript peers share: calling the binary, and timing.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

export const binary = resolve(process.env.FIELDBOOK ?? "build/fieldbook");

export const scratch = mkdtempSync(`${tmpdir()}/fieldbook-peers-`);
process.on("exit", () => rmSync(scratch, { recursive: true }));

// Clear of the make that runs this, of the user's store, and of a compiler's cache.
const { MAKEFLAGS, MAKELEVEL, MFLAGS, BUILD, ONLY, FIELDBOOK_STORE, ...inherited } = process.env;
export const environment = { ...inherited, CCACHE_DISABLE: "1" };

// Returns a program's output. The scratch folder is no project, so there fieldbook keeps no store.
export function run(program, words, cwd = scratch) {
  const options = { cwd, env: environment, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 };
  return execFileSync(program, words.map(String), options);
}

export const fieldbook = (...words) => run(binary, words);
export const studies = () => JSON.parse(fieldbook("list", "--json")).map((study) => study.name);
export const benchOf = (study, part, ...options) => JSON.parse(fieldbook("bench", study, "--only", part, "--json", ...options))[study];

// Series or a table, as an object of Float64Array columns.
export function exported(...words) {
  const [header, ...lines] = fieldbook("export", ...words).trimEnd().split("\n");
  const rows = lines.map((line) => line.split(","));
  return Object.fromEntries(header.split(",").map((name, i) => [name, Float64Array.from(rows, (row) => Number(row[i]))]));
}

export const defaults = (study) =>
  Object.fromEntries(JSON.parse(fieldbook("list", study, "--json")).parameters.map((row) => [row.name, row.default]));

// The seconds that one tick of a run takes in C.
export const tickTimeOf = (program, study, ...options) =>
  1 / JSON.parse(run(program, ["bench", study, "--only", "steps", "--json", ...options]))[study].ticks_per_second;
export const tickTime = (...words) => tickTimeOf(binary, ...words);

export function timeOf(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

// The best of several calls, in seconds, each after a preparation that is not timed.
export function bestTimeAfter(prepare, work, repeats) {
  let best = Infinity;
  for (let round = 0; round < repeats; round++) {
    prepare(round);
    best = Math.min(best, timeOf(work));
  }
  return best;
}

// The best of several calls, in seconds, after one to warm up.
export function bestTime(work, repeats = 5) {
  work();
  return bestTimeAfter(() => {}, work, repeats);
}

export function assertClose(what, ours, theirs, tolerance) {
  if (ours.length === 0 || ours.length !== theirs.length) throw new Error(`${what}: ${ours.length} values against ${theirs.length}`);
  ours.forEach((value, i) => {
    if (!(Math.abs(value - theirs[i]) <= tolerance)) throw new Error(`${what}[${i}]: the model has ${value}, the peer ${theirs[i]}`);
  });
}
