import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();

async function openEmpty(engine, parameters = {}, options = {}) {
  const lab = await open("#v=1&scene=lone-cell", options);
  const common = { resolution: 40, tool: "smoke", paused: true };
  await lab.call("load", { engine, controls: ["wall_color"], parameters: { ...common, ...parameters } });
  await lab.settle();
  return lab;
}

async function withShift(lab, action) {
  await lab.page.keyboard.down("Shift");
  await action();
  await lab.page.keyboard.up("Shift");
}

const isDark = (pixel) => Math.max(...pixel) < 40;

for (const [name, engine, parameters] of [
  ["the sandbox", "stam", {}],
  ["the GPU", "stam", { backend: "gpu", dye_scale: 2 }],
  ["the staggered grid", "mac", {}],
]) {
  test(`mouse and keys work ${name}`, async () => {
    const lab = await openEmpty(engine, parameters);
    // One jump of the pointer is the fastest stroke there is.
    await lab.drag([0.1, 0.8], [0.9, 0.8], { steps: 1 });
    const smoke = await lab.field("smoke");
    for (let x = 0.15; x < 0.86; x += 0.02) assert.ok(smoke.at(x, 0.8) > 0.5, `a gap at ${x}`);
    assert.equal((await lab.call("status")).measures.max_speed, 0);

    await lab.drag([0.8, 0.45], [0.3, 0.2], { button: "right" });
    const [u, v] = [(await lab.field("u")).at(0.55, 0.325), (await lab.field("v")).at(0.55, 0.325)];
    assert.ok(u < 0 && v / u > 0.3 && v / u < 0.8, `${u}, ${v}`);
    assert.equal((await lab.field("smoke")).at(0.55, 0.325), 0);

    const withoutArrows = await lab.brightPixels();
    await lab.page.keyboard.down("v");
    await lab.settle();
    assert.ok((await lab.brightPixels()) > withoutArrows + 50);
    await lab.page.keyboard.up("v");
    await lab.settle();
    assert.equal(await lab.brightPixels(), withoutArrows);

    await lab.call("set", "wall_color", "ff0000");
    await withShift(lab, () => lab.drag([0.21, 0.05], [0.21, 0.95], { steps: 1 }));
    const [red, green] = await lab.pixel(0.21, 0.51);
    assert.ok(red > 180 && green < 30);
    assert.equal((await lab.field("smoke")).at(0.21, 0.8), 0);
    await withShift(lab, () => lab.drag([0.21, 0.45], [0.21, 0.55], { button: "right" }));
    assert.ok(isDark(await lab.pixel(0.21, 0.51)));
    assert.ok(!isDark(await lab.pixel(0.21, 0.11)));
  });
}

test("a faster drag pushes harder", async () => {
  const lab = await openEmpty("stam");
  await lab.drag([0.1, 0.7], [0.9, 0.7], { button: "right", steps: 1 });
  await lab.drag([0.45, 0.3], [0.55, 0.3], { button: "right", steps: 12 });
  const u = await lab.field("u");
  assert.ok(u.at(0.5, 0.3) > 0 && u.at(0.5, 0.7) > 3 * u.at(0.5, 0.3));
});

test("cells painted in a picked colour travel in the link to another page and to Node", async () => {
  const lab = await open("#v=1&scene=sandbox&resolution=40&shading=0&bloom=0&paused=1");
  await lab.click("wall_color");
  await lab.click("wall_color:picker", 0.8, 0.9);
  await lab.click("picture", 0.98, 0.02);
  await lab.click("reset");
  await lab.click("tool:wall");
  await lab.drag([0.51, 0.1], [0.51, 0.9]);
  const painted = await lab.pixel(0.51, 0.21);
  assert.ok(painted[0] > 2 * painted[2], `${painted}`);
  await lab.call("step", 5);
  const { link, hash } = await lab.call("status");
  assert.equal(eddyJson("run", link, "--steps", "5").hash, hash);
  assert.deepEqual(await (await open(link)).pixel(0.51, 0.21), painted);
});

test("each action has a button, and two fingers work at once", async () => {
  const lab = await openEmpty("stam", {}, { viewport: { width: 360, height: 640 }, hasTouch: true });
  const line = async (y) => [await lab.pointIn("picture", 0.2, y), await lab.pointIn("picture", 0.8, y)];
  const twoFingers = async (tool) => {
    await lab.tap(`tool:${tool}`);
    await lab.touchDrag([await line(0.26), (await line(0.76)).reverse()], 3);
  };
  await twoFingers("smoke");
  const smoke = await lab.field("smoke");
  assert.ok(smoke.at(0.5, 0.26) > 0.5 && smoke.at(0.5, 0.76) > 0.5 && smoke.at(0.5, 0.5) === 0);
  await twoFingers("push");
  const u = await lab.field("u");
  assert.ok(u.at(0.5, 0.26) > 0 && u.at(0.5, 0.76) < 0);
  const { short_link: link } = await lab.call("status");
  await twoFingers("wall");
  assert.equal((await lab.field("u")).at(0.5, 0.76), 0);
  await twoFingers("erase");
  assert.equal((await lab.call("status")).short_link, link.replace("tool=push", "tool=erase"));
});

test("the tiled view repeats a periodic domain, and a stroke in any tile lands in it", async () => {
  const lab = await open("#v=1&scene=smoke-trail&resolution=32&tiles=2&paused=1");
  await lab.drag([1.3, 1.5], [1.7, 1.5]);
  assert.ok((await lab.field("smoke")).at(0.5, 0.5) > 0.5);
  for (const [x, y] of [
    [0.5, 0.5],
    [1.5, 0.5],
    [0.5, 1.5],
  ])
    assert.ok(!isDark(await lab.pixel(x, y)));
  assert.ok(isDark(await lab.pixel(1, 1)));
});
