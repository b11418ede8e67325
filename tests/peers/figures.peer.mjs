// What an author of the six studies waits for: make figures, make verify and make article, make's own time included.
import { appendFileSync } from "node:fs";
import { builtCopy, bytesIn, make, remove } from "./project.mjs";
import { bestTime, bestTimeAfter } from "./support.mjs";

export function* bench() {
  const folder = builtCopy("six");
  const empty = () => remove(folder, "build/store", "build/article", "notebooks-md/figures");
  const editProse = () => appendFileSync(`${folder}/notebooks-md/grass.md`, "\nThe wind goes on.\n");
  const [figures, verify, article] = ["figures", "verify", "article"].map((goal) => () => make(folder, goal));

  yield { work: "make figures, six studies, empty store", ours: bestTimeAfter(empty, figures, 2), budget: 4 };
  yield { work: "the store after that", bytes: bytesIn(`${folder}/build/store`) };
  yield { work: "make figures, nothing changed", ours: bestTime(figures), budget: 0.3 };
  yield { work: "make verify after a prose edit", ours: bestTimeAfter(editProse, verify, 5), budget: 0.3 };

  yield { work: "make article, empty store", ours: bestTimeAfter(empty, article, 1), budget: 12 };
  yield { work: "make article, nothing changed", ours: bestTime(article, 3), budget: 1 };
}
