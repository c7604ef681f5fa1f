export function millisecondsFor(work, repeats = 1) {
  const start = performance.now();
  for (let repeat = 0; repeat < repeats; repeat++) work();
  return (performance.now() - start) / repeats;
}

export const millisecondsPerStep = (simulation, steps) => millisecondsFor(() => simulation.step(steps)) / steps;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** "median (lowest to highest)" */
export function spread(values) {
  const brief = (value) => value.toFixed(value < 3 ? 2 : 1);
  return `${brief(median(values))} (${brief(Math.min(...values))} to ${brief(Math.max(...values))})`;
}

/** Gives what each contestant returned in each round. Taking turns makes a busy machine slow them all alike. */
export async function inTurn(rounds, ...contestants) {
  const results = contestants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [k, contestant] of contestants.entries()) results[k].push(await contestant());
  }
  return results;
}

export const ratios = (above, below) => above.map((value, round) => value / below[round]);

export function print(title, rows) {
  const width = Math.max(...rows.map(([name]) => String(name).length));
  console.log([title, ...rows.map(([name, text]) => `  ${String(name).padEnd(width)}  ${text}`)].join("\n"));
}
