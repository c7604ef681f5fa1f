import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();

test("a bubble is blown by hand, and the link reruns it", async () => {
  const lab = await open("#v=1&scene=bubble&resolution=48&brush=0.06&paused=1");
  await lab.call("step", 5);
  const before = (await lab.call("status")).measures.air_area;
  await lab.click("picture", 0.5, 0.7);
  await lab.call("step", 5);
  const { link, hash, measures } = await lab.call("status");
  assert.ok(Math.abs(measures.air_area - before - Math.PI * 0.12 ** 2) < 0.003);
  assert.equal(eddyJson("run", link, "--steps", "10").hash, hash);
});
