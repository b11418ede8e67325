// A sweep of a trivial program, against Snakemake and xargs: all that is timed is the cost of managing runs.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { bytesIn, remove } from "./project.mjs";
import { bestTime, bestTimeAfter, binary, run, scratch, timeOf } from "./support.mjs";

const RUN_COUNT = 1000;

const STUDY = `command: ["{project}/square", "{seed}", out.csv]
tables:
  out: {file: out.csv, columns: x}
measures:
  x: {formula: last(out.x)}
`;

const SNAKEFILE = `rule all:
    input: expand("results/{seed}.csv", seed=range(1, ${RUN_COUNT + 1}))

rule square:
    output: "results/{seed}.csv"
    shell: "./square {wildcards.seed} {output}"
`;

function createProject() {
  const directory = `${scratch}/sweep`;
  mkdirSync(`${directory}/studies`, { recursive: true });
  writeFileSync(`${directory}/studies/square.yaml`, STUDY);
  writeFileSync(`${directory}/Snakefile`, SNAKEFILE);
  writeFileSync(`${directory}/square`, '#!/bin/sh\nprintf "x\\n%d\\n" $(($1 * $1)) > "$2"\n', { mode: 0o755 });
  return directory;
}

export function* bench() {
  const directory = createProject();
  const cores = availableParallelism();
  const sweep = (count) => run(binary, ["measure", "square", "x", "--seeds", `1..${count}`], directory);
  const runSnakemake = () => run("snakemake", ["--cores", cores, "--quiet"], directory);
  const runXargs = () => run("sh", ["-c", `seq ${RUN_COUNT} | xargs -P${cores} -I{} ./square {} results/{}.csv`], directory);
  const emptyStore = () => remove(directory, "build");

  const first = bestTimeAfter(emptyStore, () => sweep(RUN_COUNT), 3);
  const peerFirst = timeOf(runSnakemake);
  const expected = readFileSync(`${directory}/results/${RUN_COUNT}.csv`, "utf8").split("\n")[1];
  if (Number(sweep(RUN_COUNT).trimEnd().split(",").at(-1)) !== Number(expected)) throw new Error("the sweeps disagree");

  yield { work: "1,000 runs of a trivial program, against Snakemake", ours: first, peer: peerFirst, target: 5 };
  yield { work: "the same, nothing changed", ours: bestTime(() => sweep(RUN_COUNT)), peer: bestTime(runSnakemake, 1), target: 16 };
  yield { work: "the same runs, against xargs", ours: first, peer: bestTime(runXargs, 1) };

  const bytes = bytesIn(`${directory}/build/store`);
  emptyStore();
  const many = timeOf(() => sweep(100 * RUN_COUNT));
  yield { work: "100,000 such runs, against 1,000", ours: many, growth: many / first, most: 120 };
  yield { work: "100,000 such runs: disk, against 1,000", growth: bytesIn(`${directory}/build/store`) / bytes, most: 110 };
}
