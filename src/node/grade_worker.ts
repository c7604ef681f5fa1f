// Runs one link after another, on a thread that can be ended if one of them takes too long.
import { parentPort } from "node:worker_threads";
import type { JsonObject, Status } from "../bridge/contract.js";
import { type Core, loadCore } from "./core.js";
import { type Duration, drive, stepsLeft } from "./driver.js";
import { Simulation } from "./simulation.js";

export interface Job extends Duration {
  link: string;
  seconds: number;
}

export interface Result {
  status?: Status;
  changes?: string;
  error?: string;
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const PARTS = ["engine", "domain", "initial", "items", "painted", "curves", "scales", "panes", "strokes", "past"];

/** From its preset, in whatever bears on the flow. */
function changesIn(core: Core, { scene, short_link: link }: Status): string {
  if (scene === "custom") return "a scene of their own";
  const [theirs, usual] = [core.document(link), core.document(scene)];
  const isView = new Set(
    core.parameters(link, []).flatMap(({ key, effect }) => (effect === "view" ? [key.replace("eddy.", "")] : [])),
  );
  const values = ["variables", "parameters"].flatMap((part) => {
    const [own, given] = [theirs[part] ?? {}, usual[part] ?? {}] as [JsonObject, JsonObject];
    return Object.keys({ ...given, ...own })
      .filter((key) => !same(own[key], given[key]) && (part === "variables" || !isView.has(key)))
      .map((key) => `${key}=${(own[key] as JsonObject | undefined)?.value ?? own[key] ?? "default"}`);
  });
  return [...values, ...PARTS.filter((part) => !same(theirs[part], usual[part]))].join("; ");
}

/** Gives up as soon as it is plain that the run cannot finish in time. */
function pacer(simulation: Simulation, job: Job): () => void {
  const start = performance.now();
  return () => {
    const [spent, { step }] = [(performance.now() - start) / 1000, simulation.clock()];
    const needed = spent + (spent / step) * stepsLeft(job, simulation);
    if (spent > 1 && step >= 3 && needed > 3 * job.seconds)
      throw new Error(
        `It would take about ${needed.toPrecision(2)} s, and the limit is ${job.seconds} s. Raise it with --limit.`,
      );
  };
}

async function rerun(job: Job): Promise<Result> {
  const core = await loadCore();
  try {
    // Straight to the core, so that a student's text is never taken for a file's name.
    core.start(1, job.link, [], { pageLimits: true });
    const simulation = new Simulation(core);
    if (simulation.status().notice?.includes("The link names no scene"))
      return { error: "The link names no scene. It may have been cut off." };
    const changes = changesIn(core, simulation.status());
    return await drive(simulation, job, { afterStep: pacer(simulation, job), isQuiet: true }).then(
      () => ({ status: simulation.status(), changes }),
      (error: Error) => ({ changes, error: error.message }),
    );
  } catch (error) {
    return { error: (error as Error).message };
  }
}

parentPort?.on("message", async (job: Job) => parentPort?.postMessage(await rerun(job)));
