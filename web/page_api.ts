import { checkStepCount, type Field, InputError, type Plot, type Status, type Value } from "../src/node/contract.js";
import type { Callback, Core, Rect } from "./core.js";
import { canvas } from "./elements.js";
import type { FrameLoop } from "./frame_loop.js";

/** `window.eddy`. Calls take effect in the order in which they are made. */
export interface PageApi {
  ready: Promise<void>;
  /** Takes a preset's name, a link, or a scene as an object or as JSON text. */
  load(scene: string | object): Promise<void>;
  set(key: string, value: Value): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Pauses, then takes exactly this many steps. */
  step(steps?: number): Promise<void>;
  /** Goes at full speed to the first step that reaches this time, from the start if it has passed. `pause` ends it. */
  runUntil(time: number): Promise<void>;
  /** Pauses, runs the next stage of a step, and gives its name. */
  stepStage(): Promise<string>;
  field(name: string): Promise<Field>;
  setField(name: string, data: ArrayLike<number>): Promise<void>;
  status(): Promise<Status>;
  /** The scene's plots so far, then the history of each of `measures`. */
  plots(measures?: string[]): Promise<Plot[]>;
  /** The measures so far. They are kept while the scene has plots or the Measure dock is open. */
  history(): Promise<{ columns: string[]; rows: (number | null)[][] }>;
  /** Where each control now in view is drawn, by name. */
  controls(): Promise<Record<string, Rect>>;
}

function checkTime(time: number): number {
  if (Number.isFinite(time) && time >= 0) return time;
  throw new InputError(`The time is ${String(time)}, but it must be a number, 0 or more.`);
}

function placesOfControls(core: Core): Record<string, Rect> {
  const corner = canvas.getBoundingClientRect();
  const drawn = Object.entries(core.controls()).map(([name, place]) => [
    name,
    { ...place, x: place.x + corner.x, y: place.y + corner.y },
  ]);
  const inPage = [...document.querySelectorAll<HTMLElement>("[data-control]")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [element.dataset.control, { x, y, width, height }];
  });
  return Object.fromEntries([...drawn, ...inPage]);
}

export function createPageApi(started: Promise<{ core: Core; loop: FrameLoop }>): PageApi {
  async function request<T>(send: (core: Core, done: Callback<T>) => void): Promise<T> {
    const { core, loop } = await started;
    return loop.request((done) => send(core, done));
  }
  const asText = (scene: string | object) =>
    typeof scene === "string" || scene instanceof URL ? String(scene) : JSON.stringify(scene);
  return {
    ready: started.then(() => undefined),
    load: (scene) => request((core, done) => core.load(asText(scene), done)),
    set: (key, value) => request((core, done) => core.set(String(key), String(value), done)),
    play: () => request((core, done) => core.setPlaying(true, done)),
    pause: () => request((core, done) => core.setPlaying(false, done)),
    step: (steps = 1) => request((core, done) => core.step(checkStepCount(steps), done)),
    runUntil: (time) => request((core, done) => core.runUntil(checkTime(time), done)),
    stepStage: () => request((core, done) => core.stepStage(done)),
    field: (name) => request((core, done) => core.field(String(name), done)),
    setField: (name, data) => request((core, done) => core.setField(String(name), Float32Array.from(data), done)),
    status: async () => JSON.parse(await request<string>((core, done) => core.status(done))),
    plots: async (measures = []) =>
      JSON.parse(await request<string>((core, done) => core.plots(measures.map(String), done))),
    history: async () => JSON.parse(await request<string>((core, done) => core.history(done))),
    controls: async () => placesOfControls((await started).core),
  };
}
