// Carries out the calls of `window.eddy`.
import { type Callback, checkStepCount, InputError, type PageCore, type Rect } from "../src/bridge/contract.js";
import { canvas } from "./elements.js";
import type { Lab } from "./lab.js";
import { type PageApi, STRIDES, type Stride } from "./page_api.js";

function checkTime(time: number): number {
  if (Number.isFinite(time) && time >= 0) return time;
  throw new InputError(`The time is ${String(time)}, but it must be a number, 0 or more.`);
}

function checkStride(stride: Stride): number {
  if (STRIDES.includes(stride)) return STRIDES.indexOf(stride);
  throw new InputError(`The stride is ${String(stride)}, but it must be ${STRIDES.join(", ")}.`);
}

function checkPane(pane?: number): number | undefined {
  if (pane === undefined || Number.isInteger(pane)) return pane;
  throw new InputError(`The pane is ${String(pane)}, but it must be a whole number, counted from 1.`);
}

function measuresOf({ moment: { panes, chosen } }: Lab, pane = chosen + 1): Record<string, number | null> {
  const readings = panes[pane - 1];
  if (!readings)
    throw new InputError(`There is no such pane: they are counted from 1, and this scene has ${panes.length}.`);
  const { step, time, measures } = readings;
  return { step, time, ...Object.fromEntries(measures.map(({ name, value }) => [name, value])) };
}

function placesOfControls(core: PageCore): Record<string, Rect> {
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

export function createPageApi(started: Promise<Lab>): PageApi {
  const withLab = <T>(use: (lab: Lab) => T | Promise<T>) => started.then(use);
  const request = <T>(send: (core: PageCore, done: Callback<T>) => void) =>
    withLab(({ core, loop }) => loop.request<T>((done) => send(core, done)));
  const edit = <T>(change: (lab: Lab) => Promise<T>) =>
    withLab((lab) => {
      lab.core.beginGesture();
      return change(lab);
    });
  const asText = (scene: string | object) =>
    typeof scene === "string" || scene instanceof URL ? String(scene) : JSON.stringify(scene);
  return {
    ready: started.then(async (lab) => void (await lab.arrival)),
    load: (scene) => edit(async (lab) => void (await Promise.all([lab.load(asText(scene)), lab.arrival]))),
    set: (key, value) => edit(({ core, loop }) => loop.request((done) => core.set(String(key), String(value), done))),
    play: () => request((core, done) => core.setPlaying(true, done)),
    pause: () => request((core, done) => core.setPlaying(false, done)),
    reset: () => request((core, done) => core.reset(done)),
    step: (steps = 1) => request((core, done) => core.step(checkStepCount(steps), done)),
    runUntil: (time) => request((core, done) => core.runUntil(checkTime(time), done)),
    stepStage: () => request((core, done) => core.stepStage(done)),
    forward: (stride = "step") => request((core, done) => core.stride(checkStride(stride), false, done)),
    back: (stride = "step") => request((core, done) => core.stride(checkStride(stride), true, done)),
    field: (name, pane) => request((core, done) => core.field(String(name), checkPane(pane), done)),
    setField: (name, data) => request((core, done) => core.setField(String(name), Float32Array.from(data), done)),
    status: (pane) => request((core, done) => core.status(checkPane(pane), done)),
    measures: (pane) => withLab((lab) => measuresOf(lab, checkPane(pane))),
    plots: (measures = []) => request((core, done) => core.plots(measures.map(String), done)),
    history: (pane) => request((core, done) => core.history(checkPane(pane), done)),
    picture: (options = {}) =>
      withLab(async (lab) => (await import("./export/picture.js")).exportPicture(lab, options)),
    video: (options = {}) => withLab(async (lab) => (await import("./export/video.js")).exportVideo(lab, options)),
    controls: () => started.then(({ core }) => placesOfControls(core)),
    memory: () => started.then(({ core }) => core.heapBytes()),
  };
}
