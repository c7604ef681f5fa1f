// Eddy and a native program take turns at the same work, on one thread each.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { open } from "eddy-lab";
import { inTurn, millisecondsFor, millisecondsPerStep, print, ratios, spread } from "./timing.mjs";
import { damBreak, loadKernels } from "./workloads.mjs";

const peerFile = (name) => fileURLToPath(new URL(`peers/${name}`, import.meta.url));
// The system's Python, not the toolchain's.
const env = { ...process.env, PATH: "/usr/bin:/bin", OMP_NUM_THREADS: "1", PYTHONDONTWRITEBYTECODE: "1" };

/** `ours` and the peer each give {milliseconds, ...} for a round. */
async function race(title, { peer, command, rounds, ours, describe = () => "" }) {
  const child = spawn(command[0], command.slice(1), { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function nextResult() {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith("RESULT")) return JSON.parse(line.value.slice(6));
    }
    throw new Error(`${peer} stopped before it gave a result.`);
  }
  await nextResult();
  report(title, peer, await inTurn(rounds, () => child.stdin.write("\n") && nextResult(), ours), describe);
  child.stdin.end();
}

function report(title, peer, results, describe) {
  const times = results.map((rounds) => rounds.map(({ milliseconds }) => milliseconds));
  print(title, [
    ...[peer, "Eddy"].map((name, k) => [name, `${spread(times[k])} ms ${describe(results[k].at(-1))}`]),
    ["Eddy's speed", `${spread(ratios(...times))} times ${peer}'s`],
  ]);
}

async function versusMantaflow({ work, scene, size, warmUp, steps, rounds }) {
  const simulation = await open(scene, { resolution: size, threads: 1 });
  simulation.step(warmUp);
  const blender = "blender -b --factory-startup -noaudio -t 1 --python-exit-code 1 --python".split(" ");
  await race(`${work} at ${size}²`, {
    peer: "mantaflow",
    command: [...blender, peerFile("mantaflow.py"), "--", work, size, warmUp, steps],
    rounds,
    ours: () => ({ milliseconds: millisecondsPerStep(simulation, steps), topSpeed: simulation.measures().cfl }),
    describe: ({ topSpeed }) => `a step, at up to ${topSpeed.toFixed(1)} cells a step`,
  });
  simulation.close();
}

async function plume() {
  for (const size of [256, 512])
    await versusMantaflow({ work: "plume", scene: "plume", size, warmUp: size, steps: 20, rounds: 7 });
}

async function poisson() {
  const kernels = new (await loadKernels()).Kernels(512);
  const solve = () => kernels.poisson(1e-5);
  await race("Poisson solve at 512², with its set-up", {
    peer: "hypre",
    command: ["python3", peerFile("hypre.py"), 512, 5],
    rounds: 9,
    ours: () => ({ ...solve(), milliseconds: millisecondsFor(solve, 5) }),
    describe: ({ iterations, residual }) => `for ${iterations} iterations, to ${residual.toExponential(1)}`,
  });
}

async function fourier() {
  const kernels = new (await loadKernels()).Kernels(512);
  await race("u and v to Fourier space and back, at 512²", {
    peer: "FFTW",
    command: ["python3", peerFile("fftw.py"), 512, 50],
    rounds: 9,
    ours: () => ({ milliseconds: millisecondsFor(() => kernels.fourier(), 50) }),
  });
}

/** Each program runs to time 60 on a grid that brings the lowest u within 1.7% of Botella and Peyret's. */
async function cavity() {
  const U_MIN = -0.3885698;
  function gerris() {
    let output;
    const milliseconds = millisecondsFor(() => {
      output = execFileSync("gerris2D", [peerFile("cavity.gfs")], { env, encoding: "utf8" });
    });
    // A row holds t, x, y, z, two pressures, u and v.
    const speeds = output
      .trim()
      .split("\n")
      .map((row) => Number(row.split(" ")[6]));
    return { milliseconds, lowest: Math.min(...speeds) };
  }
  async function eddy() {
    const simulation = await open("cavity", { resolution: 104, threads: 1 });
    const milliseconds = millisecondsFor(() => simulation.step(Math.ceil(60 / simulation.dt)));
    const lowest = simulation.measures().vertical_u_min;
    simulation.close();
    return { milliseconds, lowest };
  }
  const describe = ({ lowest }) => `to be ${(100 * Math.abs(lowest / U_MIN - 1)).toFixed(2)}% off`;
  report("cavity at Re 1000", "Gerris", await inTurn(3, gerris, eddy), describe);
}

export const versusPeers = {
  plume,
  "dam-break": () =>
    versusMantaflow({ work: "dam break", scene: damBreak(256), size: 256, warmUp: 10, steps: 30, rounds: 13 }),
  poisson,
  fourier,
  cavity,
};
