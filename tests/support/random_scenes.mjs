// Seeded scenes that mix every role, side and scheme, each of which can be written out in other coordinates.

/** A linear congruential generator, so that a seed fails in the same way every time. */
export function diceFor(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * next();
  return { between, chance: (odds) => next() < odds, pick: (list) => list[Math.floor(next() * list.length)] };
}

export const GRID_SCHEMES = ["semi-lagrangian", "maccormack", "flux"];
export const SCHEMES = [...GRID_SCHEMES, "flip", "apic"];
const WALLS = ["free-slip", "no-slip"];

function randomShape({ between, pick }, width, size = 1) {
  const place = { x: between(0.2, width - 0.2), y: between(0.2, 0.8), angle: between(0, 180) };
  const [long, short] = [size * between(0.2, 0.4), size * between(0.02, 0.2)];
  return pick([
    { shape: "disc", ...place, radius: long / 2 },
    { shape: "box", ...place, width: long, height: short },
    { shape: "capsule", ...place, length: long, radius: short / 2 },
    {
      shape: "polygon",
      ...place,
      points: [
        [-long / 2, 0],
        [long / 2, -short],
        [0, 0],
        [short, long / 2],
      ],
    },
  ]);
}

/**
 * A plan is a scene of height 1 in plain numbers. `wants` fixes any of its choices: `liquid`, `schemes`, `periodic`,
 * `closed` (no way in or out), `unfed` (nothing adds energy or smoke) and `still` (no solid moves).
 */
export function randomPlan(seed, wants = {}) {
  const dice = diceFor(seed);
  const { between, chance, pick } = dice;
  const resolution = pick([17, 20, 23, 26]);
  const width = pick([19, 24, 31]) / resolution;
  const {
    liquid = chance(0.5),
    periodic = chance(0.25),
    schemes = SCHEMES,
    unfed,
    closed = unfed,
    still = unfed,
  } = wants;
  const some = (most, make) => Array.from({ length: Math.floor(between(0, most + 1)) }, make);
  const heat = !unfed && chance(0.3);
  const wall = () => ({ type: pick(WALLS), ...(heat && chance(0.5) && { temperature: between(0, 1) }) });
  const sides = { left: [wall()], right: [wall()], bottom: [wall()], top: [wall()] };
  if (chance(0.3)) sides.bottom = [{ type: "no-slip", from: 4 / resolution, to: 13 / resolution }];
  if (!closed && chance(0.4)) sides.top = [{ type: "open" }];
  if (periodic) {
    sides.left = sides.right = [{ type: "periodic" }];
    sides.bottom = [wall()];
  } else if (!closed && chance(0.5)) {
    const inflow = { type: "inflow", u: between(0.1, 0.5), smoke: 1, ...(liquid && { liquid: between(0.3, 0.5) }) };
    sides.left = chance(0.5) ? [inflow] : [{ ...inflow, from: 3 / resolution, to: 11 / resolution }];
    sides.right = pick([[{ type: "open" }], [{ type: "open", from: 2 / resolution, to: 14 / resolution }]]);
  }
  const moves = () => !still && chance(0.4) && { drift: between(-0.2, 0.2), spin: between(-60, 60) };
  const fed = (make) => (unfed ? [] : some(1, make));
  const items = [
    ...some(2, () => ({ role: "solid", ...randomShape(dice, width), ...moves() })),
    ...fed(() => ({ role: "force", ...randomShape(dice, width, 1.5), ax: between(-1, 1), ay: between(-1, 1) })),
    ...fed(() => ({ role: "source", ...randomShape(dice, width), smoke: 1, v: between(-0.5, 0.5), rate: 5 })),
    ...(liquid ? some(1, () => ({ role: "liquid", ...randomShape(dice, width, 1.5) })) : []),
    ...(liquid && !closed ? some(1, () => ({ role: "drain", ...randomShape(dice, width, 0.5) })) : []),
    ...(liquid && !closed ? some(1, () => ({ role: "tap", ...randomShape(dice, width), v: -between(0.2, 0.5) })) : []),
  ];
  return {
    width,
    resolution,
    sides,
    items,
    heat,
    swirl: between(-0.3, 0.3),
    depth: liquid ? between(0.25, 0.5) : undefined,
    dt: pick([0.1, 0.5, 1.5]) / resolution,
    viscosity: pick([0, 0, 1e-3, 0.02, 5]),
    buoyancy: liquid || unfed ? 0 : between(0, 1),
    keys: {
      advection: pick(liquid ? schemes.filter((scheme) => scheme !== "flux") : schemes),
      solids: pick(["cut-cell", "cut-cell", "voxel"]),
      backtrace: pick(["midpoint", "heun"]),
      tolerance: 1e-6,
      ...(liquid && { surface: pick(["ghost-fluid", "ghost-fluid", "cells"]) }),
    },
  };
}

/** Puts free bodies in place of the plan's solids and taps. They start apart, each in its own column. */
export function withBodies(plan, seed) {
  const dice = diceFor(~seed);
  const count = plan.width > 1.1 ? 3 : 2;
  const bodies = Array.from({ length: count }, (_, k) => ({
    role: "solid",
    name: `body${k}`,
    ...randomShape(dice, plan.width, 0.55),
    x: ((k + 0.5) * plan.width) / count,
    density: dice.pick([0.01, 0.3, 1, 2, 1000]),
    restitution: dice.pick([0, 0.2, 1]),
  }));
  return { ...plan, items: [...plan.items.filter(({ role }) => role !== "solid" && role !== "tap"), ...bodies] };
}

/** Gives the plan's liquid a skin, a second fluid, or both. */
export function withInterface(plan, seed) {
  const { pick } = diceFor(seed + 1000);
  const [air_density, tension] = pick([
    [0, 0.005],
    [0.001, 0],
    [0.001, 0.005],
    [0.8, 0.002],
    [20, 0.02],
  ]);
  const keys = { solids: plan.keys.solids, tolerance: 1e-5, air_density, contact_angle: pick([40, 90, 130]) };
  return { ...plan, keys, tension };
}

/** The plan as a scene: in other units of `length` and `time`, mirrored, shifted along x, warmer, or carried along x. */
export function sceneOf(plan, { length = 1, time = 1, mirror = false, shift = 0, warmth = 0, stream = 0 } = {}) {
  const sign = mirror ? -1 : 1;
  const [speed, acceleration] = [length / time, length / time ** 2];
  const placeOf = (x) => length * (mirror ? plan.width - x : x + shift);
  const [x, y] = [`(${sign} * (x - ${placeOf(0)}) / ${length})`, `(y / ${length})`];
  const wave = (trig) => `${trig}(2 * pi * ${x} / ${plan.width})`;
  const factors = { u: sign * speed, v: speed, ax: sign * acceleration, ay: acceleration, rate: 1 / time, angle: sign };
  for (const key of ["y", "radius", "width", "height", "length", "from", "to"]) factors[key] = length;
  const scaled = (part) =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [key, key in factors ? factors[key] * value : value]),
    );

  const itemOf = ({ drift = 0, spin = 0, points, ...item }) => ({
    ...scaled(item),
    x: drift + stream ? `${placeOf(item.x)} + ${sign * speed * (drift + stream)} * t` : placeOf(item.x),
    ...(spin && { angle: `${sign * item.angle} + ${(sign * spin) / time} * t` }),
    ...(points && { points: points.map(([along, up]) => [sign * length * along, length * up]) }),
  });
  const stretchOf = (side, { liquid, temperature, ...stretch }) => ({
    ...scaled(stretch),
    ...(liquid && { liquid: `${length * liquid} - y` }),
    ...(temperature && { temperature: temperature + warmth }),
    ...(side === "bottom" && stretch.to && mirror && { from: placeOf(stretch.to), to: placeOf(stretch.from) }),
    ...(stream && stretch.type === "no-slip" && { u: sign * speed * stream }),
  });
  const domain = { width: length * plan.width, height: length };
  for (const [side, stretches] of Object.entries(plan.sides)) {
    const written = stretches.map((stretch) => stretchOf(side, stretch));
    domain[(mirror && { left: "right", right: "left" }[side]) || side] = stretches[0].to ? written : written[0];
  }
  return {
    domain,
    parameters: {
      ...plan.keys,
      resolution: plan.resolution,
      dt: time * plan.dt,
      viscosity: length * speed * plan.viscosity,
      buoyancy: acceleration * plan.buoyancy,
      ...(plan.tension && { surface_tension: length * speed ** 2 * plan.tension }),
      ...((plan.depth || plan.items.some(({ density }) => density)) && { gravity: acceleration }),
      ...(plan.heat && { ambient: warmth, expansion: acceleration, diffusivity: length * speed * 0.01 }),
    },
    initial: {
      u: `${sign * speed} * (${stream} + ${plan.swirl} * ${wave("sin")} * cos(pi * ${y}))`,
      v: `${(-2 * speed * plan.swirl) / plan.width} * ${wave("cos")} * sin(pi * ${y})`,
      smoke: plan.smoke?.replace("y", y) ?? `0.5 + 0.5 * ${wave("sin")} * ${y}`,
      ...(plan.heat && { temperature: `${warmth} + ${y}` }),
      ...(plan.depth && { liquid: `${length * plan.depth} - y` }),
    },
    items: plan.items.map(itemOf),
  };
}
