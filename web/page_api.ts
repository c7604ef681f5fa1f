import type { ExportOptions, Field, Plot, Rect, Status, Value, VideoOptions } from "../src/bridge/contract.js";

export const STRIDES = ["step", "stage", "iteration"] as const;
export type Stride = (typeof STRIDES)[number];

export interface Watching {
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** `window.eddy`. Calls take effect in the order in which they are made. */
export interface PageApi {
  ready: Promise<void>;
  /** Takes a preset's name, a link, or a scene as an object or as JSON text. */
  load(scene: string | object): Promise<void>;
  set(key: string, value: Value): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  reset(): Promise<void>;
  /** Pauses, then takes exactly this many steps. */
  step(steps?: number): Promise<void>;
  /** Goes at full speed, on or back, to the first step that reaches this time. `pause` ends it. */
  runUntil(time: number): Promise<void>;
  /** Pauses, runs the next stage of a step, and gives its name. */
  stepStage(): Promise<string>;
  forward(stride?: Stride): Promise<void>;
  back(stride?: Stride): Promise<void>;
  /** A `pane` is counted from 1. Without one, a reading is of the pane that the `pane` key chooses. */
  field(name: string, pane?: number): Promise<Field>;
  setField(name: string, data: ArrayLike<number>): Promise<void>;
  status(pane?: number): Promise<Status>;
  /** `step`, `time` and the measures of the frame on show. It never waits for a step. */
  measures(pane?: number): Promise<Record<string, number | null>>;
  /** The scene's plots so far, then the history of each of `measures`. */
  plots(measures?: string[]): Promise<Plot[]>;
  /** The measures so far. A run on the GPU keeps none. */
  history(pane?: number): Promise<{ columns: string[]; rows: (number | null)[][] }>;
  /** A PNG of the present moment. */
  picture(options?: ExportOptions): Promise<Blob>;
  /** The run from its start. Where the browser cannot encode the format, the blob is a zip of PNGs. */
  video(options?: VideoOptions & Watching): Promise<Blob>;
  /** Where each control now in view is drawn, by name. */
  controls(): Promise<Record<string, Rect>>;
  /** The bytes now in use on the WebAssembly heap. */
  memory(): Promise<number>;
}
