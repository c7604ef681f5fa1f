// What `eddy run --out` writes.
import { access, constants, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { encode as encodePng } from "fast-png";
import { InputError, parameters, RunError, type Simulation, type Status } from "./api.js";
import { toCsv } from "./csv.js";
import { encodeNpy } from "./npy.js";

/** Fails before a run rather than after it. */
export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write to the folder ${folder}: ${(error as Error).message}`);
  }
}

/** A file appears whole or not at all. */
export async function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, contents);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw new RunError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

export async function writeRun(folder: string, simulation: Simulation, status: Status, rows: object[]): Promise<void> {
  const write = (name: string, contents: string | Uint8Array) => writeWhole(join(folder, name), contents);
  const scene = simulation.sceneFile();
  const view = (await parameters(status.link)).find(({ key }) => key === "view")?.default ?? "terrain";
  await write("scene.json", scene);
  await write("measures.csv", toCsv(Object.keys(simulation.measures()), rows));
  await write(`${view}.png`, encodePng({ ...simulation.picture(), channels: 3 }));
  for (const name of simulation.fieldNames()) await write(`${name}.npy`, encodeNpy(simulation.field(name)));
  await write("meta.json", `${JSON.stringify({ ...status, dx: simulation.dx, dt: simulation.dt }, null, 2)}\n`);
}
