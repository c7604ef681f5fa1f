import assert from "node:assert/strict";
import { test } from "node:test";
import { open as openInNode } from "eddy-lab";
import { useBrowser } from "../support/browser.mjs";

const open = useBrowser();
const VOLCANO = "#v=1&scene=volcano&resolution=48&air_resolution=16&paused=1";
const keysOf = async (lab) => new URLSearchParams((await lab.call("status")).link.slice(1));

test("mouse, wheel, keys and two fingers move the camera, which travels in the link", async () => {
  const lab = await open(VOLCANO, { hasTouch: true });
  const camera = async (key) => Number((await keysOf(lab)).get(key));
  await lab.drag([0.6, 0.7], [0.4, 0.5]);
  const [yaw, pitch] = [await camera("yaw"), await camera("pitch")];
  assert.ok(yaw > 20 && pitch > 20, `${yaw}, ${pitch}`);
  await lab.page.keyboard.press("ArrowDown");
  await lab.page.mouse.wheel(0, -200);
  await lab.settle();
  const zoom = await camera("zoom");
  assert.ok((await camera("pitch")) < pitch && zoom > 1);
  const at = (x) => lab.pointIn("picture", x, 0.6);
  await lab.touchDrag(
    [
      [await at(0.2), await at(0.4)],
      [await at(0.8), await at(0.6)],
    ],
    2,
  );
  assert.ok((await camera("zoom")) < zoom / 2);
});

test("lava glows over the vent, under a sky; and a curve edited in the page reruns in Node", async () => {
  const lab = await open(VOLCANO);
  const overVent = () => lab.pixel(0.5, 0.49);
  const [skyRed, , skyBlue] = await lab.pixel(0.2, 0.8);
  const [coldRed] = await overVent();
  await lab.call("step", 20);
  await lab.settle();
  const [red, , blue] = await overVent();
  assert.ok(skyBlue > skyRed && red > 220 && red > coldRed + 50 && red > blue + 40, `${coldRed}, ${red}, ${blue}`);
  const unedited = await lab.call("status");

  await lab.click("curve", 0.06, 0.2);
  await lab.click("reset");
  await lab.call("step", 20);
  const edited = await lab.call("status");
  assert.match(edited.link, /&patch=/);
  assert.ok(edited.measures.mass_erupted < 0.95 * unedited.measures.mass_erupted);
  const rerun = await openInNode(edited.link);
  rerun.step(20);
  assert.equal(rerun.status().hash, edited.hash);
  rerun.close();
});
