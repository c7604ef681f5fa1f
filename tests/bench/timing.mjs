export function millisecondsPerStep(simulation, steps) {
  const start = performance.now();
  simulation.step(steps);
  return (performance.now() - start) / steps;
}

/** "median (lowest to highest)" */
export function spread(values) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(value < 3 ? 2 : 1));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}
