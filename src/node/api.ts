// What `import ... from "eddy-lab"` gives.
import { availableParallelism } from "node:os";
import {
  type EngineInfo,
  InputError,
  type ParameterInfo,
  type Preset,
  type RunOptions,
  type Value,
} from "../bridge/contract.js";
import { type Core, loadCore } from "./core.js";
import { type SceneSource, sceneText } from "./scene_source.js";
import { Simulation } from "./simulation.js";

export {
  type CheckReport,
  type CheckRequest,
  type EngineInfo,
  type Field,
  InputError,
  type ParameterInfo,
  type Picture,
  type Plot,
  type Preset,
  RunError,
  type RunOptions,
  type Status,
  type Value,
} from "../bridge/contract.js";

export type { SceneSource, Simulation };

/** Link keys and their values. */
export type Overrides = Record<string, Value>;

const MAX_THREADS = 64;
// Beyond this a typical grid has too little work to share.
const MOST_THREADS_BY_DEFAULT = 8;

async function request(core: Core, scene: SceneSource, overrides: Overrides): Promise<[string, [string, string][]]> {
  return [await sceneText(scene, core), Object.entries(overrides).map(([key, value]) => [key, String(value)])];
}

/** Opens a scene at step 0. `threads` is not a link key: it changes the speed and never the result. */
export async function open(
  scene: SceneSource,
  overrides: Overrides = {},
  options: RunOptions = {},
): Promise<Simulation> {
  const { threads: wanted = Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT), ...keys } = overrides;
  const threads = Number(wanted);
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    throw new InputError(`threads is "${wanted}", but it must be a whole number from 1 to ${MAX_THREADS}.`);
  }
  const core = await loadCore(threads);
  try {
    core.start(threads, ...(await request(core, scene, keys)), { ...options });
  } catch (error) {
    core.stopThreads();
    throw error;
  }
  return new Simulation(core);
}

export async function presets(): Promise<Preset[]> {
  return (await loadCore()).presets();
}

/** What a scene may say to each engine. The first is the default. With 3, it lists those that take a depth, as they then are. */
export async function engines(dimensions: 2 | 3 = 2): Promise<EngineInfo[]> {
  const core = await loadCore();
  return dimensions === 3 ? core.enginesIn3d() : core.engines();
}

/** A scene's keys, with its own values as the defaults. */
export async function parameters(scene: SceneSource, overrides: Overrides = {}): Promise<ParameterInfo[]> {
  const core = await loadCore();
  return core.parameters(...(await request(core, scene, overrides)));
}

/** The link to a scene, from its "#" on. */
export async function link(scene: SceneSource, overrides: Overrides = {}): Promise<string> {
  const core = await loadCore();
  return core.link(...(await request(core, scene, overrides)));
}
