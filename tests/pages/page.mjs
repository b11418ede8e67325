// One tab of Chromium, used as a reader would: by pointer, finger and keys.
import { writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE = Number(process.env.PAGES_PATIENCE ?? 300_000); // ms; only so that a broken test ends

const KEY_CODES = {
  Tab: 9,
  Enter: 13,
  Escape: 27,
  " ": 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};

export class Page {
  errors = []; // uncaught exceptions, and what was logged as an error
  requests = []; // every address that was asked for

  // `features` are media features, such as { "prefers-reduced-motion": "reduce" }, and `media` may be "print".
  // `before` is a function to run in each document ahead of its own scripts.
  static async open(connection, url, options = {}) {
    const {
      width = 1440,
      height = 900,
      ratio = 1,
      touch = false,
      javascript = true,
      before,
      media,
      features,
    } = options;
    const { targetId } = await connection.send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await connection.send("Target.attachToTarget", { targetId, flatten: true });
    const page = new Page(connection, targetId, sessionId);

    for (const domain of ["Page", "Runtime", "Log", "Network"]) await page.send(`${domain}.enable`);
    await page.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: ratio, mobile: touch });
    await page.send("Emulation.setTouchEmulationEnabled", { enabled: touch });
    await page.send("Emulation.setScriptExecutionDisabled", { value: !javascript });
    await page.emulate({ media, features });
    if (before) await page.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${before})()` });

    await page.go(url);
    return page;
  }

  constructor(connection, targetId, sessionId) {
    Object.assign(this, { connection, targetId, sessionId });

    this.on("Runtime.exceptionThrown", ({ exceptionDetails: { exception, text } }) => {
      this.errors.push(exception?.description ?? text);
    });
    this.on("Runtime.consoleAPICalled", ({ type, args }) => {
      if (type === "error") this.errors.push(args.map((value) => value.value ?? value.description).join(" "));
    });
    this.on("Log.entryAdded", ({ entry: { level, text, url } }) => {
      const fromGl = level === "warning" && /INVALID_|GL_INVALID/.test(text);
      if (level === "error" || fromGl) this.errors.push(`${text} ${url ?? ""}`);
    });
    this.on("Network.requestWillBeSent", ({ request }) => this.requests.push(request.url));
  }

  send(method, params) {
    return this.connection.send(method, params, this.sessionId);
  }

  on(event, listener) {
    this.connection.on(event, (params, sessionId) => sessionId === this.sessionId && listener(params));
  }

  async go(url) {
    const loaded = new Promise((resolve) => this.on("Page.loadEventFired", resolve));
    const { errorText } = await this.send("Page.navigate", { url: String(url) });
    if (errorText) throw new Error(`${url}: ${errorText}`);
    await loaded;
  }

  emulate({ media = "", features = {} }) {
    const list = Object.entries(features).map(([name, value]) => ({ name, value }));
    return this.send("Emulation.setEmulatedMedia", { media, features: list });
  }

  // Calls a function in the page. Its arguments and its result go as JSON.
  async evaluate(work, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `(${work})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  // Calls a function in the page until it gives something true, and returns that.
  async until(condition, ...values) {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await pause(30)) {
      const value = await this.evaluate(condition, ...values);
      if (value) return value;
      if (this.errors.length) break;
    }
    throw new Error(`never came true: ${condition} of ${JSON.stringify(values)}\n${this.errors.join("\n")}`);
  }

  frames(count) {
    return this.evaluate(async (count) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    }, count);
  }

  text(selector) {
    return this.evaluate((selector) => document.querySelector(selector).innerText, selector);
  }

  // Scrolls an element into view, and gives the point at these shares of its width and height.
  pointOf(selector, across = 0.5, down = 0.5) {
    const find = (selector, across, down) => {
      const element = document.querySelector(selector);
      if (!element?.getClientRects().length) throw new Error(`${selector} is not shown`);

      element.scrollIntoView({ block: "nearest", behavior: "instant" });
      const box = element.getClientRects()[0];
      return { x: box.x + across * box.width, y: box.y + down * box.height };
    };
    return this.evaluate(find, selector, across, down);
  }

  // The type is "mouseMoved", "mousePressed", "mouseReleased" or "mouseWheel".
  mouse(type, point, more = {}) {
    const button = type === "mousePressed" || type === "mouseReleased" ? "left" : "none";
    return this.send("Input.dispatchMouseEvent", { type, ...point, button, clickCount: 1, ...more });
  }

  async hover(selector, across, down) {
    const point = await this.pointOf(selector, across, down);
    await this.mouse("mouseMoved", point);
    return point;
  }

  async click(selector, across, down) {
    const point = await this.hover(selector, across, down);
    await this.mouse("mousePressed", point);
    await this.mouse("mouseReleased", point);
  }

  // The type is "touchStart", "touchMove" or "touchEnd".
  touch(type, ...points) {
    return this.send("Input.dispatchTouchEvent", { type, touchPoints: points });
  }

  async tap(selector, across, down) {
    await this.touch("touchStart", await this.pointOf(selector, across, down));
    await this.touch("touchEnd");
  }

  // Keys are named as in KeyboardEvent.key.
  key(key, down) {
    const typed = key === "Enter" ? "\r" : key;
    return this.send("Input.dispatchKeyEvent", {
      type: down ? "keyDown" : "keyUp",
      key,
      windowsVirtualKeyCode: KEY_CODES[key] ?? (/^\w$/.test(key) ? key.toUpperCase().charCodeAt(0) : 0),
      text: down && typed.length === 1 ? typed : undefined,
    });
  }

  async press(key) {
    await this.key(key, true);
    await this.key(key, false);
  }

  async screenshot(path) {
    const { data } = await this.send("Page.captureScreenshot");
    writeFileSync(path, data, "base64");
  }

  close() {
    return this.connection.send("Target.closeTarget", { targetId: this.targetId });
  }
}
