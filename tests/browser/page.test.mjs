import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const STILL_PLUME = "#v=1&scene=plume&resolution=48&paused=1";

test("with no scene in the link, the showpiece plays until it is paused", async () => {
  const lab = await open("", { tiny: true });
  assert.equal(new URL(lab.page.url()).hash, `#v=1&scene=${eddyJson("list")[0].name}`);
  await lab.until((status) => status.steps > 2);
  await lab.call("pause");
  const { steps } = await lab.call("status");
  await lab.settle();
  assert.equal((await lab.call("status")).steps, steps);
});

test("a drag paints smoke where the pointer went, and pushes it that way", async () => {
  const lab = await open(STILL_PLUME);
  assert.ok(Math.max(...(await lab.pixel(0.5, 0.7))) < 40);
  await lab.drag([0.2, 0.7], [0.8, 0.7]);
  assert.ok(Math.min(...(await lab.pixel(0.5, 0.7))) > 150);
  assert.ok(Math.max(...(await lab.pixel(0.5, 0.3))) < 40);
  assert.ok((await lab.field("u")).at(0.5, 0.7) > 0.01);
});

test("ImGui controls change the run and the link, which reruns in Node", async () => {
  const lab = await open(STILL_PLUME, { permissions: ["clipboard-read", "clipboard-write"] });
  await lab.click("confinement", 0.5);
  await lab.click("view:speed");
  for (let click = 0; click < 2; click++) await lab.click("step");
  await lab.click("copy-link");
  assert.equal(await lab.notice(), "Link copied.");
  const copied = await lab.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, lab.page.url());
  assert.match(copied, /#v=1&scene=plume&resolution=48&confinement=[45][.\d]*&view=speed&paused=1$/);
  assert.equal(eddyJson("run", copied, "--steps", "2").hash, (await lab.call("status")).hash);

  await lab.click("buoyancy:value");
  await lab.page.keyboard.type("0.75\n", { delay: 30 });
  await lab.until(({ link }) => link.includes("buoyancy=0.75"));
  await lab.click("reset");
  assert.equal((await lab.call("status")).steps, 0);
  await lab.click("preset");
  await lab.click("preset:plume-flip");
  assert.equal((await lab.call("status")).scene, "plume-flip");
});

test("views draw the field's own values", async () => {
  const lab = await open(STILL_PLUME);
  const parameters = { resolution: 4, cells: true, numbers: false, colormap: "grey", paused: true };
  await lab.call("load", { parameters, initial: { smoke: "x * y", u: "y * (1 - y)" } });
  await lab.settle();
  for (const x of [0.53, 0.72]) assert.ok(Math.abs((await lab.pixel(x, 0.875))[0] - 255 * 0.625 * 0.875) <= 1);
  await lab.call("set", "colormap", "blue-white-red");
  await lab.call("set", "view", "vorticity");
  await lab.settle();
  const [low, high] = [await lab.pixel(0.4, 0.35), await lab.pixel(0.4, 0.65)];
  assert.ok(low[2] > low[0] + 50 && high[0] > high[2] + 50, `${low} and ${high}`);
});

test("a new link loads, and a bad one leaves the scene running with a message in plain text", async () => {
  const lab = await open(STILL_PLUME, { tiny: true });
  await lab.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "https://example.org/#v=1&scene=projection&paused=1");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await lab.until(({ scene }) => scene === "projection");
  await lab.page.evaluate((hash) => location.assign(hash), "#v=1&scene=vortex-box&paused=1");
  await lab.until(({ scene }) => scene === "vortex-box");
  await lab.page.evaluate((hash) => location.assign(hash), "#v=1&scene=<b>plume</b>&paused=1");
  assert.match(await lab.notice(), /"<b>plume<\/b>/);
  await assert.rejects(lab.call("set", "resolution", 2049), /limit here is 2048/);
  await lab.page.waitForURL(/scene=vortex-box&paused=1$/);
  assert.equal((await lab.call("status")).scene, "vortex-box");
});

test("on a phone, one tap presses, the panel scrolls and a finger paints", async () => {
  const lab = await open(STILL_PLUME, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true });
  await lab.touchDrag([[await lab.pointIn("picture", 0.2, 0.7), await lab.pointIn("picture", 0.8, 0.7)]]);
  assert.ok((await lab.field("smoke")).at(0.5, 0.7) > 0.5);
  await lab.tap("panel");
  const [start, link] = [await lab.pointIn("buoyancy", 0.9), lab.page.url()];
  await lab.touchDrag([[start, { x: start.x, y: start.y - 70 }]]);
  assert.ok((await lab.pointIn("buoyancy")).y < start.y - 30);
  assert.equal(lab.page.url(), link, "scrolling must not move the slider under the finger");
});

test("drawing resumes after the context is lost, and the browser keeps its keys", async () => {
  const lab = await open("#v=1&scene=vortex-box&resolution=16&particles=0&paused=1");
  const before = await lab.pixel(0.25, 0.25);
  await lab.loseAndRestoreContext();
  assert.deepEqual(await lab.pixel(0.25, 0.25), before);
  const cancelled = await lab.page.evaluate(() =>
    [
      { key: "F5", keyCode: 116 },
      { key: "Tab", keyCode: 9 },
      { key: "+", ctrlKey: true },
    ].filter(
      (init) =>
        !document
          .querySelector("canvas")
          .dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true })),
    ),
  );
  assert.deepEqual(cancelled, []);
});

test("without WebGL 2 the page says so", async () => {
  const lab = await open("", { waits: false, before: "HTMLCanvasElement.prototype.getContext = () => null" });
  await lab.page.getByText(/could not start WebGL 2/).waitFor();
  lab.errors.length = 0;
});
