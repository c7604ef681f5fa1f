import { open, parameters } from "eddy-lab";
import { hasDepth } from "./presets.mjs";

const SMALL = { resolution: 24, backend: "cpu", air_resolution: 8, voxels: 12, particle_limit: 3000 };

/**
 * Runs a preset at both ends of its sliders, or of those that it features, and gives a line for each run that is not
 * sensible: one that fails, or whose fluid crosses the whole domain several times in a step.
 */
export async function wildEndsOf(preset, steps, isFeaturedOnly) {
  const rows = await parameters(preset);
  const small = Object.fromEntries(Object.entries(SMALL).filter(([key]) => rows.some((row) => row.key === key)));
  if (await hasDepth(preset)) small.resolution = 12;
  const plain = await open(preset, { ...small, threads: 1 });
  const { controls = [], variables = {} } = JSON.parse(plain.sceneFile());
  plain.close();
  const wild = [];
  for (const { key, slider, effect } of rows) {
    if (!slider || effect === "view" || key in small) continue;
    if (isFeaturedOnly && !controls.includes(key) && !(key in variables)) continue;
    for (const value of slider) {
      const simulation = await open(preset, { ...small, [key]: value, threads: 1 });
      try {
        simulation.step(steps);
        const { measures, grid, notice = "" } = simulation.status();
        const { cfl = 0, substeps = 1 } = measures;
        if (cfl / substeps > 4 * Math.max(...grid)) wild.push(`${key}=${value}: ${cfl} cells a step. ${notice}`);
      } catch (error) {
        wild.push(`${key}=${value}: ${error.message}`);
      }
      simulation.close();
    }
  }
  return wild;
}
