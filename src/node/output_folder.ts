// What `eddy run --out` writes.
import { access, constants, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { encode as encodePng } from "fast-png";
import { onExit } from "signal-exit";
import writeFileAtomic from "write-file-atomic";
import { toCsv } from "../bridge/csv.js";
import { encodeNpy } from "../bridge/npy.js";
import { InputError, parameters, RunError, type Simulation, type Status } from "./api.js";

export type RunStatus = Omit<Status, "short_link" | "reruns">;

/** Fails before a run rather than after it. */
export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write to the folder ${folder}: ${(error as Error).message}`);
  }
}

/** A file appears whole or not at all, even if the run is interrupted. */
export async function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  // A signal that comes during the write is handled up to two turns later, and would be lost if nothing still listened.
  const stopListening = onExit(() => {});
  try {
    await writeFileAtomic(path, typeof contents === "string" ? contents : Buffer.from(contents), { fsync: false });
  } catch (error) {
    throw new RunError(`Cannot write ${path}: ${(error as Error).message}`);
  } finally {
    await setImmediate();
    await setImmediate();
    stopListening();
  }
}

/** Takes one more step, and writes the fields before and after each of its stages. */
export async function writeStages(folder: string, simulation: Simulation): Promise<void> {
  const { steps, time, link } = simulation.status();
  const files: [string, string | Uint8Array][] = [];
  simulation.stepByStages((stage, side, dt) => {
    const place = join(folder, "stages", stage, side);
    const meta = { stage, step: steps + 1, time: time + (simulation.dt - dt), dx: simulation.dx, dt, link };
    files.push([join(place, "meta.json"), `${JSON.stringify(meta, null, 2)}\n`]);
    for (const name of simulation.fieldNames())
      files.push([join(place, `${name}.npy`), encodeNpy(simulation.field(name))]);
  });
  for (const [path, contents] of files) {
    await prepareFolder(dirname(path));
    await writeWhole(path, contents);
  }
}

export async function writeRun(
  folder: string,
  simulation: Simulation,
  status: RunStatus,
  rows: object[],
): Promise<void> {
  const write = (name: string, contents: string | Uint8Array) => writeWhole(join(folder, name), contents);
  const scene = simulation.sceneFile();
  const view =
    (await parameters(status.link)).find(({ key, choices }) => choices && /^(eddy\.)?view$/.test(key))?.default ??
    "terrain";
  await write("scene.json", scene);
  await write("measures.csv", toCsv(Object.keys(simulation.measures()), rows));
  await write(`${view}.png`, encodePng({ ...simulation.picture(), channels: 3 }));
  for (const name of simulation.fieldNames()) await write(`${name}.npy`, encodeNpy(simulation.field(name)));
  await write("meta.json", `${JSON.stringify({ ...status, dx: simulation.dx, dt: simulation.dt }, null, 2)}\n`);
}
