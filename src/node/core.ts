// Loads the WebAssembly core, and describes what bindings.cpp exports.
import type { CheckReport, CheckRequest, Field, Outcome, Picture } from "../bridge/contract.js";

export type Pairs = [key: string, value: string][];

export interface CoreSimulation {
  load(source: string, overrides: Pairs): Outcome;
  set(key: string, value: string): Outcome;
  step(steps: number): Outcome;
  advanceToLast(stage: string): Outcome<number>;
  stepStage(): Outcome;
  stageNames(): string[];
  check(request: CheckRequest): Outcome<CheckReport>;
  field(name: string): Outcome<Field>;
  setField(name: string, data: ArrayLike<number>): Outcome;
  status(): Outcome<string>;
  picture(): Outcome<Picture>;
  measures(): string;
  plots(): Outcome<string>;
  fieldNames(): string[];
  sceneFile(): string;
  dt(): number;
  dx(): number;
}

export interface Core {
  Simulation: new (threads: number) => CoreSimulation;
  presets(): string;
  readNpy(bytes: Uint8Array): Outcome<Field>;
  link(source: string, overrides: Pairs): Outcome<string>;
  parameters(source: string, overrides: Pairs): Outcome<string>;
  PThread: { terminateAllThreads(): void };
}

/** A fresh instance, with its workers already started, since a running step cannot wait for one. */
export async function loadCore(threads = 1): Promise<Core> {
  const factory: { default(options: object): Promise<Core> } = await import(
    new URL("./eddy-core.js", import.meta.url).href
  );
  return factory.default({ workers: threads - 1 });
}
