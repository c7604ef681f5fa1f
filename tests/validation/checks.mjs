// Each check returns rows of [what, measured, limit]. The tests run some of them too, on coarser grids.
import { open } from "eddy-lab";

// Martin and Moyce 1952, Phil. Trans. R. Soc. A 244, 312-324, for a column twice as high as wide: the time
// t sqrt(2 g / width), and the front's distance in widths. Their clocks were shifted to pass through the third point.
const MARTIN_AND_MOYCE = [
  ...[
    [0.41, 1.11],
    [0.84, 1.22],
    [1.19, 1.44],
    [1.43, 1.67],
    [1.63, 1.89],
    [1.83, 2.11],
    [1.98, 2.33],
    [2.2, 2.56],
  ],
  ...[
    [2.32, 2.78],
    [2.51, 3.0],
    [2.65, 3.22],
    [2.83, 3.44],
    [2.98, 3.67],
    [3.11, 3.89],
    [3.33, 4.11],
  ],
];

/** The measures at step 0 and after each step, until `time` or for `steps`. */
async function history(scene, overrides, { time = Infinity, steps = Infinity }) {
  const simulation = await open(scene, overrides);
  const rows = [simulation.measures()];
  while (rows.at(-1).time < time && rows.length <= steps) {
    simulation.step();
    rows.push(simulation.measures());
  }
  simulation.close();
  return rows;
}

const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const areaDrift = (rows, from = 0) =>
  largest(rows.filter(({ time }) => time >= from).map((row) => Math.abs(row.liquid_area / rows[0].liquid_area - 1)));

/** The value of `y` where `x` first reaches `target`. */
function interpolate(rows, x, y, target) {
  const after = Math.max(
    1,
    rows.findIndex((row) => row[x] >= target),
  );
  const [a, b] = [rows[after - 1], rows[after]];
  return a[y] + ((b[y] - a[y]) * (target - a[x])) / (b[x] - a[x]);
}

export async function stillPool(resolution, overrides = {}) {
  const simulation = await open("still-pool", { resolution, ...overrides });
  simulation.step(1000);
  const { shape, data } = simulation.field("pressure");
  // Left of the beach, and under the surface at 0.5. Gravity is 1.
  const depths = Array.from({ length: Math.floor(resolution / 2) }, (_, j) => 0.5 - (j + 0.5) / resolution);
  const error = largest(depths.map((depth, j) => Math.abs(data[j * shape[1] + 2] - depth)));
  const speed = simulation.measures().max_speed;
  simulation.close();
  return [
    [`still-pool at ${resolution}: top speed after 1,000 steps, over sqrt(g depth)`, speed / Math.sqrt(0.5), 1e-3],
    [`still-pool at ${resolution}: error in the hydrostatic pressure, over its largest`, error / 0.5, 2e-3],
  ];
}

export async function damBreak(overrides = {}) {
  const rows = await history("dam-break", overrides, { time: 50 });
  const shift = interpolate(rows, "front", "time", 1.44) - 1.19 / Math.SQRT2;
  const errors = MARTIN_AND_MOYCE.map(([time, front]) =>
    Math.abs(interpolate(rows, "time", "front", Math.max(time / Math.SQRT2 + shift, 0)) / front - 1),
  );
  return [
    ["dam-break: the front's largest error against Martin and Moyce", largest(errors), 0.1],
    ["dam-break: drift in area, from t = 30 to 50", areaDrift(rows, 30), 0.03],
  ];
}

export async function slosh(overrides = {}, time = 60) {
  const rows = await history("slosh", overrides, { time });
  // The kinetic energy rises through its mean twice in a period.
  const early = rows.filter((row) => row.time < 16);
  const mean = early.reduce((sum, row) => sum + row.kinetic_energy, 0) / early.length;
  const crossings = (sign) =>
    early
      .filter(
        (row, k) => k > 0 && sign * (row.kinetic_energy - mean) >= 0 && sign * (early[k - 1].kinetic_energy - mean) < 0,
      )
      .map((row) => row.time);
  const [rises, falls] = [crossings(1), crossings(-1)];
  const peaks = falls.map((fall, k) => (fall + rises[k]) / 2);
  const period = (2 * (peaks.at(-1) - peaks[0])) / (peaks.length - 1);
  const theory = (2 * Math.PI) / Math.sqrt(Math.PI * Math.tanh(Math.PI * 0.5));
  return [
    ["slosh: the period's error against linear theory", Math.abs(period / theory - 1), 0.02],
    [`slosh: drift in area, up to t = ${time}`, areaDrift(rows), 0.02],
  ];
}

export async function sieve(overrides = {}) {
  const pegs = Array.from({ length: 19 }, (_, k) => ({
    role: "solid",
    shape: "disc",
    x: 0.05 * (k + 1),
    y: 0.5 - 0.07 * (k % 2),
    radius: 0.022,
  }));
  const block = { role: "liquid", shape: "box", x: 0.5, y: 0.78, width: 0.8, height: 0.3 };
  const scene = { parameters: { resolution: 128, dt: "1.5 * dx", advection: "flip" }, items: [block, ...pegs] };
  return [
    ["a sieve: drift in area, from t = 15 to 20", areaDrift(await history(scene, overrides, { time: 20 }), 15), 0.03],
  ];
}

export async function multigrid(scene, resolution, time) {
  const iterations = (await history(scene, { resolution }, { time })).slice(1).map((row) => row.pressure_iterations);
  const mean = iterations.reduce((a, b) => a + b) / iterations.length;
  return [
    [`${scene} at ${resolution}: mean multigrid iterations to t = ${time} (most: ${largest(iterations)})`, mean, 12],
  ];
}
