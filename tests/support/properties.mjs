// What must hold of any scene. Each property takes a seed.
import assert from "node:assert/strict";
import { open } from "eddy-lab";
import { diceFor, GRID_SCHEMES, randomPlan, sceneOf, withBodies, withInterface } from "./random_scenes.mjs";

async function run(scene, steps, keys = {}) {
  const simulation = await open(scene, { threads: 1, ...keys });
  try {
    const first = simulation.measures();
    for (let step = 0; step < steps && !isImpossible(simulation.status()); step++) simulation.step(1);
    const fields = Object.fromEntries(simulation.fieldNames().map((name) => [name, simulation.field(name)]));
    return { first, ...simulation.status(), ...fields };
  } finally {
    simulation.close();
  }
}

/**
 * The mean difference between a field, and another whose column for each of the first's is given. A sliver of a face can
 * hold any speed, so a mean of squares would say more of the slivers than of the flow.
 */
function distance(first, second, columnOf = (i) => i, factor = 1) {
  const columns = first.shape[1];
  const other = (n) => second.data[n - (n % columns) + columnOf(n % columns, columns)] / factor;
  return first.data.reduce((sum, value, n) => sum + Math.abs(value - other(n)), 0) / first.data.length;
}

const atMost = (value, limit, what) => assert.ok(value <= limit, `${what} is ${value}, over ${limit}`);
/** A liquid's velocity in the air means nothing, and particles do not start in the same places. */
const isNoisy = (plan) => plan.depth !== undefined || !GRID_SCHEMES.includes(plan.keys.advection);
/** Such a run has said that it is wrong. */
const isImpossible = ({ notice = "" }) => /sealed in|way out/.test(notice);

async function assertSame(plan, change, columnOf) {
  const [plain, changed] = [await run(sceneOf(plan), 8), await run(sceneOf(plan, change), 8)];
  if (isImpossible(plain)) return;
  if (plan.depth) atMost(distance(plain.liquid, changed.liquid, columnOf), 0.04, "the difference in liquid");
  if (plan.depth)
    return atMost(
      Math.abs(changed.measures.liquid_area / plain.measures.liquid_area - 1),
      0.03,
      "the difference in area",
    );
  atMost(distance(plain.v, changed.v, columnOf), isNoisy(plan) ? 0.01 : 0.0005, "the difference in v");
  atMost(distance(plain.smoke, changed.smoke, columnOf), isNoisy(plan) ? 0.02 : 0.002, "the difference in smoke");
}

export const PROPERTIES = {
  // Powers of two round alike, so even a splash must come out the same.
  async "the units do not matter"(seed) {
    const plan = randomPlan(seed);
    const [length, time] = [2 ** diceFor(seed).pick([-8, -4, 6]), 2 ** diceFor(-seed).pick([-6, 2, 10])];
    const [plain, scaled] = [await run(sceneOf(plan), 8), await run(sceneOf(plan, { length, time }), 8)];
    atMost(distance(plain.v, scaled.v, undefined, length / time), 1e-5, "the difference in v");
    atMost(distance(plain.smoke, scaled.smoke), 1e-5, "the difference in smoke");
  },

  "an offset in temperature does not matter": (seed) =>
    assertSame({ ...randomPlan(seed), heat: true }, { warmth: 3e5 }),

  "a mirror does not matter": (seed) => assertSame(randomPlan(seed), { mirror: true }, (i, columns) => columns - 1 - i),

  "a shift along a periodic side does not matter"(seed) {
    const plan = randomPlan(seed, { periodic: true });
    const cells = diceFor(seed).pick([5, 9, 14]);
    return assertSame(plan, { shift: cells / plan.resolution }, (i, columns) => (i + cells) % columns);
  },

  // In the time of the run, the stream carries everything two cells along.
  async "the frame does not matter"(seed) {
    const plan = randomPlan(seed, { periodic: true, closed: true });
    plan.dt = 0.5 / plan.resolution;
    // Where a flow leaves a solid with no viscosity is the grid's choice, as a notice says.
    plan.viscosity = Math.max(plan.viscosity, 0.005);
    plan.keys.solids = "cut-cell";
    const [plain, carried] = [await run(sceneOf(plan), 16), await run(sceneOf(plan, { stream: 0.25 }), 16)];
    if (isImpossible(plain) || isImpossible(carried)) return;
    const field = plan.depth ? "liquid" : "v";
    const difference = distance(plain[field], carried[field], (i, columns) => (i + 2) % columns);
    atMost(difference, plan.depth ? 0.04 : 0.015, `the difference in ${field}`);
  },

  async "the result converges as dt shrinks"(seed) {
    const plan = randomPlan(seed, { still: true });
    const inParts = (parts) => run(sceneOf(plan), 3 * parts, { dt: 2 / plan.resolution / parts, pic_rate: 1 });
    const [coarse, fine, finest] = [await inParts(1), await inParts(8), await inParts(32)];
    if (isImpossible(finest)) return;
    const field = plan.depth ? "liquid" : "v";
    const floor = plan.depth ? 0.03 : isNoisy(plan) ? 0.01 : 0.003;
    atMost(distance(fine[field], finest[field]), 0.5 * distance(coarse[field], finest[field]) + floor, "the error");
  },

  async "the flux form keeps its smoke"(seed) {
    const plan = randomPlan(seed, { liquid: false, closed: true, schemes: ["flux"] });
    plan.items = plan.items.filter(({ role }) => role !== "source");
    const result = await run(sceneOf(plan), 30);
    if (!isImpossible(result))
      atMost(Math.abs(result.measures.smoke_mass / result.first.smoke_mass - 1), 0.005, "the change in smoke");
  },

  async "liquid balances with its tap"(seed) {
    const plan = randomPlan(seed, { liquid: true, closed: true, still: true });
    const { between } = diceFor(seed);
    const [breadth, speed] = [between(0.12, 0.2), between(0.2, 0.5)];
    plan.items = plan.items.filter(({ role, y }) => role !== "solid" || y < 0.45);
    plan.items.push({
      role: "tap",
      shape: "box",
      x: between(0.2, 0.5),
      y: 0.95,
      width: breadth,
      height: 0.1,
      angle: 0,
      v: -speed,
    });
    const { first, measures, time } = await run(sceneOf(plan), Math.round(1 / plan.dt));
    const expected = first.liquid_area + breadth * speed * time;
    atMost(Math.abs(measures.liquid_area / expected - 1), 0.02, "the error in area");
  },

  async "rest stays rest"(seed) {
    const plan = randomPlan(seed, { unfed: true });
    Object.assign(plan, { swirl: 0, items: plan.items.filter(({ role }) => role === "solid") });
    if (!isNoisy(plan)) Object.assign(plan, { smoke: "y", buoyancy: 1 });
    if (plan.depth) plan.keys.surface = "ghost-fluid";
    atMost((await run(sceneOf(plan), 40)).measures.max_speed, 1e-3, "the top speed");
  },

  // A fall from the top gives a speed of 1.4, and so does a rise with nothing but added mass.
  async "bodies of any density stay in their box, and no faster than a fall makes them"(seed) {
    const plan = withBodies(randomPlan(seed, { unfed: true, periodic: false }), seed);
    const { measures } = await run(sceneOf(plan), Math.ceil(3 / plan.dt));
    for (const { name } of plan.items.filter(({ density }) => density)) {
      const [x, y, u, v] = ["x", "y", "u", "v"].map((part) => measures[`${name}_${part}`]);
      atMost(Math.max(-x, -y, x - plan.width, y - 1), 0, `how far out ${name} is`);
      atMost(Math.hypot(u, v), 2.5, `the speed of ${name}`);
    }
  },

  async "bodies do not depend on the units or the threads"(seed) {
    const plan = withBodies(randomPlan(seed), seed);
    const [plain, scaled] = [await run(sceneOf(plan), 8), await run(sceneOf(plan, { length: 2 ** -6, time: 8 }), 8)];
    atMost(Math.abs(plain.measures.body0_y - 64 * scaled.measures.body0_y), 1e-4, "the difference in height");
    const onThreads = async (threads) => (await run(sceneOf(plan), 3, { resolution: 130, dt: 0.004, threads })).hash;
    if (seed % 4 === 0) assert.equal(await onThreads(3), await onThreads(1));
  },

  async "an interface keeps its liquid and gains no energy, among solids or bodies"(seed) {
    const plain = withInterface(randomPlan(seed, { liquid: true, unfed: true }), seed);
    const plan = seed % 2 === 0 ? plain : withBodies(plain, seed);
    const { first, measures, notice = "" } = await run(sceneOf(plan), Math.ceil(2 / plan.dt));
    assert.doesNotMatch(notice, /energy has grown/);
    atMost(Math.abs(measures.liquid_area / first.liquid_area - 1), 0.002, "the change in area");
    atMost(measures.max_speed, 8, "the top speed");
  },

  async "an interface does not depend on the units, a mirror or the threads"(seed) {
    const plan = withInterface(randomPlan(seed, { liquid: true }), seed);
    const [plain, scaled] = [
      await run(sceneOf(plan), 8),
      await run(sceneOf(plan, { length: 2 ** -8, time: 2 ** -4 }), 8),
    ];
    atMost(distance(plain.liquid, scaled.liquid), 1e-5, "the difference in other units");
    if (isImpossible(plain)) return;
    const mirrored = await run(sceneOf(plan, { mirror: true }), 8);
    atMost(
      distance(plain.liquid, mirrored.liquid, (i, columns) => columns - 1 - i),
      0.01,
      "the difference in a mirror",
    );
    const onThreads = async (threads) => (await run(sceneOf(plan), 2, { resolution: 130, dt: 0.002, threads })).hash;
    if (seed % 4 === 0) assert.equal(await onThreads(3), await onThreads(1));
  },

  async "energy does not grow unfed"(seed) {
    const plan = randomPlan(seed, { unfed: true });
    const { first, measures, notice = "" } = await run(sceneOf(plan), 100);
    assert.doesNotMatch(notice, /energy has grown/);
    if (!plan.depth) atMost(measures.kinetic_energy / first.kinetic_energy, 1.02, "the gain in energy");
  },
};

/** Gives a line for each seed that fails. */
export async function failuresOf(property, firstSeed, count) {
  const failures = [];
  for (let seed = firstSeed; seed < firstSeed + count; seed++)
    await property(seed).catch((error) => failures.push(`seed ${seed}: ${error.message.split("\n")[0]}`));
  return failures;
}
