// The types and errors that the Node API and the page's `window.eddy` share.
import type { CheckRequest, Outcome, Series } from "./generated.js";

export type * from "./generated.js";

/** A parameter's value: a number, a switch, or a word such as "maccormack". */
export type Value = number | boolean | string;
export type Point = Series["points"][number];
export type NamedFields = CheckRequest["input"];

/** A scene, key or value was wrong. Whatever was running is unchanged. */
export class InputError extends Error {
  override name = "InputError";
}

/** The input was valid, but the run cannot go on. */
export class RunError extends Error {
  override name = "RunError";
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("error" in outcome) throw new (outcome.isBadInput ? InputError : RunError)(outcome.error);
  return outcome.value;
}

/** A WebAssembly instance, as exports.cpp binds it. */
export interface Instance {
  exposeAll(): { functions: object };
  call(index: number, parameters: unknown[]): Outcome<unknown>;
}

/** The functions that an instance exports. Each throws an InputError or a RunError if it fails. */
export function connect<Core>(instance: Instance): Core {
  const functions = Object.keys(instance.exposeAll().functions).map((signature, index) => [
    signature.replace(/\(.*/, ""),
    (...parameters: unknown[]) => unwrap(instance.call(index, parameters)),
  ]);
  return Object.fromEntries(functions);
}

export function checkStepCount(steps: number): number {
  if (Number.isSafeInteger(steps) && steps >= 0) return steps;
  throw new InputError(`The number of steps is ${String(steps)}, but it must be a whole number, 0 or more.`);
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
