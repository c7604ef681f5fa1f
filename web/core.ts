// Picks a build of the app, downloads it, and describes what bridge.cpp exports.
import type { Field, Outcome } from "../src/node/contract.js";

export type Callback<T = void> = (outcome: Outcome<T>) => void;

/** In CSS pixels, from the canvas's top left corner. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Page {
  showScene(link: string, title: string): void;
  showNotice(message: string): void;
}

export interface Core {
  start(threads: number, page: Page): Outcome;
  runFrame(seconds: number): boolean;
  poll(): void;
  loseContext(): void;
  restoreContext(): void;
  noteShift(isHeld: boolean): void;
  load(source: string, done: Callback): void;
  set(key: string, value: string, done: Callback): void;
  setPlaying(plays: boolean, done: Callback): void;
  step(steps: number, done: Callback): void;
  runUntil(time: number, done: Callback): void;
  stepStage(done: Callback<string>): void;
  field(name: string, done: Callback<Field>): void;
  setField(name: string, data: Float32Array, done: Callback): void;
  status(done: Callback<string>): void;
  plots(extra: string[], done: Callback<string>): void;
  history(done: Callback<string>): void;
  moment(): string;
  aspect(): number;
  setting(key: string): string;
  controls(): Record<string, Rect>;
}

/** Filled in by the bundler: a compressed response does not say how long it will be. */
declare const WASM_BYTES: Record<string, number>;

const MOST_THREADS = 8;

/** Zero where the browser allows none. A big machine keeps a core for drawing. */
export function simulationThreads(): number {
  const cores = navigator.hardwareConcurrency || 2;
  return crossOriginIsolated ? Math.min(cores > 2 ? cores - 1 : cores, MOST_THREADS) : 0;
}

async function download(name: string, onProgress: (fraction: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(new URL(`${name}.wasm`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`Could not download ${name}.wasm (${response.status}).`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(received / (WASM_BYTES[name] ?? received));
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

export async function loadCore(
  canvas: HTMLCanvasElement,
  threads: number,
  onProgress: (fraction: number) => void,
): Promise<Core> {
  const name = threads > 0 ? "eddy-threads" : "eddy-single";
  const [wasmBinary, factory]: [ArrayBuffer, { default(options: object): Promise<Core> }] = await Promise.all([
    download(name, onProgress),
    import(new URL(`${name}.js`, import.meta.url).href),
  ]);
  if (!globalThis.WebAssembly?.validate(wasmBinary)) {
    throw new Error("Eddy needs WebAssembly with SIMD: Chrome 95, Firefox 100, Safari 16.4 or newer.");
  }
  return factory.default({ canvas, wasmBinary, workers: threads });
}
