// Headless Chromium, driven through its DevTools protocol on a pipe.
//
//   const browser = await openChromium();
//   const page = await browser.open(url, { width: 390, touch: true });
//   await page.tap("button");
//   await page.until(() => document.querySelector(".card"));
//   await browser.close();
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Page } from "./page.mjs";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--hide-scrollbars",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Software GL stands in for a GPU, and is far slower than the processor at a 2-D canvas.
  "--disable-accelerated-2d-canvas",
  "--disable-gpu-compositing",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

// Emits each of the protocol's events under its name, with its parameters and its session.
class Connection extends EventEmitter {
  #calls = new Map();
  #count = 0;
  #unread = "";

  constructor(child) {
    super();
    this.setMaxListeners(0);
    this.output = child.stdio[3];
    child.stdio[4].setEncoding("utf8").on("data", (text) => this.#read(text));
    child.on("exit", () => this.#calls.forEach((call) => call.reject(new Error("Chromium has gone"))));
  }

  #read(text) {
    const messages = (this.#unread + text).split("\0");
    this.#unread = messages.pop();
    for (const message of messages) this.#receive(JSON.parse(message));
  }

  #receive({ id, result, error, method, params, sessionId }) {
    if (method) {
      this.emit(method, params, sessionId);
      return;
    }

    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call.reject(new Error(`${call.method}: ${error.message}`));
    else call.resolve(result);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.#count;
    this.output.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.#calls.set(id, { method, resolve, reject }));
  }
}

// $CHROMIUM names the program, if it is not `chromium`.
export async function openChromium(...flags) {
  const profile = mkdtempSync(join(tmpdir(), "fieldbook-chromium-"));
  const child = spawn(process.env.CHROMIUM ?? "chromium", [...FLAGS, ...flags, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");

  const connection = new Connection(child);
  const downloads = join(profile, "downloads");
  await connection.send("Browser.setDownloadBehavior", {
    behavior: "allowAndName",
    downloadPath: downloads,
    eventsEnabled: true,
  });

  return {
    // See Page.open for the options.
    open: (url, options) => Page.open(connection, url, options),

    // Does something that downloads a file, and returns the file's suggested name and its path.
    async download(action) {
      const begun = once(connection, "Browser.downloadWillBegin");
      const finished = new Promise((resolve) =>
        connection.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve()),
      );
      await action();

      const [{ guid, suggestedFilename }] = await begun;
      await finished;
      return { name: suggestedFilename, path: join(downloads, guid) };
    },

    async close() {
      const gone = once(child, "exit");
      connection.send("Browser.close").catch(() => {});
      await gone;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
