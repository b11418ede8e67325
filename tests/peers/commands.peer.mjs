// Each command with no store, against its budget, and how its cost grows with ten times the work.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { remove } from "./project.mjs";
import { benchOf, bestTime, bestTimeAfter, binary, fieldbook, run, scratch, studies, timeOf } from "./support.mjs";

const UNTUNED_SEED = 4217;
const MOST_GROWTH = { time: 15, memory: 11 };
const COUNTS = {
  grass: { small: "blades=840", large: "blades=8400" },
  taro: { small: "mist=100", large: "mist=1000" },
  leaves: { small: "leaves=360", large: "leaves=3600" },
};

const timed = (words, repeats = 2) => bestTime(() => fieldbook(...words), repeats);

function figuresTime(study) {
  const forget = () => remove(scratch, `notebooks-md/figures/${study}`);
  return bestTimeAfter(forget, () => fieldbook("figures", study, "--verify"), 1);
}

function cost(words) {
  remove(scratch, "out");
  const time = timeOf(() => run("/usr/bin/time", ["-f", "%M", "-o", "peak", binary, ...words]));
  return { time, memory: Number(readFileSync(`${scratch}/peak`, "utf8")) };
}

// The worst growth among the commands.
function growth(work, commands, small, large) {
  const costs = commands.map((words) => ({ command: words[0], before: cost([...words, ...small]), after: cost([...words, ...large]) }));

  return Object.entries(MOST_GROWTH).map(([what, most]) => {
    const ratio = ({ before, after }) => after[what] / before[what];
    const worst = costs.reduce((a, b) => (ratio(b) > ratio(a) ? b : a));
    return { work: `${work}: ${what}, at worst (${worst.command})`, growth: ratio(worst), most };
  });
}

function claims(count) {
  const lag = JSON.parse(fieldbook("measure", "grass", "lag", "--json")).lag.value;
  writeFileSync(`${scratch}/claims-${count}.md`, `[${lag.toFixed(2)} s](#x "= grass.lag") and so on.\n\n`.repeat(count));
  return `claims-${count}.md`;
}

function* studyRows(name) {
  const { duration, series, measures } = JSON.parse(fieldbook("list", name, "--json"));
  const chosen = [name, "--seed", UNTUNED_SEED];
  const commands = [
    ["run", ...chosen],
    ["measure", ...chosen],
    ["export", ...chosen, series[0]?.name ?? "t"],
    ["figures", ...chosen, "--out", "out"],
    ["render", ...chosen, "-o", "out.png"],
  ];

  yield { work: `${name}: figures and claims`, ours: figuresTime(name), budget: 2 };
  yield { work: `${name}: seek in ten minutes, 99th percentile`, ours: benchOf(name, "seeks").seek.p99_ms / 1e3, budget: 0.01 };

  const counts = COUNTS[name];
  yield* growth(`${name}, 10x the duration`, commands, [], ["--duration", 10 * duration]);
  if (counts) yield* growth(`${name}, ${counts.large}`, commands, ["--set", counts.small], ["--set", counts.large]);
  yield* growth(`${name}, 10x the seeds`, [["measure", name, measures[0].name]], ["--seeds", "101..110"], ["--seeds", "101..200"]);
}

export function* bench() {
  cpSync("notebooks-md", `${scratch}/notebooks-md`, { recursive: true });
  yield { work: "list", ours: timed(["list"], 10), budget: 0.03 };
  yield { work: "--help", ours: timed(["--help"], 10), budget: 0.03 };
  for (const name of studies()) yield* studyRows(name);

  yield { work: "verify the grass notebook", ours: timed(["verify", "notebooks-md/grass.md"], 1), budget: 1.5 };
  yield { work: "verify 10,000 claims on one run", ours: timed(["verify", claims(10000)]), budget: 0.5 };
  yield* growth("10x the claims", [["verify"]], [claims(10000)], [claims(100000)]);
}
