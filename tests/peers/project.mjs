// Copies of this project to time make in, so that the working tree and its store are left alone.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { binary, run, scratch } from "./support.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const BUILT = ["fieldbook", "libfieldbook.a", "flags", "contents", "obj", "generated", "wasm", "web"];

export const make = (folder, ...goals) => run("make", goals, folder);

export function remove(folder, ...names) {
  for (const name of names) rmSync(join(folder, name), { recursive: true, force: true });
}

// The files keep their times, so that make finds nothing to do.
function copy(from, names, to) {
  mkdirSync(to, { recursive: true });
  run("cp", ["-a", ...names.map((name) => join(from, name)).filter(existsSync), to]);
}

export function sourceCopy(name) {
  const folder = join(scratch, name);
  copy(root, readdirSync(root).filter((entry) => entry !== "build" && entry !== ".git"), folder);
  return folder;
}

export function builtCopy(name) {
  const folder = sourceCopy(name);
  copy(dirname(binary), BUILT, join(folder, "build"));
  make(folder, "all", "web");
  return folder;
}

export const bytesIn = (folder) => Number.parseInt(run("du", ["--summarize", "--block-size=1", folder]));
