// A 3D run against runs that must give the same flow.
import type { Field, JsonObject } from "../../bridge/contract.js";
import { type Case, type Finding, largest, Trial } from "./case.js";

const SCHEMES = ["semi-lagrangian", "maccormack", "flux"];

/** A warm stream past a turning bar and a disc, with a sliding wall, a source and a force. */
function stream(advection: string, resolution: number, ends?: string): JsonObject {
  return {
    domain: {
      width: 1.5,
      ...(ends && { depth: 5 / resolution, back: ends, front: ends }),
      left: { type: "inflow", u: "1 + 0.3 * y", smoke: "y" },
      right: "open",
      bottom: { type: "no-slip", u: 0.4, temperature: 1 },
    },
    parameters: {
      resolution,
      dt: "0.15 * dx",
      advection,
      viscosity: 0.004,
      diffusivity: 0.003,
      expansion: 0.5,
      buoyancy: 0.3,
      confinement: 0.3,
      tolerance: 1e-7,
    },
    initial: { u: "1 + 0.3 * y" },
    items: [
      { role: "solid", shape: "disc", x: 0.41, y: 0.33, radius: 0.12, temperature: 2 },
      { role: "solid", shape: "capsule", x: 0.8, y: 0.68, length: 0.25, radius: 0.06, angle: "20 + 40 * t" },
      { role: "source", shape: "disc", x: 0.2, y: 0.7, radius: 0.08, smoke: 1, rate: 5 },
      { role: "force", shape: "box", x: 1.1, y: 0.3, width: 0.3, height: 0.3, ay: "-smoke" },
    ],
  };
}

/** A stream past a turning sphere and a box, along the first of these axes. */
function duct(advection: string, resolution: number, order: number[]): JsonObject {
  const pick = (names: string[], k: number) => names[order[k] ?? 0] ?? "";
  const named = (names: string[], values: (number | string)[]) =>
    Object.fromEntries(values.map((value, k) => [pick(names, k), value]));
  const [AXES, SIZES, SPEEDS] = [
    ["x", "y", "z"],
    ["width", "height", "depth"],
    ["u", "v", "w"],
  ];
  const [low, high] = [
    ["left", "bottom", "back"],
    ["right", "top", "front"],
  ];
  const sizes = named(SIZES, [1.5, 1, 0.75]);
  const inflow = named(SPEEDS, [`1 + 0.3 * ${pick(AXES, 1)}`, 0, `0.2 * ${pick(AXES, 1)}`]);
  return {
    domain: {
      ...sizes,
      [pick(low, 0)]: { type: "inflow", ...inflow },
      [pick(high, 0)]: "open",
      [pick(low, 1)]: { type: "no-slip", [pick(SPEEDS, 2)]: 0.5 },
      [pick(low, 2)]: "periodic",
      [pick(high, 2)]: "periodic",
    },
    parameters: {
      resolution: resolution * Number(sizes.height),
      dt: "0.15 * dx",
      advection,
      viscosity: 0.004,
      confinement: 0.3,
      tolerance: 1e-7,
    },
    initial: inflow,
    items: [
      {
        role: "solid",
        shape: "sphere",
        ...named(AXES, [0.41, 0.43, 0.31]),
        radius: 0.17,
        angle: "90 * t",
        axis: pick(AXES, 1),
      },
      { role: "solid", shape: "box", ...named(AXES, [0.93, 0.61, 0.52]), ...named(SIZES, [0.21, 0.31, 0.26]) },
    ],
  };
}

const velocityAfter = (scene: JsonObject, time: number) =>
  Trial.of(scene, {}, time, 1, ({ simulation, grid }) => ({
    grid,
    speed: simulation.measures().max_speed ?? 0,
    fields: simulation.status().grid.map((_, axis) => simulation.field("uvw".charAt(axis))),
  }));

/** The largest difference between a 3D field and another, whose own axes these are. A 2D one repeats along z. */
function difference({ shape, data }: Field, other: Field | undefined, order: number[]): number {
  const [nx = 1, ny = 1] = shape.toReversed();
  const [columns = 0, rows = 0, layers] = other?.shape.toReversed() ?? [];
  const [i = 0, j = 0, k = 0] = order.map((axis) => [1, columns, layers ? columns * rows : 0][axis]);
  const otherAt = (n: number) =>
    other?.data[i * (n % nx) + j * (Math.floor(n / nx) % ny) + k * Math.floor(n / nx / ny)];
  return largest(Array.from(data, (value, n) => Math.abs(value - (otherAt(n) ?? 0))));
}

export const symmetries: Case = {
  title: "Symmetries of 3D",
  method:
    "The largest difference in any face's velocity, over the top speed. A warm stream past a hot disc and a turning bar, with a source, a force, buoyancy and confinement, is run in 2D and then drawn out along z, between walls or round a period. A stream past a turning sphere and a box is run along x, and then with its axes turned round.",
  async run(isQuick) {
    const findings: Finding[] = [];
    const [resolution, time] = isQuick ? [24, 0.2] : [48, 0.5];
    async function compare(what: string, scene: JsonObject, same: JsonObject, order: number[]) {
      const [first, second] = [await velocityAfter(scene, time), await velocityAfter(same, time)];
      const errors = first.fields.map((field, axis) => difference(field, second.fields[order[axis] ?? 0], order));
      findings.push({ what, grid: first.grid, measured: largest(errors) / first.speed, atMost: 0.001 });
    }
    for (const [k, scheme] of SCHEMES.entries()) {
      const deep = stream(scheme, resolution, k % 2 ? "periodic" : "free-slip");
      await compare(`Against 2D, \`${scheme}\``, deep, stream(scheme, resolution), [0, 1, 2]);
    }
    for (const [k, scheme] of SCHEMES.entries()) {
      const order = k % 2 ? [1, 2, 0] : [2, 0, 1];
      await compare(
        `Axes swapped, \`${scheme}\``,
        duct(scheme, resolution, [0, 1, 2]),
        duct(scheme, resolution, order),
        order,
      );
    }
    return { findings, plots: [] };
  },
};
