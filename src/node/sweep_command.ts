import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, type Overrides, open, RunError } from "./api.js";
import { type Core, loadCore } from "./core.js";
import { type Duration, drive, NO_DURATION } from "./driver.js";
import { prepareFolder, writeWhole } from "./files.js";
import { holdingSignals, Interrupted } from "./interruption.js";
import { sceneText } from "./scene_source.js";
import { RESULT_COLUMNS, type Row, SweepTable } from "./sweep_table.js";

type Case = Record<string, string>;

export interface SweepOptions extends Duration {
  threads?: string;
  out?: string;
  shard?: string;
}

const MOST_CASES = 100_000;

/** The same for 1, 1.0 and a spreadsheet's 1,00E+00. */
function byValue(text = ""): string {
  const number = Number(text.replace(",", "."));
  return text === "" || Number.isNaN(number) ? text.toLowerCase().replace(/^'/, "") : String(number);
}

/** "a,b,c", or "lo:hi:n" for n evenly spaced numbers. */
function valuesOf(key: string, text: string): string[] {
  if (!text.includes(":")) {
    const values = text.split(",").map((value) => value.trim());
    return values.filter((value, k) => values.findIndex((other) => byValue(other) === byValue(value)) === k);
  }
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
function combinations(axes: Overrides): Case[] {
  return Object.entries(axes).reduce<Case[]>(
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
function shardOf(cases: Case[], shard = "1/1"): Case[] {
  const [, index = -1, count = 0] = (/^(\d+)\/(\d+)$/.exec(shard) ?? []).map(Number);
  if (count < 1 || index > count)
    throw new InputError(`--shard is "${shard}", but it must be i/n, such as 2/8, with i at most n.`);
  return cases.filter((_, k) => (k + 1) % count === index % count);
}

async function runCase(scene: string, values: Case, options: SweepOptions, stop?: AbortSignal): Promise<Row> {
  const simulation = await open(
    scene,
    options.threads === undefined ? values : { ...values, threads: options.threads },
  );
  try {
    await drive(simulation, options, { stop });
    const { steps, time, hash, link: address, measures, notice = "" } = simulation.status();
    const named = Object.entries(measures).map(([name, value]) => [name in values ? `measured_${name}` : name, value]);
    return { status: "ok", error: "", steps, time, hash, link: address, notice, ...Object.fromEntries(named) };
  } finally {
    simulation.close();
  }
}

/** The swept scene. Its links say which case a row is of, however a spreadsheet has spelt or rounded the values. */
class Subject {
  readonly #usual: [string, string][];
  readonly known: string[];

  constructor(
    readonly core: Core,
    readonly text: string,
    keys: string[],
  ) {
    const settings = core.parameters(text, []);
    this.known = settings.map(({ key }) => key);
    this.#usual = keys.map((key) => {
      if (RESULT_COLUMNS.includes(key))
        throw new InputError(`${key} cannot be swept, since a column of the results has that name.`);
      const own = key.replace(/^pane\d\./, "");
      const value = String(
        settings.find((setting) => [setting.key, `eddy.${setting.key}`].includes(own))?.default ?? 0,
      );
      // The core words the error of a wrong key, and suggests another.
      core.link(text, [[key, value]]);
      return [key, value];
    });
  }

  /** Empty for values that the scene refuses. */
  linkTo(values: Case): string {
    return this.#link(this.text, Object.entries(values));
  }

  isSceneOf(link: string): boolean {
    return this.#link(link, this.#usual) === this.#link(this.text, this.#usual);
  }

  /** Whatever moment it names. */
  #link(source: string, pairs: [string, string][]): string {
    try {
      return withoutMoment(this.core.link(source, pairs));
    } catch {
      return "";
    }
  }
}

const withoutMoment = (link = "") => link.replace(/&at_(step|stage|iteration)=\d+/g, "");

function checkIsOf(table: SweepTable, path: string, subject: Subject, keys: string[], until: string): void {
  const before = table.columns.slice(0, table.columns.indexOf("status"));
  // A column may have been moved there, and a measure may share a key's name. A swept key stands in the links.
  const isSwept = (name: string) => table.results().some(({ row }) => row.link?.includes(`${name}=`));
  const other = before.find((name) => subject.known.includes(name) && !keys.includes(name) && isSwept(name));
  if (other) throw new InputError(`${path} is of a sweep that also varies ${other}. Choose another --out.`);
  for (const { line, row } of table.results().filter((result) => result.row.status === "ok")) {
    const where = `Line ${table.lines.indexOf(line) + 1} of ${path}`;
    if (row.until?.toLowerCase().replace(",", ".") !== until)
      throw new InputError(
        `${where} is of a run to ${row.until}, and this one goes to ${until}. Choose another --out.`,
      );
    if (!row.link?.includes("scene="))
      throw new InputError(`${where} has lost its link, which says what was run. Put it back, or delete the line.`);
    if (!subject.isSceneOf(row.link))
      throw new InputError(`${where} is of another scene, by its link. Choose another --out.`);
  }
}

async function pathFor(out: string): Promise<string> {
  const isFolder = await stat(out).then(
    (entry) => entry.isDirectory(),
    () => out.endsWith("/"),
  );
  const path = isFolder ? join(out, "sweep.csv") : out;
  await prepareFolder(dirname(path));
  return path;
}

export async function sweep(scene: string, given: Overrides, options: SweepOptions): Promise<void> {
  if (options.steps === undefined && options.time === undefined) throw new InputError(NO_DURATION);
  const axes = Object.fromEntries(Object.entries(given).map(([key, text]) => [key.trim().toLowerCase(), text]));
  const keys = Object.keys(axes);
  const cases = shardOf(combinations(axes), options.shard);
  const core = await loadCore();
  const subject = new Subject(core, await sceneText(scene, core), keys);
  const path = options.out === undefined ? undefined : await pathFor(options.out);
  const until = options.steps === undefined ? `time ${options.time}` : `step ${options.steps}`;

  let table = path === undefined ? SweepTable.empty(keys) : await SweepTable.read(path, keys);
  if (path !== undefined) checkIsOf(table, path, subject, keys, until);
  const done = new Set(table.results().flatMap(({ row }) => (row.status === "ok" ? [withoutMoment(row.link)] : [])));
  let failures = 0;
  async function runAll(stop?: AbortSignal) {
    for (const [k, values] of cases.entries()) {
      const isDone = done.size > 0 && done.has(subject.linkTo(values));
      const name = keys.map((key) => `${key}=${values[key]}`).join(" ");
      console.error(`case ${k + 1} of ${cases.length}: ${name}${isDone ? " (already done)" : ""}`);
      if (isDone) continue;
      const result = await runCase(scene, values, options, stop).catch((error: Error): Row => {
        if (error instanceof Interrupted) throw error;
        console.error(`  failed: ${error.message}`);
        failures++;
        return { status: "failed", error: error.message };
      });
      // The file may have been saved meanwhile.
      if (path !== undefined) table = await SweepTable.read(path, keys);
      const earlier = table
        .results()
        .find(({ row }) => row.status !== "ok" && keys.every((key) => byValue(row[key]) === byValue(values[key])));
      table.put({ ...(earlier ? {} : values), until, ...result }, earlier?.line);
      if (path !== undefined) await writeWhole(path, String(table));
      stop?.throwIfAborted();
    }
  }
  // A file is whole after each case, so there a signal has nothing to wait for.
  if (path === undefined)
    await holdingSignals((stop) => runAll(stop).finally(() => process.stdout.write(String(table))));
  else await runAll().then(() => (cases.length === 0 ? writeWhole(path, String(table)) : undefined));
  if (failures > 0) throw new RunError(`${failures} of ${cases.length} cases failed.`);
}
