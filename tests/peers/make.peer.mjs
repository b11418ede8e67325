// A clean build of the program, and then of the studies for the page.
import { make, sourceCopy } from "./project.mjs";
import { timeOf } from "./support.mjs";

export function* bench() {
  const folder = sourceCopy("clean");
  yield { work: "clean build", ours: timeOf(() => make(folder, "all")), budget: 30 };
  yield { work: "the first make web", ours: timeOf(() => make(folder, "web")) };
}
