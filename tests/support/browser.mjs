// Headless Chromium on the built site.
import assert from "node:assert/strict";

import { once } from "node:events";
import { createServer } from "node:http";
import { after, afterEach, before } from "node:test";
import { decode } from "fast-png";
import sirv from "sirv";
import { launchChromium } from "../../dist/node/chromium.js";

export const SITE = new URL("../../dist/site", import.meta.url).pathname;

/** Serves the site twice: under /isolated/ with the headers that allow threads, and under /plain/ without. */
export function serveSite(folder = SITE, intercept = () => false) {
  const files = sirv(folder, { dev: true });
  return serve((request, response) => {
    if (request.url.startsWith("/isolated/")) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    request.url = request.url.replace(/^\/\w+/, "");
    intercept(request, response) || files(request, response);
  });
}

/** For `before`: a page that is given no frames spends no time drawing. */
export const WITHOUT_FRAMES = "requestAnimationFrame = () => 0";

/** On loopback. Each server is an origin of its own. */
export async function serve(respond) {
  const server = createServer(respond);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, { origin: `http://127.0.0.1:${server.address().port}` });
}

/** A page, with the things that a user does to it. */
class Lab {
  constructor(page) {
    this.page = page;
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: INVALID|GL ERROR/.test(message.text()))
        this.errors.push(message.text());
    });
  }

  async ready() {
    await this.page.waitForFunction(() => window.eddy, null, { polling: 50 });
    await this.page.evaluate(() => window.eddy.ready);
  }

  /** Calls a method of `window.eddy`. */
  call(method, ...args) {
    return this.page.evaluate(([name, values]) => window.eddy[name](...values), [method, args]);
  }

  async field(name) {
    const { shape, data } = await this.call("field", name);
    return { shape, data, at: (x, y) => data[Math.floor(y * shape[0]) * shape[1] + Math.floor(x * shape[1])] };
  }

  /** Waits until input has been drawn and the commands that it sent have run. */
  async settle(frames = 4) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
      await window.eddy.status();
      await new Promise(requestAnimationFrame);
    }, frames);
  }

  /** A point in a control, or in "picture", as fractions from its lower left corner. */
  async pointIn(name, x = 0.5, y = 0.5) {
    // A page is ready before its first frames, and a dock that loads then moves the picture.
    for (let last; !this.isLaidOut; await this.settle()) {
      const now = JSON.stringify((await this.call("controls")).picture ?? null);
      [this.isLaidOut, last] = [now === last, now];
    }
    const place = (await this.call("controls"))[name];
    if (!place) throw new Error(`No control "${name}" is in view.`);
    return { x: place.x + x * place.width, y: place.y + (1 - y) * place.height };
  }

  async click(name, x, y) {
    const point = await this.pointIn(name, x, y);
    await this.page.mouse.click(point.x, point.y);
    await this.settle();
  }

  async tap(name, x, y) {
    const point = await this.pointIn(name, x, y);
    await this.page.touchscreen.tap(point.x, point.y);
    await this.settle();
  }

  async drag(from, to, { button = "left", steps = 4 } = {}) {
    const [start, end] = [await this.pointIn("picture", ...from), await this.pointIn("picture", ...to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(end.x, end.y, { steps });
    await this.page.mouse.up({ button });
    await this.settle();
  }

  /** Drags a finger along each of several [start, end] pairs of page points at once. */
  async touchDrag(fingers, steps = 6) {
    const protocol = await this.page.context().newCDPSession(this.page);
    const at = (t) => fingers.map(([a, b], id) => ({ id, x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }));
    await protocol.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= steps; step++) {
      await protocol.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / steps) });
      await this.settle(1);
    }
    await protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /** The [red, green, blue] on screen at fractions of the picture. */
  async pixel(x, y) {
    const clip = { ...(await this.pointIn("picture", x, y)), width: 1, height: 1 };
    return [...decode(await this.page.screenshot({ clip })).data.slice(0, 3)];
  }

  /** How many pixels of the picture are nearly white. */
  async brightPixels() {
    const { data, channels } = decode(await this.page.screenshot({ clip: (await this.call("controls")).picture }));
    return data.filter((red, k) => k % channels === 0 && Math.min(red, data[k + 1], data[k + 2]) > 150).length;
  }

  /** Waits for the status to satisfy `holds`. */
  async until(holds) {
    for (const deadline = Date.now() + 60_000; !holds(await this.call("status")); await this.settle(1)) {
      assert.ok(Date.now() < deadline, `Never true: ${holds}`);
    }
  }

  async loseAndRestoreContext() {
    await this.page.evaluate(async () => {
      const canvas = document.querySelector("#canvas");
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const event = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
      await Promise.all([event("webglcontextlost"), extension.loseContext()]);
      await Promise.all([event("webglcontextrestored"), extension.restoreContext()]);
    });
    await this.settle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Opens a dock, or closes it, through the menu if the window is narrow. */
  async toggleDock(name) {
    if (await this.button("Menu").isVisible()) await this.press("Menu");
    await this.click(`dock:${name}`);
  }

  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  /** Types a value into a labelled field. */
  async enter(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(String(text));
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** The path of the file that a button saves. */
  async download(name) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download", { timeout: 120_000 }),
      this.page.getByRole("button", { name }).click(),
    ]);
    return file.path();
  }

  /** `files` is contents by name. Without a point of the page, they are dropped beside the picture. */
  async drop(files, type = "", point = undefined) {
    await this.page.evaluate(
      ([all, mime, at]) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of all)
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name, { type: mime }));
        const options = { dataTransfer, bubbles: true, cancelable: true, clientX: at?.x, clientY: at?.y };
        (at ? document.elementFromPoint(at.x, at.y) : document.body).dispatchEvent(new DragEvent("drop", options));
      },
      [Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]), type, point],
    );
  }

  notice() {
    return this.page.locator("#notice-text:visible").textContent();
  }
}

export async function startBrowser() {
  const browser = await launchChromium();
  const server = await serveSite();
  return {
    /** `before` runs ahead of the page's scripts; a `tiny` window draws quickly. Other options are Playwright's. */
    async open(link, { threads = true, before: script, waits = true, tiny = false, ...options } = {}) {
      const viewport = tiny ? { width: 240, height: 200 } : { width: 840, height: 600 };
      const context = await browser.newContext({ viewport, serviceWorkers: "block", ...options });
      const lab = new Lab(await context.newPage());
      if (script) await lab.page.addInitScript(script);
      lab.site = `${server.origin}/${threads ? "isolated" : "plain"}/`;
      await lab.page.goto(new URL(link, lab.site).href);
      if (waits) await lab.ready();
      return lab;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Gives a test file its `open`. After each test its pages are closed, and must have logged no error. */
export function useBrowser() {
  let browser;
  const labs = [];
  before(async () => {
    browser = await startBrowser();
  });
  after(() => browser.close());
  afterEach(async () => {
    const closing = labs.splice(0);
    for (const lab of closing) await lab.page.context().close();
    assert.deepEqual(
      closing.flatMap((lab) => lab.errors),
      [],
    );
  });
  return async (link, options) => {
    labs.push(await browser.open(link, options));
    return labs.at(-1);
  };
}
