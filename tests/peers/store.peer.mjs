// Many short runs through the store, against none: a sweep of the pendulum that `fieldbook new` makes.
import { bytesIn, make, remove } from "./project.mjs";
import { bestTime, bestTimeAfter, fieldbook, run, scratch } from "./support.mjs";

export function* bench() {
  const folder = `${scratch}/swept`;
  fieldbook("new", folder);
  make(folder);

  const empty = () => remove(folder, "build/store");
  const stored = () => bytesIn(`${folder}/build/store`);
  function sweep(runs, ...options) {
    const words = ["measure", "swept", "period", "sweep", "--vary", `release=0.1:3:${runs}`, ...options];
    return run(`${folder}/build/swept`, words, folder);
  }

  const without = bestTimeAfter(empty, () => sweep(100000, "--fresh"), 2);
  const through = bestTimeAfter(empty, () => sweep(100000), 2);
  const bytes = stored();
  yield { work: "100,000 short runs into the store, against --fresh", ours: through, peer: without, growth: through / without, most: 1.2 };
  yield { work: "100,000 short runs again, from the store", ours: bestTime(() => sweep(100000), 1) };
  yield { work: "100,000 short runs: disk", bytes };

  empty();
  sweep(10000);
  yield { work: "100,000 short runs: disk, against 10,000", growth: bytes / stored(), most: 11 };
}
