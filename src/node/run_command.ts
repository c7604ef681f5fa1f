import { Presets, SingleBar } from "cli-progress";
import { InputError, type Overrides, open, type Simulation } from "./api.js";
import { prepareFolder, type RunStatus, writeRun, writeStages } from "./output_folder.js";

export interface Duration {
  steps?: number;
  time?: number;
}

export interface RunOptions extends Duration {
  threads?: string;
  out?: string;
  json?: boolean;
  stages?: boolean;
}

const QUIET_MILLISECONDS = 1500;

export function checkDuration({ steps, time }: Duration): void {
  if (steps === undefined && time === undefined) throw new InputError("Give either --steps N or --time T.");
}

/** For a time, the first step at or past it; rounding in time / dt must not add one. */
export function stepsIn({ steps, time = 0 }: Duration, simulation: Simulation): number {
  return steps ?? Math.ceil((time / simulation.dt) * (1 - 1e-9));
}

/** Calls `afterStep` each step, and shows a bar once the run has proved long. */
export function runWithProgress(simulation: Simulation, steps: number, afterStep = () => {}): void {
  const format = "{bar} {percentage}%  step {value} of {total}, {eta_formatted} left";
  const bar = new SingleBar({ format, noTTYOutput: true, linewrap: true }, Presets.shades_classic);
  const start = performance.now();
  try {
    for (let step = 1; step <= steps; step++) {
      simulation.step();
      afterStep();
      if (bar.isActive) bar.update(step);
      else if (performance.now() - start > QUIET_MILLISECONDS) bar.start(steps, step);
    }
  } finally {
    bar.stop();
  }
}

function summary(status: RunStatus): string {
  const round = (value: number) => String(Number(value.toPrecision(6)));
  const lines = [
    ["link", status.link],
    ["grid", `${status.grid.join(" x ")} (${status.engine})`],
    ["steps", `${status.steps}, to time ${round(status.time)}`],
    ["hash", status.hash],
    ["speed", `${status.ms_per_step.toFixed(2)} ms a step on ${status.threads} thread${status.threads > 1 ? "s" : ""}`],
    ...Object.entries(status.measures).map(([name, value]) => [name, round(value)]),
  ];
  const width = 2 + Math.max(...lines.map(([name = ""]) => name.length));
  return lines.map(([name = "", value]) => name.padEnd(width) + value).join("\n");
}

export async function run(scene: string, overrides: Overrides, options: RunOptions): Promise<void> {
  const { out, threads } = options;
  checkDuration(options);
  if (options.stages && out === undefined) throw new InputError("--stages needs --out DIR to write them in.");
  const simulation = await open(scene, threads === undefined ? overrides : { ...overrides, threads });
  try {
    if (out !== undefined) await prepareFolder(out);

    const rows: object[] = [];
    const steps = stepsIn(options, simulation);
    if (options.stages && steps === 0) throw new InputError("--stages writes the last step, so it needs at least one.");
    runWithProgress(simulation, options.stages ? steps - 1 : steps, () => {
      if (out !== undefined) rows.push(simulation.measures());
    });
    if (options.stages && out !== undefined) {
      await writeStages(out, simulation);
      rows.push(simulation.measures());
    }
    // Nothing has been changed on the way, so there is only the one link to tell of.
    const { short_link: _short, reruns: _reruns, ...status } = simulation.status();
    if (status.notice) console.error(`eddy: ${status.notice}`);
    if (out !== undefined) await writeRun(out, simulation, status, rows);
    console.log(options.json ? JSON.stringify(status) : summary(status));
  } finally {
    simulation.close();
  }
}
