import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();

test("a body is lifted by hand and another is dropped, and the link reruns both", async () => {
  const lab = await open("#v=1&scene=floating&resolution=40&paused=1");
  const [from, to] = [await lab.pointIn("picture", 0.5, 0.8), await lab.pointIn("picture", 0.55, 0.9)];
  await lab.page.mouse.move(from.x, from.y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(to.x, to.y, { steps: 3 });
  await lab.settle();
  await lab.call("step", 30);
  await lab.page.mouse.up();
  assert.ok(Math.abs((await lab.call("status")).measures.stone_y - 0.9) < 0.03);
  await lab.click("tool:drop");
  await lab.click("picture", 0.2, 0.9);
  await lab.call("step", 10);
  const { link, hash, measures } = await lab.call("status");
  assert.ok(measures.stone_y < 0.87 && measures.dropped1_y < 0.87);
  assert.equal(eddyJson("run", link, "--steps", "40").hash, hash);
  await lab.click("reset");
  assert.equal((await lab.call("status")).measures.dropped1_y, undefined);
});

test("an airfoil's file can be dropped, and Measure plots the pressure round it", async () => {
  const lab = await open("#v=1&scene=plume&resolution=32&paused=1&dock=measure");
  await lab.drop({ "wedge.dat": Buffer.from("Wedge\n1 0\n0.5 0.1\n0 0\n0.5 -0.1\n1 0\n") });
  await lab.until(({ measures }) => "solid1_torque" in measures);
  await lab.page.getByLabel("Cp and Cf").selectOption("solid1");
  await lab.page.getByText("Pressure and friction on solid1").first().waitFor();
  await lab.call("load", "#v=1&scene=plume&resolution=32&paused=1");
  await lab.drop({ "wedge.csv": Buffer.from("x;y\n1;0\n0,5;0,1\n0;0\n0,5;-0,1\n1;0\n") });
  await lab.until(({ measures }) => "solid1_torque" in measures);
});

test("a dropped image falls once the editor gives it a density", async () => {
  const lab = await open("#v=1&scene=plume&resolution=32&paused=1&dock=edit", {
    viewport: { width: 1200, height: 700 },
  });
  const data = Uint8Array.from({ length: 64 * 64 }, (_, k) =>
    Math.abs(Math.hypot((k % 64) - 32, (k >> 6) - 32) - 20) < 7 ? 0 : 255,
  );
  await lab.drop({ "ring.png": encode({ width: 64, height: 64, channels: 1, data }) }, "image/png");
  await lab.until(({ measures }) => Object.keys(measures).some((name) => name.endsWith("_torque")));
  await lab.page.getByRole("combobox").filter({ hasText: "Choose an item" }).selectOption({ index: 2 });
  await lab.enter("density", 5);
  await lab.call("step", 5);
  const [, speed] = Object.entries((await lab.call("status")).measures).find(([name]) => name.endsWith("_v"));
  assert.ok(speed < 0);
});
