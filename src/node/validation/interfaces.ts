// Surface tension and two fluids, against theory and published runs.
import type { Point } from "../../bridge/contract.js";
import { type Case, type Finding, interpolate, largest, Trial } from "./case.js";

const valuesOf = (points: Point[]) => points.map(([, value]) => value);
const disc = (x: number, y: number, radius: number) => ({ role: "liquid", shape: "disc", x, y, radius });
const fluidsAt = (air_density: number) => (air_density > 0 ? `densities 1 and ${air_density}` : "free surface");

export const risingBubble: Case = {
  title: "A rising bubble",
  method:
    "The `bubble` preset is the first case of Hysing et al. (2009), at Re = 35 and Bo = 10. The figures are those of their TP2D code, from which their other two differ by up to 0.2%.",
  async run(isQuick) {
    return Trial.of("bubble", { resolution: isQuick ? 96 : 256 }, 3, 150, (trial) => {
      const rows = [
        ["Top speed", largest(valuesOf(trial.history("air_v"))), 0.2417],
        ["Height at t = 3", trial.last("air_y"), 1.0813],
        ["Least circularity", Math.min(...valuesOf(trial.history("circularity"))), 0.9013],
      ] as const;
      return {
        findings: rows.map(([what, measured, reference]) => ({
          what,
          grid: trial.grid,
          measured,
          reference,
          atMost: 0.01,
        })),
        plots: [],
      };
    });
  },
};

/** The times at which a series has a deep minimum, each from a parabola through three points. */
function minimaOf(points: Point[]): number[] {
  const top = largest(valuesOf(points));
  return points.flatMap(([time, value], k) => {
    const [[before, earlier] = [0, 0], [, later] = [0, 0]] = [points[k - 1], points[k + 1]];
    if (!(value < earlier && value <= later && value < top / 5)) return [];
    return [time + ((time - before) * (earlier - later)) / (2 * (earlier - 2 * value + later))];
  });
}

export const drops: Case = {
  title: "Drops at rest and swinging",
  method:
    "A drop 32 cells across, off the grid's lines and at a Laplace number of 12,000, is left for two capillary times. Its pressure should be 2σ / D above the air's. Then an inviscid drop of radius R (1 + 0.05 cos 2θ) swings, at the frequency of Rayleigh (1879), which is found from the minima of its kinetic energy.",
  async run(isQuick) {
    const findings: Finding[] = [];
    const probe = (name: string, place: number) => ({ role: "probe", name, shape: "point", x: place, y: place });
    for (const air_density of [0, 0.001, 1]) {
      const viscosity = Math.sqrt(0.8 / 12000);
      const scene = {
        domain: { width: 2, height: 2 },
        parameters: {
          resolution: 80,
          dt: 0.05,
          gravity: 0,
          surface_tension: 1,
          viscosity,
          air_density,
          air_viscosity: viscosity,
        },
        items: [disc(1.003, 1.007, 0.4), probe("in", 1), probe("out", 0.1)],
      };
      await Trial.of(scene, {}, isQuick ? 0.5 : 1.45, 1, (trial) => {
        const [grid, jump] = [trial.grid, trial.last("in_pressure") - trial.last("out_pressure")];
        findings.push(
          { what: `Pressure jump, ${fluidsAt(air_density)}`, grid, measured: jump, reference: 2.5, atMost: 0.01 },
          {
            what: "Leftover speed × √(ρD / σ)",
            grid,
            measured: trial.last("max_speed") * Math.sqrt(0.8),
            atMost: 0.001,
          },
        );
      });
    }
    for (const air_density of isQuick ? [0, 0.001] : [0, 0.001, 1]) {
      const reference = Math.sqrt(6 / (1 + air_density) / 0.1 ** 3);
      const scene = {
        parameters: { dt: 0.001, gravity: 0, surface_tension: 1, air_density },
        initial: { liquid: "0.1 * (1 + 0.05 * cos(2 * atan2(y - 0.5, x - 0.5))) - sqrt((x - 0.5)^2 + (y - 0.5)^2)" },
      };
      await Trial.of(scene, { resolution: isQuick ? 96 : 256 }, (4.4 * Math.PI) / reference, 1000, (trial) => {
        const minima = minimaOf(trial.history("kinetic_energy"));
        const measured = (Math.PI * (minima.length - 1)) / ((minima.at(-1) ?? 0) - (minima[0] ?? 0));
        findings.push({
          what: `Frequency, ${fluidsAt(air_density)}`,
          grid: trial.grid,
          measured,
          reference,
          atMost: 0.02,
        });
      });
    }
    return { findings, plots: [] };
  },
};

// The time times the inviscid frequency, and the amplitude over its first.
const PROSPERETTI: Point[] = [
  [0, 1],
  [0.508316, 0.887165],
  [1.01663, 0.59584],
  [1.49106, 0.235026],
  [1.99938, -0.161495],
  [2.50769, -0.487908],
  [3.01601, -0.684815],
  [3.38877, -0.72993],
  [3.99875, -0.627945],
  [5.01539, -0.1379],
  [6.84533, 0.49952],
  [10.3019, -0.348952],
  [13.7584, 0.240707],
  [17.215, -0.16761],
  [20.6715, 0.115807],
  [24.1281, -0.080563],
];

export const capillaryWave: Case = {
  title: "A capillary wave",
  method:
    "A small wave between two fluids of one density and viscosity dies away, at a Laplace number of 3000. It is set against sixteen points of the exact solution of Prosperetti (1981). Its amplitude is half the difference in depth between its crest and its trough.",
  async run(isQuick) {
    const [frequency, viscosity, findings] = [11.136656, 0.0182571749, [] as Finding[]];
    const gauge = (name: string, x: number) => ({ role: "probe", name, shape: "line", x, y: 1, length: 2, angle: 90 });
    const scene = {
      domain: { width: 1, height: 2, left: "periodic", right: "periodic" },
      parameters: { dt: 0.005, gravity: 0, surface_tension: 1, viscosity, air_density: 1, air_viscosity: viscosity },
      initial: { liquid: "1 + 0.01 * cos(2 * pi * (x - 0.25)) - y" },
      items: [gauge("crest", 0.25), gauge("trough", 0.75)],
    };
    let points: Point[] = [];
    for (const cells of isQuick ? [32] : [32, 64]) {
      await Trial.of(scene, { resolution: 2 * cells }, 25 / frequency, 1000, (trial) => {
        const troughs = valuesOf(trial.history("trough_level"));
        points = trial
          .history("crest_level")
          .map(([time, crest], k) => [frequency * time, (crest - (troughs[k] ?? 0)) / 0.02]);
        const squares = PROSPERETTI.reduce((sum, [time, exact]) => sum + (interpolate(points, time) - exact) ** 2, 0);
        findings.push({
          what: "Error, rms",
          grid: trial.grid,
          measured: Math.sqrt(squares / PROSPERETTI.length),
          atMost: 0.03,
        });
      });
    }
    const series = [
      { label: "Eddy", style: "line" as const, points },
      { label: "Prosperetti 1981", style: "dots" as const, points: PROSPERETTI },
    ];
    return { findings, plots: [{ title: "Amplitude", x: "ω t", y: "a / a₀", series }] };
  },
};

/** Of the circular cap that has this area, and its centroid at this height. */
function angleOfCap(area: number, height: number): number {
  let [low, high] = [0.01, Math.PI];
  while (high - low > 1e-6) {
    const angle = (low + high) / 2;
    const segment = angle - Math.sin(2 * angle) / 2;
    if (((2 * Math.sin(angle) ** 3) / (3 * segment) - Math.cos(angle)) / Math.sqrt(segment) < height / Math.sqrt(area))
      low = angle;
    else high = angle;
  }
  return (180 / Math.PI) * low;
}

export const contactAngles: Case = {
  title: "Contact angles",
  method:
    "A half disc lies on a wall, or on a solid whose outline cuts a row of cells, with no gravity. Viscosity brings it to rest. Its angle is that of the circular cap with the same area and centroid.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const [floor, air_density] of [
      [0, 0],
      [0, 0.1],
      [0.111, 0.1],
    ] as const) {
      for (const contact_angle of isQuick && air_density > 0 ? [floor > 0 ? 135 : 45] : [45, 90, 135]) {
        const solid = { role: "solid", shape: "box", x: 1, y: 0, width: 3, height: 2 * floor };
        const scene = {
          domain: { width: 2, height: 0.8 },
          parameters: {
            dt: 0.1,
            gravity: 0,
            surface_tension: 1,
            viscosity: 0.06,
            air_density,
            air_viscosity: 0.06,
            contact_angle,
          },
          items: [disc(1, floor, 0.33), ...(floor > 0 ? [solid] : [])],
        };
        await Trial.of(scene, { resolution: isQuick ? 24 : 48 }, 6, 1, (trial) => {
          const measured = angleOfCap(trial.last("liquid_area"), trial.last("liquid_y") - floor) - contact_angle;
          findings.push({
            what: `Degrees from ${contact_angle}, ${floor > 0 ? "solid" : "wall"}, ${fluidsAt(air_density)}`,
            grid: trial.grid,
            measured,
            atMost: 4,
          });
        });
      }
    }
    return { findings, plots: [] };
  },
};

export const twoFluids: Case = {
  title: "Water under air",
  method:
    "The `rayleigh-taylor` and `glugging-bottle` presets break up and merge, and the worst change in either fluid's area is noted. Water lies still for 500 steps under air a thousand times lighter, in a tank that is tilted by 20 degrees and has a disc through its surface. The front of the `dam-break` preset under that air is set against the front of its FLIP particles under none.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const preset of ["rayleigh-taylor", "glugging-bottle"]) {
      await Trial.of(preset, { resolution: isQuick ? 40 : 96, dt: 0.012 }, isQuick ? 12 : 60, 250, (trial) => {
        findings.push({
          what: `Change in area in ${trial.last("step")} steps of ${preset}`,
          grid: trial.grid,
          measured: Math.max(trial.drift("liquid_area"), trial.drift("air_area")),
          atMost: 0.002,
        });
      });
    }
    const pool = {
      parameters: { resolution: isQuick ? 37 : 96, air_density: 0.001, tilt: 20 },
      initial: { liquid: "(0.47 - y) * cos(pi / 9) + (x - 0.5) * sin(pi / 9)" },
      items: [{ role: "solid", shape: "disc", x: 0.4, y: 0.42, radius: 0.15 }],
    };
    await Trial.of(pool, {}, 10, 500, (trial) => {
      const measured = largest(valuesOf(trial.history("max_speed"))) / Math.sqrt(0.47);
      findings.push({ what: "Still water's top speed over √(gH)", grid: trial.grid, measured, atMost: 0.001 });
    });
    const frontAt = (air_density: number) =>
      Trial.of("dam-break", { resolution: isQuick ? 48 : 128, air_density }, 2.5, 1, (trial) => ({
        grid: trial.grid,
        measured: trial.last("front"),
      }));
    findings.push({
      what: "Front at t = 2.5",
      ...(await frontAt(0.001)),
      reference: (await frontAt(0)).measured,
      atMost: 0.05,
    });
    return { findings, plots: [] };
  },
};
