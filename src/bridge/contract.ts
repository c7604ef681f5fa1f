// The types and errors that the Node API and the page's `window.eddy` share.

/** A parameter's value: a number, a switch, or a word such as "maccormack". */
export type Value = number | boolean | string;

/** An array in C order, indexed `[j, i]` with row 0 at the bottom, in the scene's units. */
export interface Field {
  shape: number[];
  data: Float32Array;
}

export interface Status {
  /** The preset that the scene started from, or "custom". */
  scene: string;
  link: string;
  engine: string;
  /** Cells across, then cells up. */
  grid: number[];
  steps: number;
  time: number;
  /** A fingerprint of the state's exact bits. */
  hash: string;
  threads: number;
  ms_per_step: number;
  measures: Record<string, number>;
  /** For an engine that has a choice: where it really runs. */
  backend?: "cpu" | "gpu";
  /** Something about the run that the user should know. */
  notice?: string;
}

export type Point = [x: number, y: number];

export interface Series {
  label: string;
  points: Point[];
  /** What was computed is a line; what was published is dots or a dashed line. */
  style: "line" | "dots" | "dashed";
}

export interface Plot {
  title: string;
  /** The axes' names, with their units. */
  x: string;
  y: string;
  series: Series[];
  logarithmic?: "y" | "both";
}

/** A scene, key or value was wrong. Whatever was running is unchanged. */
export class InputError extends Error {
  override name = "InputError";
}

/** The input was valid, but the run cannot go on. */
export class RunError extends Error {
  override name = "RunError";
}

/** What a call into WebAssembly gives. */
export type Outcome<T = void> = { value: T } | { error: string; isBadInput: boolean };

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("error" in outcome) throw new (outcome.isBadInput ? InputError : RunError)(outcome.error);
  return outcome.value;
}

export function checkStepCount(steps: number): number {
  if (Number.isSafeInteger(steps) && steps >= 0) return steps;
  throw new InputError(`The number of steps is ${String(steps)}, but it must be a whole number, 0 or more.`);
}

/** RGB bytes, top row first. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

export type NamedFields = [name: string, field: Field][];

export interface CheckRequest {
  stage: string;
  /** The step that the input comes from, counted from 1. */
  step: number;
  input: NamedFields;
  output: NamedFields;
  /** The error allowed, as a share of the largest change that the stage makes. */
  tolerance?: number;
}

export interface FieldVerdict {
  name: string;
  pass: boolean;
  /** What explains the error; empty if nothing known does. */
  cause: string;
  /** Absent for an array of the wrong shape, or with a NaN in it. */
  errors?: {
    l1: number;
    l2: number;
    max: number;
    allowed: number;
    /** The error at either end of the picture's colours. */
    range: number;
    worst: { i: number; j: number; yours: number; eddy: number };
  };
  picture?: Picture;
}

export interface CheckReport {
  stage: string;
  pass: boolean;
  fields: FieldVerdict[];
  notes: string[];
}

/** For a picture or a video. */
export interface ExportOptions {
  width?: number;
  height?: number;
  legend?: boolean;
  clock?: boolean;
}

export interface VideoOptions extends ExportOptions {
  seconds?: number;
  fps?: number;
  format?: "mp4" | "webm" | "zip";
}
