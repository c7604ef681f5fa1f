// Flows in three dimensions, against exact solutions and published benchmarks.
import type { JsonObject, Point } from "../../bridge/contract.js";
import { type Case, type Finding, interpolate, largest, Trial, withOrders } from "./case.js";

const SIDES = ["left", "right", "bottom", "top", "back", "front"];
const cube = (size: number, sides: (side: string) => string | JsonObject) => ({
  width: size,
  height: size,
  depth: size,
  ...Object.fromEntries(SIDES.map((side) => [side, sides(side)])),
});

export const beltrami: Case = {
  title: "An exact flow in 3D",
  method:
    "The flow of Arnold, Beltrami and Childress has its vorticity along its velocity, so it decays as exp(−νt) and keeps its shape. Here a uniform stream also carries it through a periodic cube, at ν = 0.05, until t = 1. The error is the root mean square over the faces, in the flux form, with `dt` in proportion to the cell.",
  async run(isQuick) {
    const [viscosity, drift] = [0.05, [0.5, 0.3, -0.2]] as const;
    const amplitudes = [1, 0.8, 0.6];
    const [a = 0, b = 0, c = 0] = amplitudes;
    const scene = {
      domain: cube(2 * Math.PI, () => "periodic"),
      parameters: { advection: "flux", viscosity, dt: "0.5 / resolution", tolerance: 1e-7 },
      initial: {
        u: `${drift[0]} + ${a} * sin(z) + ${c} * cos(y)`,
        v: `${drift[1]} + ${b} * sin(x) + ${a} * cos(z)`,
        w: `${drift[2]} + ${c} * sin(y) + ${b} * cos(x)`,
      },
    };
    const findings: Finding[] = [];
    for (const resolution of isQuick ? [16, 32] : [16, 32, 64]) {
      await Trial.of(scene, { resolution }, 1, 1, ({ simulation, grid }) => {
        const squares = drift.flatMap((mean, axis) => {
          const { shape, data } = simulation.field("uvw".charAt(axis));
          const [nx = 1, ny = 1] = shape.toReversed();
          return Array.from(data, (value, n) => {
            const index = [n % nx, Math.floor(n / nx) % ny, Math.floor(n / nx / ny)];
            const at = (other: number) => ((index[other % 3] ?? 0) + 0.5) * simulation.dx - (drift[other % 3] ?? 0);
            const wave =
              (amplitudes[axis] ?? 0) * Math.sin(at(axis + 2)) +
              (amplitudes[(axis + 2) % 3] ?? 0) * Math.cos(at(axis + 1));
            return (value - mean - Math.exp(-viscosity) * wave) ** 2;
          });
        });
        findings.push({
          what: "Error",
          grid,
          measured: Math.sqrt(squares.reduce((sum, each) => sum + each) / squares.length),
        });
      });
    }
    const ordered = withOrders(findings);
    const { grid = "", order = 0 } = ordered.at(-1) ?? {};
    return { findings: [...ordered, { what: "Order", grid, measured: order, atLeast: 1.9 }], plots: [] };
  },
};

// At Re 100, Brachet et al. 1983, J. Fluid Mech. 130, 411-452. At Re 1600, van Rees et al. 2011, J. Comput. Phys. 230,
// 2794-2805.
const PEAK_DISSIPATION = [
  { reynolds: 100, peak: 0.01298, time: 6, resolution: 48, atMost: 0.03, quick: [24, 0.03] },
  { reynolds: 1600, peak: 0.0128575, time: 10, resolution: 128, atMost: 0.06, quick: [32, 0.13] },
];

export const taylorGreen: Case = {
  title: "Taylor-Green vortices in 3D",
  method:
    "The largest rate at which the mean kinetic energy falls, against Brachet et al. (1983) at Re 100 and van Rees et al. (2011) at Re 1600. By symmetry, an eighth of the periodic cube between free-slip walls holds the whole flow, so each grid stands for one twice as fine.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const { reynolds, peak, time, quick, ...full } of PEAK_DISSIPATION) {
      const [resolution = 0, atMost] = isQuick ? quick : [full.resolution, full.atMost];
      const scene = {
        domain: cube(Math.PI, () => "free-slip"),
        parameters: {
          resolution,
          advection: "flux",
          viscosity: 1 / reynolds,
          dt: "0.64 / resolution",
          tolerance: 1e-5,
        },
        initial: { u: "sin(x) * cos(y) * cos(z)", v: "-cos(x) * sin(y) * cos(z)" },
      };
      await Trial.of(scene, {}, time, 10 * time, (trial) => {
        const energy = trial.history("kinetic_energy");
        const points = energy.slice(1).map(([t, after], k): Point => {
          const [earlier = 0, before = 0] = energy[k] ?? [];
          return [(t + earlier) / 2, (before - after) / (t - earlier) / Math.PI ** 3];
        });
        const measured = largest(points.map(([, rate]) => rate));
        findings.push({
          what: `Re ${reynolds}: peak dissipation`,
          grid: trial.grid,
          measured,
          reference: peak,
          atMost,
        });
      });
    }
    return { findings, plots: [] };
  },
};

// Albensoeder and Kuhlmann 2005, J. Comput. Phys. 206, 536-558, tables 5 and 6, with the lid on top and sliding along x.
const CENTRELINES: Record<"u" | "v", Point[]> = {
  u: [
    [0.0547, -0.20623],
    [0.0625, -0.22283],
    [0.0703, -0.23696],
    [0.1016, -0.27293],
    [0.1719, -0.2516],
    [0.2813, -0.10999],
    [0.4531, -0.00612],
    [0.5, 0.00802],
    [0.6172, 0.03905],
    [0.7344, 0.07334],
    [0.8516, 0.12183],
    [0.9531, 0.33171],
    [0.9609, 0.39821],
    [0.9688, 0.48443],
    [0.9766, 0.58964],
  ],
  v: [
    [0.0625, 0.21738],
    [0.0703, 0.22746],
    [0.0781, 0.23503],
    [0.0938, 0.24407],
    [0.1563, 0.22924],
    [0.2266, 0.1758],
    [0.2344, 0.16987],
    [0.5, 0.03674],
    [0.8047, -0.15223],
    [0.8594, -0.31117],
    [0.9063, -0.43423],
    [0.9453, -0.33511],
    [0.9531, -0.29032],
    [0.9609, -0.24095],
    [0.9688, -0.18864],
  ],
};

export const cubicCavity: Case = {
  title: "Lid-driven cube",
  method:
    "The largest difference, over the lid's speed, from the spectral solution of Albensoeder and Kuhlmann (2005) on two centrelines at Re 1000, at t = 40. The flow is symmetric about the middle of z, so the half behind a free-slip wall there is run.",
  async run(isQuick) {
    const line = { role: "probe", shape: "line", x: 0.5, y: 0.5, z: 0.5, length: 1 };
    const plotOf = (name: "u" | "v") => ({
      title: `${name} on a centreline`,
      probe: name,
      along: name === "u" ? "y" : "x",
      series: [name],
      published: [{ label: "Albensoeder and Kuhlmann 2005", points: CENTRELINES[name] }],
    });
    const scene = {
      domain: { ...cube(1, () => "no-slip"), depth: 0.5, top: { type: "no-slip", u: 1 }, front: "free-slip" },
      parameters: {
        resolution: isQuick ? 32 : 96,
        advection: "flux",
        viscosity: 0.001,
        dt: "0.4 * dx",
        tolerance: 1e-5,
      },
      items: [
        { ...line, name: "u", angle: 90 },
        { ...line, name: "v" },
      ],
      plots: [plotOf("u"), plotOf("v")],
    };
    return Trial.of(scene, {}, 40, 1, ({ simulation, grid }) => {
      const plots = simulation.plots().slice(0, 2);
      const findings = Object.entries(CENTRELINES).map(([name, points], k) => {
        const errors = points.map(([at, value]) =>
          Math.abs(interpolate(plots[k]?.series[0]?.points ?? [], at) - value),
        );
        return { what: `Largest error in ${name}`, grid, measured: largest(errors), atMost: isQuick ? 0.07 : 0.015 };
      });
      return { findings, plots };
    });
  },
};

// Johnson and Patel 1999, J. Fluid Mech. 378, 19-70.
const SPHERE_DRAG = 1.087;

export const sphereDrag: Case = {
  title: "A sphere's drag",
  method:
    "A sphere in a stream at Re 100, against Johnson and Patel (1999). The flow is symmetric about its axis, so a quarter of it is run, between two free-slip walls. The inflow is 4 diameters ahead, and the far walls are 5 away.",
  async run(isQuick) {
    const scene = {
      domain: {
        width: 10,
        height: 5,
        depth: 5,
        left: { type: "inflow", u: 1 },
        right: "open",
      },
      scales: { length: 1 },
      parameters: { advection: "flux", viscosity: 0.01, dt: "0.25 * dx", tolerance: 1e-5 },
      initial: { u: 1 },
      items: [{ role: "solid", shape: "sphere", x: 4, y: 0, z: 0, radius: 0.5 }],
    };
    const findings: Finding[] = [];
    for (const resolution of isQuick ? [40] : [60, 100]) {
      await Trial.of(scene, { resolution }, isQuick ? 8 : 15, 1, (trial) => {
        const measured = trial.last("drag_coefficient");
        findings.push({
          what: "Drag coefficient",
          grid: trial.grid,
          measured,
          reference: SPHERE_DRAG,
          atMost: isQuick ? 0.06 : 0.04,
        });
      });
    }
    return { findings, plots: [] };
  },
};
