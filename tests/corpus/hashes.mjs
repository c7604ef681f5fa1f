// The state's hash after short runs of every preset, scheme and live change. A refactor keeps them all. A change that
// is meant to move bits runs `node tests/corpus/hashes.mjs` in a commit of its own, which says why.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { open, presets } from "eddy-lab";
import { hasDepth } from "../support/presets.mjs";

const FILE = new URL("hashes.json", import.meta.url);

// A scene, then what is done to it: a number is so many steps, and key=value is a change.
const RUNS = [
  ...["semi-lagrangian", "maccormack", "flux"].map((scheme) => `space.json advection=${scheme} 10`),
  "space.json solids=voxel viscosity=3 interpolation=cubic 4",
  ...["semi-lagrangian", "maccormack", "flux", "flip", "apic"].flatMap((scheme) => [
    `every-item.json advection=${scheme} 12`,
    `plume-slope resolution=37 advection=${scheme} particles=50 40`,
    `plume-slope resolution=37 advection=${scheme} solids=voxel viscosity=0.001 40`,
    `heated-cavity resolution=21 advection=${scheme} 20`,
    `cylinder resolution=33 advection=${scheme} 20`,
    `waterworks resolution=37 advection=${scheme} 60`,
    `wave-tank resolution=19 advection=${scheme} surface=cells 40`,
  ]),
  ...["cubic", "fedkiw", "monotone"].map((kind) => `plume-slope resolution=37 interpolation=${kind} 40`),
  ...["cg", "gauss-seidel", "jacobi"].map((solver) => `plume resolution=23 pressure=${solver} iterations=40 20`),
  "plume resolution=35 backtrace=euler confinement=0.5 decay=0.1 drag=0.1 color=1 warm_start=0 30",
  "dam-break resolution=25 viscosity=0.0001 volume_correction=0 tilt=10 30",
  "turbulence resolution=30 advection=maccormack confinement=1 particles=20 10",
  "sandbox resolution=27 diffusion=0.001 viscosity=0.001 edges=no-slip 10",
  "sandbox resolution=27 diffusion=0.001 relaxation=jacobi advection=forward 10",
  "stirred.json 8",
  "liquid.json 30",
  "bodies.json 30",
  "two-fluids.json 10 air_density=0 5 viscosity=0.01 5",
  "volcano air=stochastic 60",
  "plume-slope resolution=29 10 advection=flux 10 advection=flip 10 advection=apic 5 advection=maccormack 5",
  "plume resolution=29 10 dt=0.01 5 viscosity=0.01 5 confinement=1 5 viscosity=0 particles=30 5",
  "heated-cavity resolution=19 10 skip_advect=1 3 skip_advect=0 3 skip_diffuse=1 3 project=0 2",
  "dam-break resolution=25 10 advection=apic 10 surface=cells 10 tilt=20 10",
  "turbulence resolution=24 5 dt=0.001 5 viscosity=0.01 5",
  "sandbox resolution=24 5 viscosity=0.01 5 project_first=0 5",
];

export const pinnedHashes = () => JSON.parse(readFileSync(FILE, "utf8"));

export async function runsToPin() {
  const runs = [];
  for (const { name } of await presets()) runs.push(`${name} resolution=${(await hasDepth(name)) ? 19 : 45} 30`);
  return [...runs, ...RUNS];
}

export async function hashOf(run) {
  const [scene, ...actions] = run.split(" ");
  const firstStep = actions.findIndex((action) => !action.includes("="));
  const keys = Object.fromEntries(actions.splice(0, firstStep).map((change) => change.split("=")));
  const source = scene.endsWith(".json") ? fileURLToPath(new URL(scene, import.meta.url)) : scene;
  const simulation = await open(source, { ...keys, threads: 1 });
  try {
    for (const action of actions)
      action.includes("=") ? simulation.set(...action.split("=")) : simulation.step(+action);
    return simulation.status().hash;
  } finally {
    simulation.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const hashes = {};
  for (const run of await runsToPin()) hashes[run] = await hashOf(run);
  writeFileSync(FILE, `${JSON.stringify(hashes, null, 2)}\n`);
}
