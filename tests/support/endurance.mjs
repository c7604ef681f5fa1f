import assert from "node:assert/strict";
import { open } from "eddy-lab";

const STEPS = 20_000;
const STEPS_BETWEEN_LOOKS = 50;

/** Runs 20,000 steps, or as many as fit in some minutes, and checks that the flow stays finite and bounded. */
export async function endure(context, scene, minutes = Infinity) {
  const simulation = await open(scene, { threads: 1 });
  context.after(() => simulation.close());
  const largest = (name) => simulation.field(name).data.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const components = ["u", "v", "w"].filter((name) => simulation.fieldNames().includes(name));
  const deadline = performance.now() + 60_000 * minutes;
  const speeds = [];
  while (speeds.length * STEPS_BETWEEN_LOOKS < STEPS && performance.now() < deadline) {
    simulation.step(STEPS_BETWEEN_LOOKS);
    speeds.push(Math.max(...components.map(largest)));
  }
  const middle = Math.ceil(speeds.length / 2);
  const [early, late] = [Math.max(...speeds.slice(0, middle)), Math.max(...speeds.slice(middle))];
  context.diagnostic(`top speed ${early} then ${late}, ending with ${JSON.stringify(simulation.measures())}`);
  for (const name of simulation.fieldNames()) assert.ok(Number.isFinite(largest(name)), name);
  // A steady force on a fluid without friction may double a speed in twice the time; an instability does far more.
  assert.ok(late <= 3 * early, `the top speed went from ${early} to ${late}`);
}
