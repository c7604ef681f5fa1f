import { readFile } from "node:fs/promises";
import { open } from "eddy-lab";
import { millisecondsPerStep, spread } from "./timing.mjs";
import { versusMantaflow } from "./versus_mantaflow.mjs";

const presetFile = (name) => readFile(new URL(`../../web/scenes/${name}.json`, import.meta.url), "utf8");

async function plume() {
  for (const size of [256, 512])
    await versusMantaflow({ work: "plume", scene: "plume", size, warmUp: size, steps: 20, rounds: 7 });
}

/** In cells and steps. As in the peer, a step is never split; unlike it, Eddy also corrects the volume. */
async function damBreak() {
  const scene = {
    domain: { width: "resolution", height: "resolution" },
    parameters: { dt: 1, gravity: 0.01, advection: "flip", cfl: 100 },
    items: [
      {
        role: "liquid",
        shape: "box",
        x: "0.2 * width",
        y: "0.3 * height",
        width: "0.4 * width",
        height: "0.6 * height",
      },
    ],
  };
  await versusMantaflow({ work: "dam break", scene, size: 256, warmUp: 10, steps: 30, rounds: 13 });
}

async function threads() {
  const pair = await Promise.all([1, 2].map((count) => open("plume", { resolution: 512, threads: count })));
  for (const simulation of pair) simulation.step(512);
  const ratios = Array.from({ length: 7 }, () => millisecondsPerStep(pair[0], 20) / millisecondsPerStep(pair[1], 20));
  console.log(`plume at 512², two threads against one\n  ratio      ${spread(ratios)}`);
  for (const simulation of pair) simulation.close();
}

/** A closed box in floats is where a pressure solver can diverge after a thousand good steps. */
async function endurance() {
  const simulation = await open("plume", { resolution: 1024 });
  const worst = { max_divergence: 0, max_speed: 0, pressure_iterations: 0 };
  for (let step = 0; step < 4000; step++) {
    simulation.step();
    const measures = simulation.measures();
    for (const name of Object.keys(worst)) worst[name] = Math.max(worst[name], measures[name]);
  }
  console.log(`plume at 1024², finite for 4000 steps; the largest of each measure: ${JSON.stringify(worst)}`);
  simulation.close();
}

/** A steady eruption that is held at its particle limit, half lava and half smoke. Sizes take turns. */
async function volcano() {
  const counts = [20_000, 100_000, 300_000, 1_000_000];
  const runs = [];
  for (const count of counts) {
    const scene = {
      ...JSON.parse(await presetFile("volcano")),
      curves: { lava_rate: count / 8, smoke_rate: count / 8 },
    };
    runs.push(await open(scene, { air: "stochastic", particle_limit: count, grain: 0.01 / count, threads: 1 }));
    runs.at(-1).step(240);
  }
  const costs = counts.map(() => []);
  for (let round = 0; round < 7; round++) {
    runs.forEach((simulation, k) => {
      const { lava_particles, smoke_particles } = simulation.measures();
      costs[k].push(
        (1e6 * millisecondsPerStep(simulation, (5e6 / counts[k]) | 0)) / (lava_particles + smoke_particles),
      );
    });
  }
  console.log("volcano with stochastic air, on one thread: ns a particle a step");
  for (const [k, count] of counts.entries()) console.log(`  ${String(count).padEnd(11)}${spread(costs[k])}`);
  for (const simulation of runs) simulation.close();
}

const benchmarks = { plume, "dam-break": damBreak, volcano, threads, endurance };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
for (const name of chosen) {
  if (!(name in benchmarks))
    throw new Error(`There is no benchmark "${name}"; try ${Object.keys(benchmarks).join(", ")}.`);
  await benchmarks[name]();
}
