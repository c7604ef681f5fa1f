import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { open } from "eddy-lab";
import { millisecondsPerStep, spread } from "./timing.mjs";

async function startMantaflow(...args) {
  const script = fileURLToPath(new URL("mantaflow.py", import.meta.url));
  const flags = ["-b", "--factory-startup", "-noaudio", "-t", "1", "--python-exit-code", "1", "--python", script];
  // Blender must find its own Python, not the toolchain's.
  const env = {
    ...process.env,
    PATH: process.env.PATH.split(":")
      .filter((folder) => !folder.includes("/eddy/"))
      .join(":"),
  };
  const blender = spawn("blender", [...flags, "--", ...args], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: blender.stdout })[Symbol.asyncIterator]();
  async function nextResult() {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith("RESULT")) return JSON.parse(line.value.slice(6));
    }
    throw new Error("Blender stopped before it gave a result.");
  }
  await nextResult();
  return { round: () => blender.stdin.write("\n") && nextResult(), stop: () => blender.stdin.end() };
}

/** Both programs warm up, then take turns at the same stretch of steps, on one thread each. */
export async function versusMantaflow({ work, scene, size, warmUp, steps, rounds }) {
  const peer = await startMantaflow(work, size, warmUp, steps);
  const simulation = await open(scene, { resolution: size, threads: 1 });
  simulation.step(warmUp);
  const results = [];
  for (let round = 0; round < rounds; round++) {
    results.push({ theirs: await peer.round(), ours: millisecondsPerStep(simulation, steps) });
  }
  const topSpeed = (simulation.measures().max_speed * simulation.dt) / simulation.dx;
  peer.stop();
  simulation.close();
  console.log(`${work} at ${size}², one thread
  mantaflow  ${spread(results.map(({ theirs }) => theirs.milliseconds))} ms a step, top speed ${results.at(-1).theirs.topSpeed.toFixed(1)} cells a step
  Eddy       ${spread(results.map(({ ours }) => ours))} ms a step, top speed ${topSpeed.toFixed(1)} cells a step
  ratio      ${spread(results.map(({ theirs, ours }) => theirs.milliseconds / ours))}`);
}
