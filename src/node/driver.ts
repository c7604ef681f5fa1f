// Takes a run to its end in a way that can be watched and stopped.
import { setImmediate } from "node:timers/promises";
import { Presets, SingleBar } from "cli-progress";
import { InputError, type Simulation } from "./api.js";

export interface Duration {
  steps?: number;
  time?: number;
}

export interface Driving {
  afterStep?(): void | Promise<void>;
  /** The run then stands at a whole step, and the reason is thrown. */
  stop?: AbortSignal;
  /** Leaves the last step for the caller to take. */
  stopsShort?: boolean;
  isQuiet?: boolean;
}

const QUIET_MILLISECONDS = 1500;
/** Signals are heard this often. A step that takes longer is kept, so that it can be given up. */
const SLICE_MILLISECONDS = 100;

export const NO_DURATION = "Give either --steps N or --time T.";

/** For a time, up to the first step at or past it; rounding must not add one. With neither, as the link's `at_step` says. */
export function stepsLeft({ steps, time }: Duration, simulation: Simulation): number {
  const clock = simulation.clock();
  if (steps !== undefined) return steps - clock.step;
  if (time !== undefined) return Math.max(Math.ceil((time * (1 - 1e-9) - clock.time) / simulation.dt), 0);
  if (simulation.namedStep === undefined) throw new InputError(NO_DURATION);
  return simulation.namedStep - clock.leadingStep;
}

export async function drive(simulation: Simulation, duration: Duration, driving: Driving = {}): Promise<void> {
  const { afterStep, stop, stopsShort, isQuiet } = driving;
  const isNamed = duration.steps === undefined && duration.time === undefined;
  const format = "{bar} {percentage}%  step {value} of {total}, {eta_formatted} left";
  const bar = new SingleBar({ format, noTTYOutput: true, linewrap: true, gracefulExit: false }, Presets.shades_classic);
  const start = performance.now();
  let listened = start;
  let wasSlow = false;
  async function listen() {
    await setImmediate();
    listened = performance.now();
    return stop?.aborted;
  }
  try {
    for (let taken = 0; stepsLeft(duration, simulation) > (stopsShort ? 1 : 0); ) {
      if (wasSlow && stop) simulation.keepThisStep();
      const isKept: boolean = wasSlow || taken === 0;
      for (wasSlow = false; !simulation.stepFor(SLICE_MILLISECONDS, isNamed); wasSlow = true) {
        if (!((await listen()) && isKept)) continue;
        simulation.backToWholeStep();
        stop?.throwIfAborted();
      }
      await afterStep?.();
      if (performance.now() - listened > SLICE_MILLISECONDS) await listen();
      stop?.throwIfAborted();
      taken++;
      if (bar.isActive) bar.update(taken);
      else if (!isQuiet && performance.now() - start > QUIET_MILLISECONDS)
        bar.start(taken + stepsLeft(duration, simulation), taken);
    }
    if (isNamed && !stopsShort) simulation.goToNamedMoment();
  } finally {
    bar.stop();
  }
}
