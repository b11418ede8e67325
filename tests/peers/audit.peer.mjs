// The default audit of the six articles, against a fresh verify.
import { spawnSync } from "node:child_process";
import { bestTime, binary, environment, scratch, timeOf } from "./support.mjs";

// Exit status 1 reports a claim that fails or reverses, which takes the same work.
function runInProject(...words) {
  const env = { ...environment, FIELDBOOK_STORE: `${scratch}/audit-store` };
  const { status, stderr } = spawnSync(binary, words, { env, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(`${words.join(" ")} ended with status ${status}: ${stderr}`);
}

export function* bench() {
  const verifySeconds = timeOf(() => runInProject("verify", "--fresh"));
  const auditSeconds = timeOf(() => runInProject("audit"));
  yield {
    work: "audit with an empty store, against verify --fresh",
    ours: auditSeconds,
    peer: verifySeconds,
    growth: auditSeconds / verifySeconds,
    most: 12,
  };
  yield { work: "audit when nothing has changed", ours: bestTime(() => runInProject("audit"), 2), budget: 1 };
}
