// What the tests of pages share: the built program, a folder to work in, and a static host.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = resolve(process.env.FIELDBOOK_BUILD ?? join(root, "build"));

export const scratch = mkdtempSync(join(tmpdir(), "fieldbook-pages-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// Runs a program as a user would, clear of the make that runs the tests, and returns its output.
export function run(program, words, cwd = root) {
  const { MAKEFLAGS, MAKELEVEL, MFLAGS, BUILD, ...env } = process.env;
  return execFileSync(program, words.map(String), { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 });
}

export const fieldbook = (...words) => run(join(build, "fieldbook"), words);

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

// Serves a folder on this machine. `posted` resolves to the body of the first POST.
export async function serve(folder) {
  let receive;
  const posted = new Promise((resolve) => (receive = resolve));

  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    if (request.method === "POST") {
      const chunks = [];
      for await (const chunk of request) chunks.push(chunk);
      receive(Buffer.concat(chunks).toString());
      response.end();
      return;
    }

    try {
      const bytes = readFileSync(join(folder, path));
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, posted, close };
}
