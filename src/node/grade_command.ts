// Reruns a class's links, to a row each.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { brief } from "../bridge/brief.js";
import { InputError } from "../bridge/contract.js";
import { toCsv } from "../bridge/csv.js";
import { type ClassList, readClassList } from "./class_list.js";
import { type Duration, NO_DURATION } from "./driver.js";
import { isSameFile, prepareFolder, writeWhole } from "./files.js";
import type { Job, Result } from "./grade_worker.js";
import { holdingSignals } from "./interruption.js";
import { readSheet } from "./spreadsheet.js";

export interface GradeOptions extends Duration {
  out: string;
  expect?: string[];
  column?: string;
  limit: number;
}

interface Expectation {
  measure: string;
  value: number;
  tolerance: number;
}

/** Each may need the page's gigabyte. */
const MOST_AT_ONCE = 4;
const MILLISECONDS_BETWEEN_WRITES = 1000;
/** Measures come from floats, so even an exact one may be off by this fraction. */
const ROUNDING = 1e-6;
const RESULT_COLUMNS = ["status", "reason", "scene", "changes", "steps", "time", "hash", "notice"];

function expectationIn(text: string): Expectation {
  const [, measure = "", value, tolerance, percent] =
    /^\s*([^=\s]+)\s*=\s*(\S+?)\s*[~±]\s*(\S+?)\s*(%?)\s*$/.exec(text) ?? [];
  if (!Number.isFinite(Number(value)) || !(Number(tolerance) >= 0))
    throw new InputError(
      `--expect is "${text}", but it must be MEASURE=VALUE~TOLERANCE, such as 'strouhal=0.164~0.005' or '~3%'.`,
    );
  const scale = percent ? Math.abs(Number(value)) / 100 : 1;
  return {
    measure: measure.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    value: Number(value),
    tolerance: Number(tolerance) * scale,
  };
}

function verdictOn({ status, changes, error }: Result, expectations: Expectation[]): object {
  if (!status) return { status: "error", reason: error, changes };
  const { scene, steps, time, hash, notice, measures } = status;
  const readings: Record<string, number | null> = { steps, time, ...measures };
  const faults = expectations.flatMap(({ measure, value, tolerance }) => {
    const found = Object.hasOwn(readings, measure) ? readings[measure] : undefined;
    if (typeof found !== "number")
      return found === null ? `${measure} is not finite.` : `This scene has no measure ${measure}.`;
    return Math.abs(found - value) <= tolerance + ROUNDING * Math.abs(value)
      ? []
      : `${measure} is ${brief(found, 7)}, and not within ${brief(tolerance)} of ${value}.`;
  });
  return {
    status: faults.length > 0 ? "fail" : "pass",
    reason: faults.join(" "),
    scene,
    changes,
    steps,
    time,
    hash,
    notice,
    ...measures,
  };
}

type Task = [Job, report: (result: Result) => Promise<void>];

/** Runs each job that `next` gives. A worker that is late, or dies, is replaced. */
async function work(next: () => Task | undefined, stop: AbortSignal): Promise<void> {
  let worker: Worker | undefined;
  for (let task = next(); task && !stop.aborted; task = next()) {
    const [job, report] = task;
    worker ??= new Worker(new URL("./grade_worker.js", import.meta.url));
    const late = AbortSignal.timeout(Math.ceil(1000 * job.seconds));
    worker.postMessage(job);
    const result: Result | undefined = await once(worker, "message", { signal: AbortSignal.any([stop, late]) }).then(
      ([answer]) => answer,
      () => undefined,
    );
    if (!result) {
      void worker.terminate();
      worker = undefined;
    }
    const error = late.aborted
      ? `It did not finish within the limit of ${job.seconds} s. Raise it with --limit.`
      : "It ran out of memory.";
    if (result || !stop.aborted) await report(result ?? { error });
  }
  await worker?.terminate();
}

function format({ headings, rows }: ClassList, verdicts: object[]): string {
  const ours = [...new Set([...RESULT_COLUMNS, ...verdicts.flatMap(Object.keys)])];
  const taken = new Set(ours);
  const theirs = headings.map((heading) => {
    let name = heading;
    while (taken.has(name.toLowerCase())) name = `their ${name}`;
    taken.add(name.toLowerCase());
    return name;
  });
  const all = rows.map((cells, k) => ({
    ...Object.fromEntries(theirs.map((name, column) => [name, cells[column]])),
    ...verdicts[k],
  }));
  return toCsv([...theirs, ...ours], all);
}

async function checkOut(links: string, out: string): Promise<void> {
  if (await isSameFile(links, out)) throw new InputError("--out is the file of links itself. Choose another.");
  await prepareFolder(dirname(out));
  const { text } = await readSheet(out).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return { text: "" };
    throw error;
  });
  if (text.trim() && !text.includes(RESULT_COLUMNS.join()))
    throw new InputError(`${out} is not as eddy grade left it, so it will not be written over. Choose another --out.`);
}

export async function grade(links: string, options: GradeOptions): Promise<void> {
  const { steps, time, out, limit: seconds } = options;
  if (steps === undefined && time === undefined) throw new InputError(NO_DURATION);
  const expectations = (options.expect ?? []).map(expectationIn);
  const { text, isMarked } = await readSheet(links);
  const list = readClassList(links, text, options.column);
  await checkOut(links, out);

  const verdicts: object[] = list.rows.map(() => ({
    status: "error",
    reason: "Not run: the grading was stopped first.",
  }));
  let written = performance.now();
  const write = () => writeWhole(out, (isMarked ? "\ufeff" : "") + format(list, verdicts));
  async function report(k: number, result: Result) {
    verdicts[k] = verdictOn(result, expectations);
    if (performance.now() - written < MILLISECONDS_BETWEEN_WRITES) return;
    written = performance.now();
    await write();
  }
  const waiting = [...list.rows.entries()].flatMap(([k, cells]): Task[] => {
    const link = cells[list.linkColumn] ?? "";
    if (/[#=%]|:\/\//.test(link)) return [[{ link, steps, time, seconds }, (result) => report(k, result)]];
    const isElsewhere = cells.some((cell) => /scene=/i.test(cell));
    const reason = link ? "That is not a link." : "There is no link.";
    verdicts[k] = { status: "error", reason: isElsewhere ? "The link is in another column of this row." : reason };
    return [];
  });
  await holdingSignals(async (stop) => {
    const lanes = Math.min(availableParallelism(), MOST_AT_ONCE);
    await Promise.all(Array.from({ length: lanes }, () => work(() => waiting.shift(), stop)));
    await write();
  });
  const count = (status: string) => verdicts.filter((verdict) => Reflect.get(verdict, "status") === status).length;
  console.error(`${out}: ${count("pass")} pass, ${count("fail")} fail, ${count("error")} error`);
  const unknown = expectations.find(({ measure }) => !verdicts.some((verdict) => measure in verdict));
  if (unknown && count("fail") > 0)
    console.error(`eddy: No link has a measure ${unknown.measure}. Is it spelt as in the table?`);
}
