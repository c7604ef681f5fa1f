import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "eddy-lab";
import { endure } from "../support/endurance.mjs";
import { presetLinks } from "../support/presets.mjs";

const SMALL = { resolution: 24, backend: "cpu", air_resolution: 8, voxels: 12, particle_limit: 3000 };

/** The largest angle that a body reaches in some steps. */
async function mostTurn(preset, keys, body, steps) {
  const simulation = await open(preset, keys);
  let most = 0;
  for (let step = 0; step < steps; step += 20) {
    simulation.step(20);
    most = Math.max(most, Math.abs(simulation.measures()[`${body}_angle`]));
  }
  simulation.close();
  return most;
}

test("the boat stays up until its mast is tall, and the leaf tumbles when it is heavy", async () => {
  assert.ok((await mostTurn("floating", {}, "boat", 4000)) < 30);
  assert.ok((await mostTurn("floating", { mast: 0.5 }, "boat", 800)) > 60);
  assert.ok((await mostTurn("falling-leaf", {}, "leaf", 2400)) < 90);
  assert.ok((await mostTurn("falling-leaf", { heavy: 12 }, "leaf", 2400)) > 360);
});

for (const link of await presetLinks(SMALL)) {
  test(`${link} stays finite and bounded`, (context) => endure(context, link));
}
