// Bodies that the fluid moves, against theory and published runs.
import type { Point } from "../../bridge/contract.js";
import { type Case, type Finding, largest, Trial } from "./case.js";

const WALLS = { left: "no-slip", right: "no-slip", bottom: "no-slip", top: "no-slip" };
const disc = (x: number, y: number, more: object) => ({
  role: "solid",
  name: "b",
  shape: "disc",
  x,
  y,
  radius: 0.5,
  ...more,
});
const meanOf = (points: Point[]) => points.reduce((sum, [, value]) => sum + value, 0) / points.length;

export const addedMass: Case = {
  title: "Added mass",
  method:
    "A disc is let go in an inviscid box 16 diameters wide, and its speed is taken after ten steps. It should accelerate at g (ρs − ρ) / (ρs + ρ). Then one is thrown across a periodic box of viscous fluid, and the two keep their momentum between them. Last, Cp and Cf round a still disc at Re = 20 are summed, and set against its drag.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const density of [0.1, 2]) {
      const scene = { domain: { width: 16, height: 16 }, parameters: { dt: 0.02 }, items: [disc(8, 8, { density })] };
      await Trial.of(scene, { resolution: isQuick ? 256 : 512 }, 0.2, 1, (trial) => {
        const [measured, reference] = [trial.last("b_v") / trial.last("time"), (1 - density) / (1 + density)];
        findings.push({
          what: `Acceleration at ρs / ρ = ${density}`,
          grid: trial.grid,
          measured,
          reference,
          atMost: 0.03,
        });
      });
    }
    const thrown = {
      domain: { width: 4, height: 4, left: "periodic", right: "periodic", bottom: "periodic", top: "periodic" },
      parameters: { dt: "0.3 * dx", viscosity: 0.02, gravity: 0, advection: "flux", tolerance: 1e-6 },
      items: [disc(2, 2, { density: 2, u: 1, v: 0.3, spin: 60 })],
    };
    const end = isQuick ? 2 : 8;
    await Trial.of(thrown, { resolution: 128 }, end, 1, (trial) => {
      const [u, open] = [trial.simulation.field("u"), trial.simulation.field("open_u")];
      const columns = u.shape[1] ?? 0;
      // The last face of a row is the first again.
      const fluid = u.data.reduce((sum, speed, k) => sum + (k % columns ? speed * (open.data[k] ?? 0) : 0), 0);
      const measured = fluid * trial.simulation.dx ** 2 + (Math.PI / 2) * trial.last("b_u");
      findings.push({
        what: `Momentum at t = ${end}`,
        grid: trial.grid,
        measured,
        reference: Math.PI / 2,
        atMost: 0.005,
      });
    });
    const stream = {
      domain: { width: 8, height: 5, left: { type: "inflow", u: 1 }, right: "open" },
      parameters: { dt: "0.3 * dx", viscosity: 0.05, advection: "flux" },
      items: [disc(3, 2.5, {})],
    };
    await Trial.of(stream, { resolution: isQuick ? 120 : 200 }, 4, 1, (trial) => {
      const { data } = trial.simulation.field("surface_b");
      const at = (row: number, column: number) => data.at((4 * row + column) % data.length) ?? 0;
      let measured = 0;
      for (let k = 0; 4 * k < data.length; k++)
        measured += (at(k, 3) * (at(k + 1, 0) - at(k - 1, 0)) - at(k, 2) * (at(k + 1, 1) - at(k - 1, 1))) / 2;
      const reference = trial.last("drag_coefficient");
      findings.push({ what: "Cp and Cf, summed", grid: trial.grid, measured, reference, atMost: 0.02 });
    });
    return { findings, plots: [] };
  },
};

const circle = (radius: number) =>
  Array.from({ length: 256 }, (_, k) => [Math.cos, Math.sin].map((part) => radius * part((Math.PI * k) / 128)));

export const creepingBodies: Case = {
  title: "Bodies in creeping flow",
  method:
    "A disc of twice the fluid's density settles along a channel four diameters wide, against Faxén (1946). Viscosity and pressure are found in turn at the lower viscosity, and together at the higher. A cylinder turns inside a still one twice its size, against the exact torque of circular Couette flow.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const viscosity of isQuick ? [8] : [1, 8]) {
      const scene = {
        domain: { width: 4, height: 12, ...WALLS },
        parameters: { resolution: 240, dt: 0.015, viscosity, advection: "flux", tolerance: 1e-6 },
        items: [disc(2, 6, { density: 2 })],
      };
      await Trial.of(scene, {}, 6 / viscosity, 1, (trial) => {
        const [what, reference] = [`Terminal speed at ν = ${viscosity}`, 0.5721 / (16 * viscosity)];
        findings.push({ what, grid: trial.grid, measured: -trial.last("b_v"), reference, atMost: 0.02 });
      });
    }
    const couette = {
      domain: { width: 2.2, height: 2.2 },
      parameters: { dt: 0.01, viscosity: 0.2, advection: "flux", density: 3 },
      items: [
        disc(1.1, 1.1, { angle: "t * 180 / pi" }),
        { role: "solid", name: "ring", shape: "polygon", x: 1.1, y: 1.1, points: circle(2), outlines: [circle(1)] },
      ],
    };
    await Trial.of(couette, { resolution: isQuick ? 64 : 128 }, 1.5, 1, (trial) => {
      const torque = (4 * Math.PI * 3 * 0.2 * 0.25) / (1 - 0.25);
      for (const [what, measured] of [
        ["Torque on the inner cylinder", -trial.last("b_torque")],
        ["Torque on the outer", trial.last("ring_torque")],
      ] as const)
        findings.push({ what, grid: trial.grid, measured, reference: torque, atMost: 0.02 });
    });
    return { findings, plots: [] };
  },
};

export const floatingBar: Case = {
  title: "A floating bar",
  method:
    "A square bar of density s is let go at a tilt of 15 degrees, and viscosity brings it to rest. Reid (1963) has it level at s = 0.1, and at 45 degrees at s = 0.5. Its draught is from the water's level, which the pressure at the floor gives.",
  async run(isQuick) {
    const [side, findings] = [0.4, [] as Finding[]];
    const series = [];
    for (const [density, tilt, draught] of [
      [0.1, 0, 0.1 * side],
      [0.5, 45, side / Math.SQRT2],
    ] as const) {
      const scene = {
        domain: { width: 1.2, height: 1 },
        parameters: { dt: "2 * dx", viscosity: 0.004, advection: "apic" },
        items: [
          { role: "liquid", shape: "box", x: 0.6, y: 0.25, width: 1.2, height: 0.5 },
          {
            role: "solid",
            name: "b",
            shape: "box",
            x: 0.6,
            y: 0.7 - density * side,
            width: side,
            height: side,
            angle: 15,
            density,
          },
          { role: "probe", name: "floor", shape: "point", x: 0.1, y: 0.05 },
        ],
      };
      const end = isQuick ? 30 : 50;
      const points = await Trial.of(scene, { resolution: isQuick ? 50 : 100 }, end, 400, (trial) => {
        const late = (name: string) => meanOf(trial.history(name, 0.7 * end));
        const lowest = late("b_y") - (tilt === 0 ? side / 2 : side / Math.SQRT2);
        const [grid, measured] = [trial.grid, 0.05 + late("floor_pressure") - lowest];
        findings.push(
          { what: `Draught at s = ${density}`, grid, measured, reference: draught, atMost: 0.02 },
          { what: `Degrees from a tilt of ${tilt}`, grid, measured: Math.abs(late("b_angle")) - tilt, atMost: 3 },
        );
        return trial.history("b_angle");
      });
      series.push({ label: `s = ${density}`, style: "line" as const, points });
    }
    return { findings, plots: [{ title: "Tilt", x: "t", y: "degrees", series }] };
  },
};

// The reduced speed, and the amplitudes of Ahn and Kallinderis (2006) and of Borazjani, Ge and Sotiropoulos (2008).
const LOCK_IN = [
  [4, 0.5616, 0.5286],
  [5, 0.5234, 0.4894],
  [6, 0.451, 0.435],
  [7, 0.371, 0.381],
] as const;

export const vibration: Case = {
  title: "Vibration in a wake",
  method:
    "A cylinder of mass 2 ρ D² on an undamped spring moves across a stream at Re = 150. Its settled amplitude is set against the nearer end of the range of Ahn and Kallinderis (2006) and of Borazjani, Ge and Sotiropoulos (2008), as read from their plots. The box is 24 by 16 diameters.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const [speed, ...published] of isQuick ? [LOCK_IN[1]] : LOCK_IN) {
      const spring = 2 * ((2 * Math.PI) / speed) ** 2;
      const scene = {
        domain: { width: 24, height: 16, left: { type: "inflow", u: 1 }, right: "open" },
        parameters: { dt: "0.35 * dx", viscosity: 1 / 150, advection: "flux", gravity: 0 },
        initial: { u: 1 },
        items: [disc(8, 8, { density: 8 / Math.PI, free: ["y"], spring, v: 0.3 })],
      };
      const end = isQuick ? 45 : 100;
      await Trial.of(scene, { resolution: isQuick ? 160 : 256 }, end, 1000, (trial) => {
        const measured = largest(trial.history("b_y", end - 15).map(([, y]) => Math.abs(y - 8)));
        const reference = Math.min(Math.max(measured, Math.min(...published)), Math.max(...published));
        findings.push({
          what: `Amplitude at U / (f D) = ${speed}`,
          grid: trial.grid,
          measured,
          reference,
          atMost: 0.1,
        });
      });
    }
    return { findings, plots: [] };
  },
};

export const airfoilLift: Case = {
  title: "Lift of an airfoil",
  method:
    "A NACA 0012 at Re = 1000, in a box of 8 by 6 chords with open sides, against Kurtulus (2015), whose points were read from a plot to about 0.015.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const [angle, lift] of isQuick
      ? [[4, 0.202] as const]
      : ([
          [4, 0.202],
          [8, 0.32],
        ] as const)) {
      const scene = {
        domain: { width: 8, height: 6, left: { type: "inflow", u: 1 }, right: "open", bottom: "open", top: "open" },
        parameters: { dt: "0.35 * dx", viscosity: 0.001, advection: "flux" },
        initial: { u: 1 },
        items: [{ role: "solid", shape: "airfoil", naca: "0012", chord: 1, x: 3, y: 3, angle: -angle }],
      };
      const end = isQuick ? 12 : 14;
      await Trial.of(scene, { resolution: isQuick ? 192 : 384 }, end, 100, (trial) => {
        const measured = meanOf(trial.history("lift_coefficient", 0.8 * end));
        findings.push({
          what: `Lift at ${angle} degrees`,
          grid: trial.grid,
          measured,
          reference: lift,
          atMost: 0.03 / lift,
        });
      });
    }
    return { findings, plots: [] };
  },
};
