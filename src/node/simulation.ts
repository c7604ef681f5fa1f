import {
  type CheckReport,
  type CheckRequest,
  checkStepCount,
  type Field,
  InputError,
  type Picture,
  type Plot,
  RunError,
  type Status,
  unwrap,
  type Value,
} from "../bridge/contract.js";
import type { Core, CoreSimulation } from "./core.js";

/** One run of one scene. Its methods return when their work is done. */
export class Simulation {
  #running: { core: Core; session: CoreSimulation } | undefined;

  /** Use `open`. */
  constructor(core: Core, session: CoreSimulation) {
    this.#running = { core, session };
  }

  get #session(): CoreSimulation {
    if (!this.#running) throw new RunError("This simulation is closed.");
    return this.#running.session;
  }

  /** The simulated time in a step. */
  get dt(): number {
    return this.#session.dt();
  }

  /** The width of a cell. */
  get dx(): number {
    return this.#session.dx();
  }

  step(steps = 1): void {
    unwrap(this.#session.step(checkStepCount(steps)));
  }

  /** Takes one step, and calls `visit` before and after each stage. Of a step that is split, it visits the last part. */
  stepByStages(visit: (stage: string, side: "in" | "out", dt: number) => void): void {
    const stages = this.#session.stageNames();
    const dt = this.dt / unwrap(this.#session.advanceToLast(stages[0] ?? ""));
    for (const stage of stages) {
      visit(stage, "in", dt);
      unwrap(this.#session.stepStage());
      visit(stage, "out", dt);
    }
  }

  /** Compares another solver's output for a stage with Eddy's. It runs the scene afresh, and leaves this run as it is. */
  check(request: CheckRequest): CheckReport {
    return unwrap(this.#session.check(request));
  }

  /** A key such as `resolution` restarts the run; most take effect from the next step. */
  set(key: string, value: Value): void {
    unwrap(this.#session.set(String(key), String(value)));
  }

  /** The fields that make up the state. */
  fieldNames(): string[] {
    return this.#session.fieldNames();
  }

  /** A copy of one of `fieldNames()`, or of `speed`, `vorticity` or `divergence`. */
  field(name: string): Field {
    return unwrap(this.#session.field(String(name)));
  }

  /** Replaces one of `fieldNames()`. Faces on a wall or an inflow keep their boundary values. */
  setField(name: string, data: ArrayLike<number> | Field): void {
    const values = typeof data === "object" && data !== null && "data" in data ? data.data : data;
    if (!Array.isArray(values) && !ArrayBuffer.isView(values))
      throw new InputError("A field must be an array of numbers.");
    unwrap(this.#session.setField(String(name), Float32Array.from(values as ArrayLike<number>)));
  }

  status(): Status {
    return JSON.parse(unwrap(this.#session.status()));
  }

  /** `step`, `time` and the measures, without the cost of the hash in `status`. */
  measures(): Record<string, number> {
    return JSON.parse(this.#session.measures());
  }

  /** The scene's plots, with their published values. Of a history they hold only the present moment. */
  plots(): Plot[] {
    return JSON.parse(unwrap(this.#session.plots()));
  }

  /** The viewed field in colour. */
  picture(): Picture {
    return unwrap(this.#session.picture());
  }

  /** The text of a scene file that holds every change made so far. */
  sceneFile(): string {
    return this.#session.sceneFile();
  }

  /** Stops the threads and frees the memory. */
  close(): void {
    this.#running?.core.PThread.terminateAllThreads();
    this.#running = undefined;
  }
}
