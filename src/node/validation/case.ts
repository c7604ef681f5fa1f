// What the validation cases are made of.

import type { Plot, Point } from "../../bridge/contract.js";
import { type Overrides, open, type SceneSource, type Simulation } from "../api.js";
import { stepsLeft } from "../driver.js";

export interface Finding {
  what: string;
  grid: string;
  measured: number;
  /** If given, the limit is on the relative error. Otherwise it is on the measured value itself. */
  reference?: number;
  atMost?: number;
  atLeast?: number;
  /** Of the error, between this grid and the one before. */
  order?: number;
}

export interface Case {
  title: string;
  /** A paragraph of Markdown. */
  method: string;
  /** A quick run uses coarse grids, and limits to suit them. */
  run(isQuick: boolean): Promise<{ findings: Finding[]; plots: Plot[] }>;
}

export const errorOf = ({ measured, reference }: Finding) =>
  reference === undefined ? measured : measured / reference - 1;

export function holds(finding: Finding): boolean {
  return (
    Math.abs(errorOf(finding)) <= (finding.atMost ?? Infinity) && finding.measured >= (finding.atLeast ?? -Infinity)
  );
}

/** One run of a scene, which remembers its measures. */
export class Trial {
  readonly #rows: Record<string, number>[] = [];

  private constructor(readonly simulation: Simulation) {
    this.#rows.push(simulation.measures());
  }

  /** Runs to a time, measuring this many times on the way, then calls `read` and closes the run. */
  static async of<T>(
    scene: SceneSource,
    overrides: Overrides,
    time: number,
    samples: number,
    read: (trial: Trial) => T,
  ): Promise<T> {
    const trial = new Trial(await open(scene, overrides));
    try {
      const steps = stepsLeft({ time }, trial.simulation);
      const stride = Math.max(1, Math.floor(steps / samples));
      for (let done = 0; done < steps; done += stride) {
        trial.simulation.step(Math.min(stride, steps - done));
        trial.#rows.push(trial.simulation.measures());
      }
      return read(trial);
    } finally {
      trial.simulation.close();
    }
  }

  get grid(): string {
    return this.simulation.status().grid.join(" × ");
  }

  last(name: string): number {
    return this.#rows.at(-1)?.[name] ?? Number.NaN;
  }

  history(name: string, from = 0): Point[] {
    return this.#rows.map((row): Point => [row.time ?? 0, row[name] ?? Number.NaN]).filter(([time]) => time >= from);
  }

  /** The furthest that a measure strays from its value at the start, as a share of that. */
  drift(name: string, from = 0): number {
    const first = this.#rows[0]?.[name] ?? Number.NaN;
    return largest(this.history(name, from).map(([, value]) => Math.abs(value / first - 1)));
  }
}

export const largest = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

/** The y at which x first reaches a value. */
export function interpolate(points: Point[], x: number): number {
  const found = points.findIndex(([along]) => along >= x);
  const after = found < 0 ? points.length - 1 : Math.max(found, 1);
  const [[x0, y0] = [0, 0], [x1, y1] = [0, 0]] = points.slice(after - 1);
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** Gives each finding the order that it shows against the last one of the same thing, on a grid half as fine. */
export function withOrders(findings: Finding[]): Finding[] {
  return findings.map((finding, k) => {
    const coarser = findings.slice(0, k).findLast(({ what }) => what === finding.what);
    return coarser ? { ...finding, order: Math.log2(Math.abs(errorOf(coarser) / errorOf(finding))) } : finding;
  });
}
