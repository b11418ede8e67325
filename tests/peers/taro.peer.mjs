// The taro study against the same leaf in JavaScript.
import { assertClose, bestTime, defaults, exported, fieldbook, scratch, tickTime } from "./support.mjs";
import { Leaf, mistOf } from "./taro-leaf.mjs";

const TICKS_A_SECOND = 120;

const optionsOf = ({ seed, mist, seconds }) => ["--seed", seed, "--set", `mist=${mist}`, "--duration", seconds];

// Makes fresh leaves for a run. Its mist is settled once, so that timings leave that out, as ours do.
function leavesFor({ seed, mist }) {
  const params = { ...defaults("taro"), mist };
  const beads = mist ? mistOf(params, seed) : [];
  return () => new Leaf(params, seed, beads);
}

function history(run) {
  const leaf = leavesFor(run)();
  const series = { beads: [], pool: [], dip: [], area_spilled: [] };

  for (let tick = 0; tick <= run.seconds * TICKS_A_SECOND; tick++) {
    series.beads.push(leaf.count);
    series.pool.push(Math.sqrt(leaf.pool / Math.PI));
    series.dip.push(leaf.dip);
    series.area_spilled.push(leaf.spilled);
    leaf.step();
  }
  return series;
}

// The two agree at every tick until the pool starts to drain. The model's single precision then shifts the drips a
// little, since the outline has a corner at the tip, so of the pour only its outcome is compared.
function compare(run) {
  const ours = exported("taro", "beads", "pool", "dip", "area_spilled", ...optionsOf(run));
  const theirs = history(run);
  const draining = ours.pool.findIndex((radius, tick) => radius < ours.pool[tick - 1]);
  const early = (values) => values.slice(0, draining < 0 ? undefined : draining - 2);

  assertClose("beads", early(ours.beads), early(theirs.beads), 0);
  assertClose("pool", early(ours.pool), early(theirs.pool), 1e-3);
  assertClose("dip", early(ours.dip), early(theirs.dip), 1e-5);
  assertClose("beads at the end", ours.beads.slice(-1), theirs.beads.slice(-1), 0);
  assertClose("area spilled", ours.area_spilled.slice(-1), theirs.area_spilled.slice(-1), 0.01);
}

export function check() {
  compare({ seed: 1, mist: 0, seconds: 27 });
  compare({ seed: 7, mist: 0, seconds: 27 });
  compare({ seed: 1, mist: 500, seconds: 8 });
}

function stepRow(work, run, repeats) {
  const fresh = leavesFor(run);
  const ticks = run.seconds * TICKS_A_SECOND;
  const leaves = Array.from({ length: repeats + 1 }, fresh);
  const peer = bestTime(() => {
    const leaf = leaves.pop();
    for (let tick = 0; tick < ticks; tick++) leaf.step();
  }, repeats);

  return { work, ours: tickTime("taro", ...optionsOf(run)), peer: peer / ticks, target: 10 };
}

function frameRow(work, mist, budget) {
  const { gl } = JSON.parse(fieldbook("bench", "taro", "--only", "frames", "--json", "--set", `mist=${mist}`, "--duration", 27)).taro;
  return gl ? [{ work, ours: gl.median_ms / 1000, budget }] : [];
}

// The whole command, which settles the mist, steps to the resting picture and draws it.
const startTime = () => bestTime(() => fieldbook("render", "taro", "--fresh", "--set", "mist=100000", "-o", `${scratch}/taro.png`), 2);

export function bench() {
  const rain = stepRow("taro step, default rain", { seed: 1, mist: 0, seconds: 54 }, 20);
  const some = stepRow("taro step, 10,000 beads in a shower", { seed: 1, mist: 10000, seconds: 8 }, 3);
  const many = stepRow("taro step, 100,000 beads in a shower", { seed: 1, mist: 100000, seconds: 8 }, 1);

  return [
    rain,
    some,
    many,
    { work: "taro step, 100,000 beads against 10,000", growth: many.ours / some.ours, most: 15 },
    ...frameRow("taro frame by GL, 100,000 beads", 100000, 1 / 30),
    { work: "taro with 100,000 beads, from nothing to its still", ours: startTime(), budget: 1 },
  ];
}
