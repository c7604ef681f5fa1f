// Viscous liquids, against theory.
import type { Point } from "../../bridge/contract.js";
import { type Case, type Finding, Trial } from "./case.js";

/** Of the least-squares line through some points. */
function slopeOf(points: Point[]): number {
  const meanOf = (value: (point: Point) => number) =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const middle = meanOf(([x]) => x);
  return meanOf(([x, y]) => (x - middle) * y) / meanOf(([x]) => (x - middle) ** 2);
}

// Huppert 1982, J. Fluid Mech. 121, 43-58: front = c (g A^3 t / (3 viscosity))^(1/5).
const HUPPERT = 1.41124;
const SPREADING = {
  domain: { width: 3, height: 0.5, bottom: "no-slip" },
  parameters: { dt: "16 * dx", viscosity: 0.2, advection: "apic" },
  items: [{ role: "liquid", shape: "box", x: 0.5, y: 0.2, width: 1, height: 0.4 }],
};

export const spreading: Case = {
  title: "Viscous spreading",
  method:
    "A block of 1 × 0.4 with a viscosity of 0.2 slumps on a no-slip floor. Its front is set against the similarity solution of Huppert (1982), with no shift in time.",
  async run(isQuick) {
    const exact = (time: number) => HUPPERT * ((0.4 ** 3 * time) / (3 * 0.2)) ** 0.2;
    const findings: Finding[] = [];
    let points: Point[] = [];
    for (const resolution of isQuick ? [20] : [24, 48]) {
      await Trial.of(SPREADING, { resolution }, 200, 40, (trial) => {
        const [what, reference] = ["The front at t = 200", exact(trial.last("time"))];
        findings.push({ what, grid: trial.grid, measured: trial.last("front"), reference, atMost: 0.02 });
        points = trial.history("front", 1);
      });
    }
    const theory = points.map(([time]): Point => [time, exact(time)]);
    return {
      findings,
      plots: [
        {
          title: "The front",
          x: "t",
          y: "distance",
          series: [
            { label: "Eddy", style: "line", points },
            { label: "Huppert 1982", style: "dashed", points: theory },
          ],
        },
      ],
    };
  },
};

const WAVE = {
  domain: { height: 1.25 },
  parameters: { dt: "0.5 * dx" },
  initial: { liquid: "1.1 + 0.01 * cos(pi * x) - y" },
};

export const waveDecay: Case = {
  title: "A decaying wave",
  method:
    "A small standing wave with k = π in deep water, between free-slip walls. Its amplitude decays at the rate 2νk² (Lamb 1932), here taken over five periods.",
  async run(isQuick) {
    const findings: Finding[] = [];
    const [k, period] = [Math.PI, 2 * Math.sqrt(Math.PI)];
    for (const [advection, viscosity] of [
      ["apic", 0.0003],
      ["apic", 0.001],
      ["flip", 0.001],
    ].slice(0, isQuick ? 1 : 3) as [string, number][]) {
      await Trial.of(WAVE, { advection, viscosity, resolution: isQuick ? 50 : 80 }, 5 * period, Infinity, (trial) => {
        const energy = trial.history("kinetic_energy");
        const peaks = Array.from({ length: 10 }, (_, half) =>
          energy.filter(([time]) => Math.floor((2 * time) / period) === half).reduce((a, b) => (b[1] > a[1] ? b : a)),
        );
        findings.push({
          what: `Rate of decay: \`${advection}\`, ν = ${viscosity}`,
          grid: trial.grid,
          measured: -slopeOf(peaks.map(([time, peak]) => [time, Math.log(peak) / 2])),
          reference: 2 * viscosity * k * k,
          atMost: 0.1,
        });
      });
    }
    return { findings, plots: [] };
  },
};
