// The tests, with their own compiling.
import { builtCopy, make } from "./project.mjs";
import { timeOf } from "./support.mjs";

export const onlyByName = true;

export function bench() {
  const folder = builtCopy("suite");
  return [{ work: "make test, with the program built", ours: timeOf(() => make(folder, "test")), budget: 60 }];
}
