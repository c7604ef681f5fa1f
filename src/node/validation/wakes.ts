// Flows past a cylinder and a plate, against published benchmarks and experiment.
import type { Plot, Point } from "../../bridge/contract.js";
import { type Case, type Finding, Trial } from "./case.js";

// Schäfer and Turek 1996, Notes on Numerical Fluid Mechanics 52, 547-566: the middles of their intervals.
const STEADY = { drag: 5.58, pressure: 0.1174 };
const SHEDDING = { strouhal: 0.3, drag: 3.23, lift: 1 };

export const channel: Case = {
  title: "Cylinder in a channel",
  method: `\`cylinder-channel\` at 20 and 40 cells a diameter, against the middles of the intervals of Schäfer and Turek (1996).
Peaks are those of the last cycle before t = 8.`,
  async run(isQuick) {
    const findings: Finding[] = [];
    const plot: Plot = { title: "Lift at Re 100", x: "t (s)", y: "lift coefficient", series: [] };
    for (const cells of isQuick ? [20] : [20, 40]) {
      const resolution = Math.round(4.1 * cells);
      const add = (trial: Trial, what: string, measured: number, reference: number, atMost: number) =>
        findings.push({ what, grid: trial.grid, measured, reference, atMost });
      await Trial.of("cylinder-channel", { reynolds: 20, resolution }, 8, 1, (trial) => {
        add(trial, "Re 20: drag coefficient", trial.last("drag_coefficient"), STEADY.drag, 0.01);
        add(
          trial,
          "Re 20: pressure difference",
          trial.last("front_pressure") - trial.last("back_pressure"),
          STEADY.pressure,
          0.03,
        );
      });
      await Trial.of("cylinder-channel", { reynolds: 100, resolution }, isQuick ? 5 : 8, 800, (trial) => {
        add(trial, "Re 100: Strouhal number", trial.last("strouhal"), SHEDDING.strouhal, 0.02);
        add(trial, "Re 100: peak drag", trial.last("drag_peak"), SHEDDING.drag, cells === 20 ? 0.03 : 0.02);
        add(trial, "Re 100: peak lift", trial.last("lift_peak"), SHEDDING.lift, 0.05);
        plot.series = [
          { label: `${cells} cells a diameter`, style: "line", points: trial.history("lift_coefficient", 1) },
        ];
      });
    }
    plot.series.push({
      label: "Schäfer and Turek, peak",
      style: "dashed",
      points: [
        [1, SHEDDING.lift],
        [8, SHEDDING.lift],
      ],
    });
    return { findings: findings.sort((a, b) => a.what.localeCompare(b.what, "en", { numeric: true })), plots: [plot] };
  },
};

// Williamson 1989, J. Fluid Mech. 206, 579-627, equation 6.
const williamson = (reynolds: number) => -3.3265 / reynolds + 0.1816 + 0.00016 * reynolds;

export const openCylinder: Case = {
  title: "Cylinder in an open stream",
  method:
    "The Strouhal number of `cylinder` as it opens, at 16 cells a diameter, by t = 100, against the fit of Williamson (1989) to his experiments.",
  async run(isQuick) {
    const findings: Finding[] = [];
    const points: Point[] = [];
    for (const reynolds of isQuick ? [100] : [60, 100, 130, 160]) {
      await Trial.of(
        "cylinder",
        isQuick ? { reynolds, resolution: 128 } : { reynolds },
        isQuick ? 70 : 100,
        1,
        (trial) => {
          const measured = trial.last("strouhal");
          const what = `Re ${reynolds}: Strouhal number`;
          findings.push({
            what,
            grid: trial.grid,
            measured,
            reference: williamson(reynolds),
            atMost: isQuick ? 0.015 : 0.03,
          });
          points.push([reynolds, measured]);
        },
      );
    }
    const fit = Array.from({ length: 25 }, (_, k): Point => [50 + 5 * k, williamson(50 + 5 * k)]);
    const series: Plot["series"] = [
      { label: "Eddy", style: "line", points },
      { label: "Williamson 1989", style: "dashed", points: fit },
    ];
    return { findings, plots: [{ title: "Shedding frequency", x: "Reynolds number", y: "Strouhal number", series }] };
  },
};

const LEADING_EDGE = 0.25;
const PLATE = {
  domain: {
    width: 2,
    height: 0.5,
    left: { type: "inflow", u: 1 },
    right: "open",
    top: "open",
    bottom: [{ type: "no-slip", from: LEADING_EDGE }],
  },
  parameters: { dt: "0.4 * dx", viscosity: 0.0005, advection: "flux" },
  initial: { u: 1 },
};

export const flatPlate: Case = {
  title: "Flat plate",
  method:
    "A no-slip stretch of the floor begins 0.25 behind the inflow, with ν = 0.0005. Its friction is set against Blasius's, cf = 0.664 / √Re. The layer speeds the stream above it up by 2%, which Blasius's does not.",
  run: (isQuick) =>
    Trial.of(PLATE, { resolution: isQuick ? 64 : 128 }, 10, 1, ({ simulation, grid }) => {
      const { dx } = simulation;
      const { data } = simulation.field("u");
      const findings = [1, 1.5].map((along) => ({
        what: `Friction coefficient at Re = ${along / 0.0005}`,
        grid,
        measured: (2 * 0.0005 * (data[Math.round((LEADING_EDGE + along) / dx)] ?? 0)) / (dx / 2),
        reference: 0.664 * Math.sqrt(0.0005 / along),
        atMost: 0.05,
      }));
      return { findings, plots: [] };
    }),
};
