import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const isWater = ([red, , blue]) => blue > 110 && blue > 2 * red;

test("water, air and a beach each have their colour in both looks, and a click pours", async () => {
  const lab = await open("#v=1&scene=still-pool&resolution=16&paused=1");
  for (const look of ["cells", "water"]) {
    await lab.call("set", "look", look);
    await lab.settle();
    // The middle of a cell lies between its four markers.
    const [water, air, [red, , blue]] = [
      await lab.pixel(4.5 / 32, 5.5 / 16),
      await lab.pixel(0.25, 0.8),
      await lab.pixel(0.95, 0.1),
    ];
    assert.ok(isWater(water) && Math.max(...air) < 50 && red > blue + 40, `${look}: ${water}; ${air}`);
  }
  await lab.call("set", "brush", 0.25);
  await lab.click("picture", 0.25, 0.8);
  assert.ok(isWater(await lab.pixel(0.25, 0.8)));
});

test("a dragged solid moves in the picture and in the link", async () => {
  const lab = await open("#v=1&scene=plume-obstacle&resolution=48&paused=1");
  await lab.click("tool:move");
  const solid = await lab.pixel(0.5, 0.48);
  await lab.drag([0.5, 0.48], [0.75, 0.7]);
  assert.deepEqual(await lab.pixel(0.75, 0.7), solid);
  assert.ok(Math.max(...(await lab.pixel(0.5, 0.48))) < 40);
  await lab.call("step", 5);
  const { link, hash } = await lab.call("status");
  assert.equal(eddyJson("run", link, "--steps", "5").hash, hash);
});

test("dye tints a liquid, a tap shows the colour that it gives, and honey is amber", async () => {
  const lab = await open("#v=1&scene=still-pool&resolution=16&paused=1");
  const scene = {
    parameters: { resolution: 24, color: true, paused: true },
    initial: { liquid: "0.4 - y" },
    items: [
      { role: "liquid", shape: "disc", x: 0.25, y: 0.2, radius: 0.15, color: "#ff0000" },
      { role: "tap", shape: "disc", x: 0.5, y: 0.7, radius: 0.12, v: -1, color: "#00ff00" },
    ],
  };
  await lab.call("load", JSON.stringify(scene));
  await lab.settle();
  const [dyed, tap] = [await lab.pixel(0.25, 0.2), await lab.pixel(0.5, 0.7)];
  assert.ok(dyed[0] > 2 * dyed[2] && tap[1] > 2 * tap[2] && isWater(await lab.pixel(0.75, 0.2)), `${dyed}; ${tap}`);
  await lab.call("set", "look", "honey");
  await lab.settle();
  const [red, green, blue] = await lab.pixel(0.75, 0.2);
  assert.ok(red > green && green > 2 * blue);
});
