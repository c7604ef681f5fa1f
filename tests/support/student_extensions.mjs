// The extensions of docs/checking.md, written from that page alone. Arrays are lists of rows, and places are in cells.
const OFFSETS = { u: [0, 0.5], v: [0.5, 0], smoke: [0.5, 0.5] };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mapped = (rows, change) => rows.map((row, j) => row.map((value, i) => change(value, i, j)));
const sizeOf = ({ u, v }) => [v[0].length, u.length];
const isOnWall = (name, rows, i, j) =>
  (name === "u" && i % (rows[0].length - 1) === 0) || (name === "v" && j % (rows.length - 1) === 0);
const walled = (name, rows) => mapped(rows, (value, i, j) => (isOnWall(name, rows, i, j) ? 0 : value));

function linear(name, rows, [x, y]) {
  const [a, b] = [clamp(x - OFFSETS[name][0], 0, rows[0].length - 1), clamp(y - OFFSETS[name][1], 0, rows.length - 1)];
  const [i, j] = [Math.min(Math.floor(a), rows[0].length - 2), Math.min(Math.floor(b), rows.length - 2)];
  const along = (row) => row[i] + (a - i) * (row[i + 1] - row[i]);
  return along(rows[j]) + (b - j) * (along(rows[j + 1]) - along(rows[j]));
}

function cubic(name, rows, [x, y], limit) {
  const mirrored = (k, count, isAcross) => {
    if (k >= 0 && k < count) return [k, 1];
    return isAcross ? [k < 0 ? -k : 2 * (count - 1) - k, -1] : [k < 0 ? -1 - k : 2 * count - 1 - k, 1];
  };
  const at = (i, j) => {
    const [[column, first], [row, second]] = [
      mirrored(i, rows[0].length, name === "u"),
      mirrored(j, rows.length, name === "v"),
    ];
    return first * second * rows[row][column];
  };
  const through = (place, valueAt) => {
    const [f0, f1, f2, f3] = [-1, 0, 1, 2].map((k) => valueAt(Math.floor(place) + k));
    const [t, delta] = [place - Math.floor(place), f2 - f1];
    const [d1, d2] = [limit((f2 - f0) / 2, delta), limit((f3 - f1) / 2, delta)];
    return f1 + d1 * t + (3 * delta - 2 * d1 - d2) * t ** 2 + (d1 + d2 - 2 * delta) * t ** 3;
  };
  return through(y - OFFSETS[name][1], (j) => through(x - OFFSETS[name][0], (i) => at(i, j)));
}

export const READERS = {
  linear,
  fedkiw: (...where) => cubic(...where, (slope, delta) => (slope * delta > 0 ? slope : 0)),
  monotone: (...where) =>
    cubic(...where, (slope, delta) => clamp(slope, Math.min(0, 3 * delta), Math.max(0, 3 * delta))),
};

function moved(fields, place, reach, rule, gap = 0) {
  const flowAt = (point) => [linear("u", fields.u, point), linear("v", fields.v, point)];
  const step = (by, flow) => place.map((value, axis) => value + by * reach * flow[axis]);
  const here = flowAt(place);
  const mean = {
    euler: here,
    midpoint: flowAt(step(0.5, here)),
    heun: flowAt(step(1, here)).map((end, axis) => (end + here[axis]) / 2),
  }[rule];
  return step(1, mean).map((value, axis) => clamp(value, gap, sizeOf(fields)[axis] - gap));
}

export function advect(fields, { dx, dt }, { rule = "midpoint", read = linear } = {}) {
  const carried = Object.entries(OFFSETS).map(([name, [x, y]]) => [
    name,
    walled(
      name,
      mapped(fields[name], (_, i, j) => read(name, fields[name], moved(fields, [i + x, j + y], -dt / dx, rule))),
    ),
  ]);
  const tracers = fields.particles?.map((row) =>
    moved(
      fields,
      row.map((value) => value / dx),
      dt / dx,
      rule,
    ).map((value) => value * dx),
  );
  return { ...Object.fromEntries(carried), ...(tracers && { particles: tracers }) };
}

export function flip(fields, { dx, dt }, { pic = 0.03, rule = "midpoint" } = {}) {
  const particles = fields.particles.map(([x, y, ...own]) => {
    const place = [x / dx, y / dx];
    const [now, last] = ["", "last_"].map((when) => (name) => linear(name, fields[when + name], place));
    const velocity = ["u", "v"].map((name, axis) => now(name) + (1 - pic) * (own[axis] - last(name)));
    const smoke = () =>
      clamp(own[2] + now("smoke") - last("smoke"), Math.min(own[2], now("smoke")), Math.max(own[2], now("smoke")));
    return [
      ...moved(fields, place, dt / dx, rule, 0.01).map((value) => value * dx),
      ...velocity,
      fields.liquid ? own[2] : smoke(),
    ];
  });
  const result = { particles };
  for (const [k, name] of (fields.liquid ? ["u", "v"] : ["u", "v", "smoke"]).entries()) {
    const [sums, weights] = [0, 1].map(() => mapped(fields[name], () => 0));
    for (const particle of particles) {
      const [x, y] = OFFSETS[name].map((offset, axis) => particle[axis] / dx - offset);
      for (const j of [Math.floor(y), Math.floor(y) + 1]) {
        for (const i of [Math.floor(x), Math.floor(x) + 1].filter((column) => sums[j]?.[column] !== undefined)) {
          const weight = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (fields.liquid ? particle[4] : 1);
          sums[j][i] += weight * particle[2 + k];
          weights[j][i] += weight;
        }
      }
    }
    result[name] = walled(
      name,
      mapped(fields[name], (old, i, j) => (weights[j][i] > 1e-4 ? sums[j][i] / weights[j][i] : old)),
    );
  }
  return result;
}

export function surface({ liquid, particles }, { dx }) {
  const wet = new Set(particles.map(([x, y]) => `${Math.floor(x / dx)} ${Math.floor(y / dx)}`));
  return { liquid: mapped(liquid, (_, i, j) => Number(wet.has(`${i} ${j}`))) };
}

export const forces = ({ v }, { dt }) => ({
  v: walled(
    "v",
    mapped(v, (value) => value - dt),
  ),
});

const isWetFace = ({ liquid }, name, i, j) =>
  !liquid || liquid[j]?.[i] === 1 || (name === "u" ? liquid[j][i - 1] : liquid[j - 1]?.[i]) === 1;

/** With solids, a liquid, or both. */
export function project(fields, { dx, dt }) {
  const open = (name, i, j) => (isOnWall(name, fields[name], i, j) ? 0 : (fields[`open_${name}`]?.[j][i] ?? 1));
  const p = mapped(fields.smoke, () => 0);
  for (let sweep = 0; sweep < 1500; sweep++) {
    mapped(p, (old, i, j) => {
      const faces = [
        ["u", i, j, -1, 0],
        ["u", i + 1, j, 1, 0],
        ["v", i, j, 0, -1],
        ["v", i, j + 1, 0, 1],
      ];
      let [sum, total] = [0, 0];
      for (const [name, a, b, across, up] of faces.filter(([name, a, b]) => open(name, a, b) > 0)) {
        sum += open(name, a, b) * (p[j + up][i + across] - (dx / dt) * (across + up) * fields[name][b][a]);
        total += open(name, a, b);
      }
      if (total > 0 && fields.liquid?.[j][i] !== 0) p[j][i] = old + 1.8 * (sum / total - old);
    });
  }
  const pushed = (name, across, up) =>
    mapped(fields[name], (value, i, j) =>
      open(name, i, j) > 0 && isWetFace(fields, name, i, j)
        ? value - (dt / dx) * (p[j][i] - p[j - up][i - across])
        : value,
    );
  return { pressure: p, u: pushed("u", 1, 0), v: pushed("v", 0, 1) };
}

export function extrapolate(
  fields,
  _,
  { blend = (known) => known.reduce((sum, value) => sum + value) / known.length } = {},
) {
  const extended = (name) => {
    let rows = mapped(fields[name], (value, i, j) => (isWetFace(fields, name, i, j) ? value : undefined));
    for (let layer = 0; layer < 4; layer++) {
      const old = rows;
      rows = mapped(old, (value, i, j) => {
        const known = [old[j][i - 1], old[j][i + 1], old[j - 1]?.[i], old[j + 1]?.[i]].filter(
          (each) => each !== undefined,
        );
        return value ?? (known.length > 0 ? blend(known) : undefined);
      });
    }
    return walled(
      name,
      mapped(rows, (value) => value ?? 0),
    );
  };
  return { u: extended("u"), v: extended("v") };
}
