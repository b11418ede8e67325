// The live page: its step against the grass peer in the same browser, its sizes, and its time to first motion.
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { binary } from "./support.mjs";

export function bench() {
  const script = fileURLToPath(new URL("../pages/bench.mjs", import.meta.url));
  const env = { ...process.env, FIELDBOOK_BUILD: dirname(binary) };
  return JSON.parse(execFileSync(process.execPath, [script], { env, encoding: "utf8" }));
}
