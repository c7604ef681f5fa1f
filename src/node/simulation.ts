import {
  type CheckReport,
  type CheckRequest,
  checkStepCount,
  type Field,
  InputError,
  type Layout,
  type Picture,
  type Plot,
  type RunClock,
  RunError,
  type Status,
  type Value,
} from "../bridge/contract.js";
import type { Core } from "./core.js";

/** One run of one scene. Its methods return when their work is done. */
export class Simulation {
  #running: Core | undefined;

  /** Use `open`. */
  constructor(core: Core) {
    this.#running = core;
  }

  get #core(): Core {
    if (!this.#running) throw new RunError("This simulation is closed.");
    return this.#running;
  }

  /** The simulated time in a step. */
  get dt(): number {
    return this.#core.dt();
  }

  /** The width of a cell. */
  get dx(): number {
    return this.#core.dx();
  }

  step(steps = 1): void {
    this.#core.step(checkStepCount(steps));
  }

  /**
   * Works on the present step for about this long at most, so that a long one can be interrupted, and gives whether it
   * is done. With panes, the step is the chosen one's unless `isOfLeader`.
   */
  stepFor(milliseconds: number, isOfLeader = false): boolean {
    return this.#core.stepFor(Number(milliseconds), isOfLeader);
  }

  /** Gives up a step that `stepFor` has begun. That replays a few steps, unless this one was kept. */
  backToWholeStep(): void {
    this.#core.backToWholeStep();
  }

  keepThisStep(): void {
    this.#core.keepThisStep();
  }

  clock(): RunClock {
    return this.#core.clock();
  }

  /** The `at_step` of a scene that names a moment. */
  get namedStep(): number | undefined {
    return this.#core.namedStep();
  }

  goToNamedMoment(): void {
    this.#core.goToNamedMoment();
  }

  /** How many are being run. A method's `pane` counts them from 1; without it, the `pane` key chooses. */
  get paneCount(): number {
    return this.#core.paneCount();
  }

  layout(pane?: number): Layout {
    return this.#core.layout(pane);
  }

  /** Takes one step, and calls `visit` before and after each stage. Of a step that is split, it visits the last part. */
  stepByStages(visit: (stage: string, side: "in" | "out", dt: number) => void): void {
    const stages = this.#core.stageNames();
    const dt = this.dt / this.#core.advanceToLast(stages[0] ?? "");
    for (const stage of stages) {
      visit(stage, "in", dt);
      this.#core.stepStage();
      visit(stage, "out", dt);
    }
  }

  /** Compares another solver's output for a stage with Eddy's. It runs the scene afresh, and leaves this run as it is. */
  check(request: CheckRequest): CheckReport {
    return this.#core.check(request);
  }

  /** A key such as `resolution` restarts the run; most take effect from the next step. */
  set(key: string, value: Value): void {
    this.#core.set(String(key), String(value));
  }

  /** The fields that make up the state. */
  fieldNames(pane?: number): string[] {
    return this.#core.fieldNames(pane);
  }

  /** Those, and what else is needed to write a stage. */
  stageFieldNames(): string[] {
    return this.#core.stageFieldNames();
  }

  /** A copy of one of `fieldNames()`, or of `speed`, `vorticity` or `divergence`. */
  field(name: string): Field {
    return this.fieldOfPane(name);
  }

  /** `field` takes no pane, since `names.map(simulation.field, simulation)` would give it each index as one. */
  fieldOfPane(name: string, pane?: number): Field {
    return this.#core.field(String(name), pane);
  }

  /** Replaces one of `fieldNames()`. Faces on a wall or an inflow keep their boundary values. */
  setField(name: string, data: ArrayLike<number> | Field): void {
    const values = typeof data === "object" && data !== null && "data" in data ? data.data : data;
    if (!Array.isArray(values) && !ArrayBuffer.isView(values))
      throw new InputError("A field must be an array of numbers.");
    this.#core.setField(String(name), Float32Array.from(values as ArrayLike<number>));
  }

  status(pane?: number): Status {
    return this.#core.status(pane);
  }

  /** `step`, `time` and the measures, without the cost of the hash in `status`. */
  measures(pane?: number): Record<string, number> {
    return this.#core.measures(pane);
  }

  /** The scene's plots, with their published values. Of a history they hold only the present moment. */
  plots(): Plot[] {
    return this.#core.plots();
  }

  /** The viewed field in colour. */
  picture(pane?: number): Picture {
    return this.#core.picture(pane);
  }

  /** The text of a scene file that holds every change made so far. */
  sceneFile(): string {
    return this.#core.sceneFile();
  }

  /** Stops the threads and frees the memory. */
  close(): void {
    this.#running?.stopThreads();
    this.#running = undefined;
  }
}
