// Draws presets at their best moments, through the page's own renderer: the gallery's thumbnails, and the manual's
// strips of them. It draws those that are named, or else all.
import { writeFileSync } from "node:fs";
import { parameters, presets } from "../dist/node/api.js";
import { launchChromium } from "../dist/node/chromium.js";
import { serveSite } from "../dist/node/server.js";

const USUAL_SECONDS = 5;
/** Seconds of play, for the presets that look best at another moment, and any keys. */
const MOMENTS = {
  aurora: [5, "resolution=96&dye_scale=4"],
  airfoil: [6, "resolution=160"],
  "backward-step": [12],
  cavity: [10, "resolution=64&reynolds=1000"],
  "compare-flip": [2.6],
  cylinder: [18, "resolution=192"],
  "cylinder-channel": [14],
  "dam-break": [3],
  drop: [2],
  honey: [11],
  weir: [22],
  floating: [4],
  bubble: [3.5],
  candle: [3],
  "rayleigh-taylor": [5.6],
  "dripping-tap": [1.96],
  "oil-and-water": [6],
  "glugging-bottle": [7],
  "lava-lamp": [7],
  sediment: [3],
  "falling-leaf": [4, "body_forces=0"],
  "water-wheel": [6],
  "vortex-vibration": [8, "resolution=108"],
  magnus: [3, "resolution=98&body_forces=0"],
  "sudden-expansion": [20, "resolution=32&magnify=3&center_x=0.17"],
  "stable-fluids": [1.5],
  "lone-cell": [0],
  turbulence: [4, "resolution=256"],
  "vortex-box": [3],
  "compare-interpolation": [5],
  volcano: [9],
  "ash-column": [10],
  "lava-flow": [14],
  "volcano-birth": [14],
  "kelvin-helmholtz": [6],
  "rayleigh-benard": [10],
  "plume-3d": [5, "zoom=1.2"],
  "smoke-rings": [2.8, "zoom=1.4"],
  "sphere-wake": [42, "resolution=42&zoom=1.2"],
  "wing-tip": [13, "resolution=36"],
  "taylor-green-3d": [8, "resolution=64"],
  campfire: [4.5],
  "dam-break-3d": [2.6, "zoom=1.15"],
  splash: [3.8, "zoom=1.3"],
  "floating-3d": [3.2, "zoom=1.25"],
  "honey-coil": [15, "zoom=1.05"],
  marin: [4.6, "zoom=1.25"],
  "vortex-stretching": [7],
};

/** Each is docs/images/NAME.png. */
const STRIPS = {
  highlights: ["floating-3d", "campfire", "taylor-green-3d", "volcano"],
  space: ["campfire", "wing-tip", "taylor-green-3d"],
  water: ["splash", "floating-3d", "honey-coil"],
  fluids: ["rayleigh-taylor", "oil-and-water", "glugging-bottle"],
};

/** Each is drawn larger and shrunk, which smooths its edges. */
async function draw({ moments, width, height, type }) {
  const canvas = new OffscreenCanvas(moments.length * width, height);
  for (const [k, { link, time }] of moments.entries()) {
    await window.eddy.load(link);
    await window.eddy.runUntil(time);
    const large = await window.eddy.picture({ width: 1.5 * width, height: 1.5 * height });
    const picture = await createImageBitmap(large, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
    canvas.getContext("2d").drawImage(picture, k * width, 0);
  }
  return [...new Uint8Array(await (await canvas.convertToBlob({ type, quality: 0.8 })).arrayBuffer())];
}

async function momentOf(name) {
  const [seconds = USUAL_SECONDS, keys = ""] = MOMENTS[name] ?? [];
  const pace = (await parameters(name)).find(({ key }) => key === "pace").default;
  return { link: `#v=1&scene=${name}&${keys}`, time: seconds * pace };
}

const [browser, server] = [await launchChromium(), await serveSite(0)];
const page = await browser.newPage({
  viewport: { width: 64, height: 64 },
  reducedMotion: "reduce",
  serviceWorkers: "block",
});
await page.goto(`http://127.0.0.1:${server.address().port}/`);
const everyName = [...(await presets()).map(({ name }) => name), ...Object.keys(STRIPS)];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : everyName) {
  const moments = await Promise.all((STRIPS[name] ?? [name]).map(momentOf));
  const [path, format] = STRIPS[name]
    ? [`docs/images/${name}.png`, { width: 400, height: 300, type: "image/png" }]
    : [`web/lessons/images/${name}.webp`, { width: 480, height: 300, type: "image/webp" }];
  writeFileSync(path, Uint8Array.from(await page.evaluate(draw, { moments, ...format })));
  console.log(name);
}
await browser.close();
server.close();
