import { readFileSync } from "node:fs";

export const loadKernels = async () => (await import("../../build/wasm/tests/bench-kernels.js")).default();

/** In cells and steps. As in the peer, a step is never split; unlike it, Eddy also corrects the volume. */
export const damBreak = (resolution) => ({
  domain: { width: "resolution", height: "resolution" },
  parameters: { resolution, dt: 1, gravity: 0.01, advection: "flip", cfl: 100 },
  items: [
    { role: "liquid", shape: "box", x: "0.2 * width", y: "0.3 * height", width: "0.4 * width", height: "0.6 * height" },
  ],
});

/** A steady eruption that is held at its particle limit after 240 steps, half lava and half smoke. */
export function eruption(particles) {
  const scene = JSON.parse(readFileSync(new URL("../../web/scenes/volcano.json", import.meta.url), "utf8"));
  return {
    ...scene,
    parameters: { ...scene.parameters, particle_limit: particles, grain: 0.01 / particles },
    curves: { lava_rate: particles / 8, smoke_rate: particles / 8 },
  };
}
