// What src/app/bridge_*.cpp export. Reports are JSON text.
import type { CheckReport, CheckRequest, Field, Outcome, Point } from "../src/bridge/contract.js";

export type Callback<T = void> = (outcome: Outcome<T>) => void;

/** In CSS pixels. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Page {
  showScene(link: string, title: string): void;
  showNotice(message: string): void;
  askForValue(key: string): void;
}

export interface Legend {
  label: string;
  unit: string;
  low: number;
  high: number;
  /** Evenly spaced, as 0xRRGGBB. */
  colors: number[];
}

export interface Capture {
  /** RGBA, bottom row first. */
  pixels: Uint8Array<ArrayBuffer>;
  panes: { label: string; place: Rect; legend?: Legend }[];
}

export interface Reshaping {
  shift: Point;
  /** In degrees, anticlockwise. */
  turn: number;
  stretch: Point;
}

export interface Core {
  start(threads: number, page: Page): Outcome;
  runFrame(seconds: number): boolean;
  poll(): void;
  loseContext(): void;
  restoreContext(): void;
  noteShift(isHeld: boolean): void;
  /** From the canvas's top left corner. */
  controls(): Record<string, Rect>;
  heapBytes(): number;
  capture(width: number, height: number, pixelRatio: number): Outcome<Capture>;

  load(source: string, loaded: Callback, arrived: Callback): void;
  set(key: string, value: string, done: Callback): void;
  edit(document: string): Outcome;
  reshape(document: string, item: number, change: Reshaping): Outcome<string>;
  outlines(): string;
  beginGesture(): void;
  undo(back: boolean): void;
  canUndo(back: boolean): boolean;
  scene(): string;
  presets(): string;

  setPlaying(plays: boolean, done: Callback): void;
  isPlaying(): boolean;
  /** Stops play, but not a seek. */
  holdStill(): void;
  reset(done: Callback): void;
  step(steps: number, done: Callback): void;
  stride(kind: number, goesBack: boolean, done: Callback): void;
  stepStage(done: Callback<string>): void;
  seek(step: number, stage: number, done: Callback): void;
  runUntil(time: number, done: Callback): void;
  field(name: string, done: Callback<Field>): void;
  fieldNames(done: Callback<string[]>): void;
  setField(name: string, data: Float32Array, done: Callback): void;
  status(done: Callback<string>): void;
  plots(extra: string[], done: Callback<string>): void;
  history(done: Callback<string>): void;
  race(done: Callback<string>): void;
  check(request: CheckRequest, done: Callback<CheckReport>): void;
  readNpy(bytes: Uint8Array): Outcome<Field>;
  moment(): string;
}

/** A build of the app, ready to start. */
export interface Program {
  create(options: object): Promise<Core>;
  wasmBinary: ArrayBuffer | Uint8Array<ArrayBuffer>;
  /** Zero if the simulation must share the page's thread. */
  threads: number;
}
