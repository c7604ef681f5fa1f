// Flows in closed boxes, against published benchmarks.
import type { Plot, Point } from "../../bridge/contract.js";
import { type Case, type Finding, interpolate, Trial, withOrders } from "./case.js";

// Botella and Peyret 1998, Computers & Fluids 27, 421-433, mirrored so that the lid slides to the right.
const BOTELLA_AND_PEYRET = [
  {
    reynolds: 100,
    time: 16,
    quickLimit: 0.007,
    extrema: { vertical_u_min: -0.2140424, horizontal_v_max: 0.1795728, horizontal_v_min: -0.253803 },
  },
  {
    reynolds: 1000,
    time: 70,
    quickLimit: 0.05,
    extrema: { vertical_u_min: -0.3885698, horizontal_v_max: 0.3769447, horizontal_v_min: -0.5270771 },
  },
];

export const cavity: Case = {
  title: "Lid-driven cavity",
  method:
    "The extremes of velocity on the centrelines of `cavity`, once it is steady, against the spectral solution of Botella and Peyret (1998).",
  async run(isQuick) {
    const findings: Finding[] = [];
    let plots: Plot[] = [];
    for (const { reynolds, time, quickLimit, extrema } of BOTELLA_AND_PEYRET) {
      const grids: Point[] = isQuick
        ? [[64, quickLimit]]
        : [
            [128, 0.02],
            [256, 0.006],
          ];
      for (const [resolution, atMost] of grids) {
        await Trial.of("cavity", { reynolds, resolution }, time, 1, (trial) => {
          for (const [name, reference] of Object.entries(extrema)) {
            findings.push({
              what: `Re ${reynolds}: ${name.slice(-5)}`,
              grid: trial.grid,
              measured: trial.last(name),
              reference,
              atMost,
            });
          }
          plots = trial.simulation
            .plots()
            .slice(0, 2)
            .map((plot) => ({ ...plot, title: `${plot.title}, Re ${reynolds}` }));
        });
      }
    }
    return { findings: withOrders(findings), plots };
  },
};

// De Vahl Davis 1983, Int. J. Numer. Methods Fluids 3, 249-264; at 1e6, Le Quéré 1991, Computers & Fluids 20, 29-41.
const NUSSELT_NUMBERS = [
  { rayleigh: 1e3, nusselt: 1.118, time: 1, resolution: 64 },
  { rayleigh: 1e5, nusselt: 4.519, time: 0.25, resolution: 128 },
  { rayleigh: 1e6, nusselt: 8.825, time: 0.12, resolution: 256 },
];

export const heatedCavity: Case = {
  title: "Heated cavity",
  method:
    "The steady Nusselt number of `heated-cavity`, against de Vahl Davis (1983), and at Ra 1e6 against Le Quéré (1991).",
  async run(isQuick) {
    const findings: Finding[] = [];
    let plots: Plot[] = [];
    for (const { rayleigh, nusselt, time, resolution } of NUSSELT_NUMBERS.slice(0, isQuick ? 2 : undefined)) {
      for (const share of isQuick ? [0.5] : [0.5, 1]) {
        await Trial.of("heated-cavity", { rayleigh, resolution: share * resolution }, time, 1, (trial) => {
          const what = `Ra 1e${Math.log10(rayleigh)}: Nusselt number`;
          findings.push({
            what,
            grid: trial.grid,
            measured: trial.last("nusselt"),
            reference: nusselt,
            atMost: isQuick ? 0.012 : 0.01 / share ** 2,
          });
          plots = trial.simulation
            .plots()
            .slice(1)
            .map((plot) => ({ ...plot, title: `${plot.title}, Ra 1e${Math.log10(rayleigh)}` }));
        });
      }
    }
    return { findings, plots };
  },
};

// Chandrasekhar 1961, Hydrodynamic and Hydromagnetic Stability.
const CRITICAL_RAYLEIGH = 1707.762;

export const onset: Case = {
  title: "Onset of convection",
  method: `The growth rate of a small disturbance in \`rayleigh-benard\`, from its kinetic energy between t = 1 and 2, and the
Rayleigh number at which that is zero, against linear theory (Chandrasekhar 1961).`,
  async run(isQuick) {
    const findings: Finding[] = [];
    const plot: Plot = { title: "Growth rate", x: "Rayleigh number", y: "growth rate (κ/L²)", series: [] };
    for (const resolution of isQuick ? [32] : [32, 64]) {
      const points: Point[] = [];
      let grid = "";
      for (const rayleigh of [1670, 1695, 1720]) {
        await Trial.of("rayleigh-benard", { rayleigh, resolution }, 2, 50, (trial) => {
          const energy = trial.history("kinetic_energy").map(([time, value]): Point => [time, Math.log(value)]);
          points.push([rayleigh, (interpolate(energy, 2) - interpolate(energy, 1)) / 2]);
          grid = trial.grid;
        });
      }
      const measured = interpolate(
        points.map(([rayleigh, rate]) => [rate, rayleigh]),
        0,
      );
      findings.push({ what: "Critical Rayleigh number", grid, measured, reference: CRITICAL_RAYLEIGH, atMost: 0.01 });
      plot.series.push({ label: grid, style: "line", points });
    }
    plot.series.push({ label: "Linear theory", style: "dots", points: [[CRITICAL_RAYLEIGH, 0]] });
    return { findings: withOrders(findings), plots: [plot] };
  },
};
