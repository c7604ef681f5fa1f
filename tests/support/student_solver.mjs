// The textbook solver of docs/teaching.md as a student might write it: plain arrays of rows, in double precision.
// Each option plants one mistake.

export const mapped = (rows, value) => rows.map((row, j) => row.map((old, i) => value(j, i, old)));

const OFFSETS = { smoke: [0.5, 0.5], u: [0, 0.5], v: [0.5, 0] };

function read(rows, [offsetX, offsetY], x, y) {
  const split = (position, count) => {
    const clamped = Math.min(Math.max(position, 0), count - 1);
    const low = Math.min(Math.floor(clamped), count - 2);
    return [low, clamped - low];
  };
  const [[i, s], [j, t]] = [split(x - offsetX, rows[0].length), split(y - offsetY, rows.length)];
  return (
    (1 - t) * ((1 - s) * rows[j][i] + s * rows[j][i + 1]) + t * ((1 - s) * rows[j + 1][i] + s * rows[j + 1][i + 1])
  );
}

const withWalls = ({ u, v }) => ({
  u: mapped(u, (_, i, value) => (i === 0 || i === u.length ? 0 : value)),
  v: mapped(v, (j, _, value) => (j === 0 || j === u.length ? 0 : value)),
});

export function sources({ smoke }, { dx }) {
  return {
    smoke: mapped(smoke, (j, i, old) => (Math.hypot((i + 0.5) * dx - 0.45, (j + 0.5) * dx - 0.15) <= 0.08 ? 1 : old)),
  };
}

/** Positions are in cells. */
export function advect(fields, { dx, dt }, { reach = dt / dx, readsAt = OFFSETS } = {}) {
  const flow = (x, y) => [read(fields.u, OFFSETS.u, x, y), read(fields.v, OFFSETS.v, x, y)];
  const carry = (name) =>
    mapped(fields[name], (j, i) => {
      const [x, y] = [i + OFFSETS[name][0], j + OFFSETS[name][1]];
      const [u, v] = flow(x, y);
      const [midU, midV] = flow(x - (reach * u) / 2, y - (reach * v) / 2);
      return read(fields[name], readsAt[name] ?? OFFSETS[name], x - reach * midU, y - reach * midV);
    });
  return { smoke: carry("smoke"), ...withWalls({ u: carry("u"), v: carry("v") }) };
}

export function forces({ u, v, smoke }, { dt }, { lift = 0.5 * dt } = {}) {
  return {
    u,
    v: mapped(v, (j, i, old) =>
      j === 0 || j === smoke.length ? 0 : old + (lift * (smoke[j - 1][i] + smoke[j][i])) / 2,
    ),
  };
}

export function project({ u, v }, { dx, dt }, { push = dt / dx, isRedBlack = true, sweeps = 10_000 } = {}) {
  const n = u.length;
  const wanted = mapped(v.slice(1), (j, i) => ((u[j][i + 1] - u[j][i] + v[j + 1][i] - v[j][i]) * dx) / dt);
  const p = mapped(wanted, () => 0);
  const count = (j, i) => (i > 0) + (i < n - 1) + (j > 0) + (j < n - 1);
  const around = (j, i) =>
    (i > 0 ? p[j][i - 1] : 0) +
    (i < n - 1 ? p[j][i + 1] : 0) +
    (j > 0 ? p[j - 1][i] : 0) +
    (j < n - 1 ? p[j + 1][i] : 0);
  const isSolved = () =>
    p.every((row, j) =>
      row.every((own, i) => Math.abs(around(j, i) - count(j, i) * own - wanted[j][i]) * (dt / dx) ** 2 <= 1e-5),
    );
  for (let sweep = 0; sweep < sweeps && !isSolved(); sweep++) {
    for (const parity of [0, 1]) {
      for (let j = 0; j < n; j++) {
        for (let i = 0; i < n; i++)
          if (!isRedBlack || (i + j) % 2 === parity) p[j][i] = (around(j, i) - wanted[j][i]) / count(j, i);
      }
    }
  }
  const next = {
    u: mapped(u, (j, i, old) => old - push * (p[j][i] - p[j][i - 1])),
    v: mapped(v, (j, i, old) => old - push * (p[j]?.[i] - p[j - 1]?.[i])),
  };
  return { pressure: p, ...withWalls(next) };
}
