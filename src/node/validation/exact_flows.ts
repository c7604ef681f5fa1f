// Flows that are known exactly, and so show the order of the method.

import type { Point, Series } from "../../bridge/contract.js";
import type { SceneSource } from "../api.js";
import { type Case, type Finding, Trial, withOrders } from "./case.js";

interface ExactFlow {
  name: string;
  scene: SceneSource;
  time: number;
  sizes: number[];
  leastOrder: number;
  /** NaN where there is no fluid. */
  u(x: number, y: number, time: number): number;
}

const [INNER, OUTER] = [0.2, 0.45];
const ring = Array.from({ length: 721 }, (_, k) => [
  OUTER * Math.cos((k * Math.PI) / 360),
  OUTER * Math.sin((k * Math.PI) / 360),
]);
const COUETTE = {
  parameters: { advection: "flux", viscosity: 0.05, dt: "0.25 * dx", tolerance: 1e-6 },
  items: [
    { role: "solid", shape: "disc", x: 0.503, y: 0.51, radius: INNER, angle: `t / ${INNER} * 180 / pi` },
    {
      role: "solid",
      shape: "polygon",
      x: 0.503,
      y: 0.51,
      points: [...ring, [1, 0], [1, -1], [-1, -1], [-1, 1], [1, 1], [1, 0]],
    },
  ],
};

const FLOWS: ExactFlow[] = [
  {
    name: "Taylor-Green",
    scene: "taylor-green",
    time: 2,
    sizes: [16, 32, 64, 128],
    leastOrder: 1.9,
    u: (x, y, t) => Math.sin(x) * Math.cos(y) * Math.exp(-0.02 * t),
  },
  {
    name: "Poiseuille",
    scene: "poiseuille",
    time: 16,
    sizes: [8, 16, 32, 64],
    leastOrder: 1.9,
    u: (_, y) => 4 * y * (1 - y),
  },
  {
    name: "Circular Couette",
    scene: COUETTE,
    time: 1.5,
    sizes: [24, 48, 96, 192],
    leastOrder: 1.8,
    u(x, y) {
      const r = Math.hypot(x - 0.503, y - 0.51);
      const speed = (INNER * (OUTER ** 2 / r - r)) / (OUTER ** 2 - INNER ** 2);
      return r > INNER + 0.03 && r < OUTER - 0.03 ? (-speed * (y - 0.51)) / r : Number.NaN;
    },
  },
];

function rootMeanSquareError(trial: Trial, flow: ExactFlow): number {
  const {
    shape: [, columns = 1],
    data,
  } = trial.simulation.field("u");
  const { dx } = trial.simulation;
  const errors = Array.from(
    data,
    (u, k) => u - flow.u((k % columns) * dx, (Math.floor(k / columns) + 0.5) * dx, trial.last("time")),
  ).filter((error) => !Number.isNaN(error));
  return Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length);
}

export const exact: Case = {
  title: "Exact solutions",
  method: `The root-mean-square error in u, as dx and dt are halved together. \`taylor-green\` runs to t = 2 and
\`poiseuille\` to its steady state. In circular Couette flow a disc turns inside a still ring, both off the grid's
lines, which tests no-slip on cut cells and on a moving solid. The order is fitted from the coarsest grid to the finest.`,
  async run(isQuick) {
    const findings: Finding[] = [];
    const series: Series[] = [];
    for (const flow of FLOWS) {
      const points: Point[] = [];
      for (const resolution of flow.sizes.slice(0, isQuick ? 3 : undefined)) {
        await Trial.of(flow.scene, { resolution }, flow.time, 1, (trial) => {
          const measured = rootMeanSquareError(trial, flow);
          findings.push({ what: `${flow.name}: error`, grid: trial.grid, measured });
          points.push([resolution, measured]);
        });
      }
      const order = Math.log2((points[0]?.[1] ?? 0) / (points.at(-1)?.[1] ?? 0)) / (points.length - 1);
      findings.push({ what: `${flow.name}: observed order`, grid: "", measured: order, atLeast: flow.leastOrder });
      series.push({ label: flow.name, style: "line", points });
    }
    series.push({ label: "Second order", style: "dashed", points: [8, 192].map((n) => [n, 3 / n ** 2]) });
    return {
      findings: withOrders(findings),
      plots: [{ title: "Convergence", x: "resolution (cells)", y: "error in u", logarithmic: "both", series }],
    };
  },
};
