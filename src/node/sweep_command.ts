import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, link, type Overrides, open, parameters, RunError } from "./api.js";
import { prepareFolder, writeWhole } from "./output_folder.js";
import { checkDuration, type Duration, runWithProgress, stepsIn } from "./run_command.js";
import { formatTable, RESULT_COLUMNS, type Row, readTable } from "./sweep_table.js";

export interface SweepOptions extends Duration {
  threads?: string;
  out?: string;
  shard?: string;
}

const MOST_CASES = 100_000;

/** "a,b,c", or "lo:hi:n" for n evenly spaced numbers. */
function valuesOf(key: string, text: string): string[] {
  if (!text.includes(":")) return [...new Set(text.split(",").map((value) => value.trim()))];
  const parts = text.split(":").map((part) => (part.trim() ? Number(part) : Number.NaN));
  const [low = 0, high = 0, count = 0] = parts;
  if (
    parts.length !== 3 ||
    !parts.every(Number.isFinite) ||
    !Number.isInteger(count) ||
    count < 1 ||
    count > MOST_CASES
  ) {
    throw new InputError(
      `${key} is "${text}", but a range must be lo:hi:n, with n from 1 to ${MOST_CASES}, such as 0:0.5:6.`,
    );
  }
  const at = (k: number) => (low * (count - 1 - k) + high * k) / (count - 1);
  return [...new Set(Array.from({ length: count }, (_, k) => String(count > 1 ? Number(at(k).toPrecision(12)) : low)))];
}

/** The last key varies fastest. */
function combinations(axes: Overrides): Row[] {
  return Object.entries(axes).reduce<Row[]>(
    (cases, [key, text]) => {
      const values = valuesOf(key, String(text));
      if (cases.length * values.length > MOST_CASES)
        throw new InputError(`A sweep can have at most ${MOST_CASES} cases.`);
      return cases.flatMap((earlier) => values.map((value) => ({ ...earlier, [key]: value })));
    },
    [{}],
  );
}

/** Shard n is also shard 0, so a scheduler may count from either. */
function shardOf(cases: Row[], shard = "1/1"): Row[] {
  const [, index = -1, count = 0] = (/^(\d+)\/(\d+)$/.exec(shard) ?? []).map(Number);
  if (count < 1 || index > count)
    throw new InputError(`--shard is "${shard}", but it must be i/n, such as 2/8, with i at most n.`);
  return cases.filter((_, k) => (k + 1) % count === index % count);
}

async function runCase(scene: string, values: Row, options: SweepOptions): Promise<Row> {
  const simulation = await open(
    scene,
    options.threads === undefined ? values : { ...values, threads: options.threads },
  );
  try {
    runWithProgress(simulation, stepsIn(options, simulation));
    const { steps, time, hash, link: address, measures, notice = "" } = simulation.status();
    const named = Object.entries(measures).map(([name, value]) => [name in values ? `measured_${name}` : name, value]);
    return { status: "ok", steps, time, hash, link: address, notice, ...Object.fromEntries(named) };
  } finally {
    simulation.close();
  }
}

async function checkKeys(scene: string, keys: string[]): Promise<void> {
  const known = (await parameters(scene)).map(({ key }) => key);
  for (const key of keys) {
    if (RESULT_COLUMNS.includes(key))
      throw new InputError(`${key} cannot be swept, since a column of the results has that name.`);
    // The core words the error, and suggests a key.
    if (!known.includes(key)) await link(scene, { [key]: 0 });
  }
}

export async function sweep(scene: string, given: Overrides, options: SweepOptions): Promise<void> {
  checkDuration(options);
  const axes = Object.fromEntries(Object.entries(given).map(([key, text]) => [key.trim().toLowerCase(), text]));
  const keys = Object.keys(axes);
  const all = combinations(axes);
  const cases = shardOf(all, options.shard);
  await checkKeys(scene, keys);
  const isFolder = (out: string) =>
    stat(out).then(
      (entry) => entry.isDirectory(),
      () => out.endsWith("/"),
    );
  const path =
    options.out !== undefined && (await isFolder(options.out)) ? join(options.out, "sweep.csv") : options.out;
  if (path !== undefined) await prepareFolder(dirname(path));

  const until = options.steps === undefined ? `time ${options.time}` : `step ${options.steps}`;
  const nameOf = (row: Row) => keys.map((key) => `${key}=${row[key]}`).join(" ");
  const rows = new Map<string, Row>();
  const readEarlier = async () => {
    for (const row of path === undefined ? [] : await readTable(path, keys)) rows.set(nameOf(row), row);
  };
  await readEarlier();
  for (const row of rows.values()) {
    if (row.status !== "ok") continue;
    const now = await link(scene, Object.fromEntries(keys.map((key) => [key, row[key] ?? ""]))).catch(() => "");
    if (row.until !== until || row.link !== now)
      throw new InputError(
        `${path} is of another scene or length of run (${nameOf(row)}, to ${row.until}). Choose another --out.`,
      );
  }

  const order = new Map(all.map((values, k) => [nameOf(values), k]));
  const table = () =>
    formatTable(
      keys,
      [...rows.values()].sort((a, b) => (order.get(nameOf(a)) ?? -1) - (order.get(nameOf(b)) ?? -1)),
    );
  let failures = 0;
  for (const [k, values] of cases.entries()) {
    const isDone = rows.get(nameOf(values))?.status === "ok";
    console.error(`case ${k + 1} of ${cases.length}: ${nameOf(values)}${isDone ? " (already done)" : ""}`);
    if (isDone) continue;
    const result = await runCase(scene, values, options).catch((error: Error): Row => {
      console.error(`  failed: ${error.message}`);
      failures++;
      return { status: "failed", error: error.message };
    });
    await readEarlier();
    rows.set(nameOf(values), { ...values, until, ...result });
    if (path !== undefined) await writeWhole(path, table());
  }
  if (path === undefined) process.stdout.write(table());
  else if (rows.size === 0) await writeWhole(path, table());
  if (failures > 0) throw new RunError(`${failures} of ${cases.length} cases failed.`);
}
