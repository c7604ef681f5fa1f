// Safari cannot run here, so Chromium is made to behave as Safari is known to.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "fast-png";
import { useBrowser, WITHOUT_FRAMES } from "../support/browser.mjs";

import { eddyJson, ROOT } from "../support/cli.mjs";

const open = useBrowser();
const PLUME = "#v=1&scene=plume&resolution=32&paused=1";

function limitHistory() {
  Object.assign(window, { calls: 0, allowed: 100 });
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...parameters) => {
      if (++window.calls > window.allowed) throw new DOMException("Too many", "SecurityError");
      change(...parameters);
    };
  }
}

test("a slider dragged for 30 s changes the address under 100 times, and a refused change is made later", async () => {
  const lab = await open(PLUME, { tiny: true, before: `${WITHOUT_FRAMES}; (${limitHistory})()` });
  for (let move = 1, end = Date.now() + 30_000; Date.now() < end; move++) {
    await lab.call("set", "buoyancy", move / 10_000);
    await lab.page.waitForTimeout(50);
  }
  const calls = await lab.page.evaluate(() => window.calls);
  assert.ok(calls > 30 && calls < 100, `${calls} changes`);

  await lab.page.evaluate(() => Object.assign(window, { allowed: 0 }));
  await lab.call("set", "buoyancy", 0.77);
  await lab.page.waitForTimeout(1200);
  await lab.page.evaluate(() => Object.assign(window, { allowed: Infinity }));
  await lab.page.waitForFunction(() => location.hash.includes("buoyancy=0.77"), null, { polling: 100 });
});

test("no file picker filters by extension", async () => {
  for (const link of ["plume&dock=check", "plume&dock=edit", "plume-3d&dock=edit"]) {
    const { page } = await open(`#v=1&scene=${link}&resolution=12&paused=1`);
    const pickers = page.locator("input[type=file]");
    await pickers.first().waitFor({ state: "attached" });
    assert.doesNotMatch(String(await pickers.evaluateAll((all) => all.map(({ accept }) => accept))), /\./);
    await page.close();
  }
});

/** What one of the oldest browsers that Eddy names does not have. */
function forgetNewerFeatures() {
  const iterator = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  for (const [owner, names] of [
    [window, "Iterator Float16Array requestIdleCallback scheduler navigation Temporal VideoEncoder"],
    [Object, "groupBy"],
    [Map, "groupBy"],
    [Array, "fromAsync"],
    [Promise, "withResolvers try"],
    [RegExp, "escape"],
    [URL, "canParse parse"],
    [AbortSignal, "any"],
    [Atomics, "waitAsync"],
    [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "toBase64 toHex"],
    [ArrayBuffer.prototype, "resize transfer"],
    [String.prototype, "isWellFormed toWellFormed"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [iterator, "map filter flatMap take drop find some every reduce forEach toArray"],
    [Blob.prototype, "bytes"],
    [Response.prototype, "bytes"],
    [Element.prototype, "checkVisibility moveBefore"],
    [HTMLElement.prototype, "showPopover"],
    [WebAssembly, "Suspending promising"],
  ]) {
    for (const name of names.split(" ")) delete owner[name];
  }
}

test("the page needs nothing newer than the browsers that it names, and an older one is told", async () => {
  const lab = await open(PLUME, { threads: false, before: forgetNewerFeatures });
  for (const dock of ["measure", "inside", "compare", "check", "edit", "share", "save"]) {
    await lab.call("set", "dock", dock);
    await lab.call("step", 1);
    await lab.settle();
  }
  assert.ok(await lab.page.evaluate(async () => (await eddy.video({ width: 32, height: 32, seconds: 0.1 })).size));

  const old = await open(PLUME, { waits: false, before: "delete Array.prototype.toReversed" });
  await old.page.getByText("Chrome 110, Firefox 115, Safari 16.4 or newer").waitFor();
});

function limitSharedHeaps(megabytes) {
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(options) {
      if (options.shared && options.maximum > 16 * megabytes) throw new RangeError("Out of memory");
      super(options);
      window.heap = this;
      window.firstLength = this.buffer.byteLength;
    }
  };
}

test("a shared heap that is refused gives way to a smaller one, which never grows, and then to one thread", async () => {
  const { hash } = eddyJson("run", "plume", "resolution=600", "--steps", "2");
  for (const megabytes of [600, 100]) {
    const lab = await open(PLUME, { tiny: true, before: `(${limitSharedHeaps})(${megabytes})` });
    await lab.call("set", "resolution", 600);
    await lab.call("step", 2);
    assert.equal((await lab.call("status")).hash, hash);
    const lengths = await lab.page.evaluate(() => window.heap && [window.firstLength, window.heap.buffer.byteLength]);
    assert.deepEqual(lengths, megabytes > 512 ? [2 ** 29, 2 ** 29] : undefined);
    if (lengths)
      await assert.rejects(lab.call("set", "resolution", 2048), /limit here is 467 MB. Lower the resolution/);
    await lab.page.close();
  }
});

/** `mix` blends where it should select, as on Metal; and what GLSL ES leaves undefined is nonsense. */
function spoilShaders() {
  const wild = (type, isUndefined, value) => `return ${isUndefined} ? ${type}(-777.0) : ${value};`;
  const functions = ["float", "vec2", "vec3", "vec4"].flatMap((T, n) => {
    const anyBelow = (a, b) =>
      `any(lessThan(vec4(${n === 1 ? `${a}, ${a}` : n === 2 ? `${a}, ${a}.x` : a}), vec4(${b})))`;
    return [
      `${T} spoiltpow(${T} x, ${T} y) { ${wild(T, anyBelow("x", "0.0"), "pow(x, y)")} }`,
      `${T} spoiltsqrt(${T} x) { ${wild(T, anyBelow("x", "0.0"), "sqrt(x)")} }`,
      `${T} spoiltlog(${T} x) { ${wild(T, anyBelow("x", "1e-37"), "log(x)")} }`,
      `${T} spoiltnormalize(${T} x) { ${wild(T, "length(x) == 0.0", "normalize(x)")} }`,
      `${T} spoiltsmoothstep(float a, float b, ${T} x) { ${wild(T, "a >= b", "smoothstep(a, b, x)")} }`,
      `${T} spoiltmix(${T} a, ${T} b, ${T} t) { return mix(a, b, t); }`,
      `${T} spoiltmix(${T} a, ${T} b, ${n ? `b${T}` : "bool"} t) { return mix(a, b, ${T}(t)); }`,
      n ? `${T} spoiltmix(${T} a, ${T} b, float t) { return mix(a, b, t); }` : "",
    ];
  });
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    const spoilt = source
      .replace(/\b(pow|sqrt|log|normalize|smoothstep|mix)\(/g, "spoilt$1(")
      .replace("precision highp sampler2D;", (line) => `${line}\n${functions.join("\n")}\n`);
    shaderSource.call(this, shader, source.includes("highp sampler2D") ? spoilt : source);
  };
}

test("no shader relies on what GLSL ES leaves undefined, or on a flat varying", async () => {
  for (const file of readdirSync(join(ROOT, "shaders")))
    assert.doesNotMatch(readFileSync(join(ROOT, "shaders", file), "utf8"), /\bflat (in|out)\b/, file);

  const labs = [await open(PLUME, { tiny: true }), await open(PLUME, { tiny: true, before: spoilShaders })];
  for (const [scene, steps] of [
    ["lone-cell&backend=gpu&diffusion=0.0001", 3],
    ["volcano", 40],
    ["waterworks&resolution=32&arrows=1", 20],
    ["lava-lamp&resolution=32", 2],
    ["campfire&resolution=16", 20],
    ["floating-3d&resolution=12", 5],
  ]) {
    for (const lab of labs) {
      await lab.call("load", `#v=1&scene=${scene}&paused=1&ui=none`);
      await lab.call("step", steps);
    }
    const pictureIn = (lab) =>
      lab.page.evaluate(async () => [
        ...new Uint8Array(await (await eddy.picture({ width: 160, height: 120 })).arrayBuffer()),
      ]);
    const [usual, spoilt] = (await Promise.all(labs.map(pictureIn))).map(
      (bytes) => decode(Uint8Array.from(bytes)).data,
    );
    const unlike = usual.filter((level, k) => Math.abs(level - spoilt[k]) > 8).length;
    assert.ok(unlike < 10, `${unlike} values differ in ${scene}`);
    if (scene.includes("gpu")) assert.ok((await labs[1].field("smoke")).data.every(Number.isFinite));
  }
});
