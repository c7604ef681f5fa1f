import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { encode as encodePng } from "fast-png";
import { brief } from "../bridge/brief.js";
import { type CheckReport, type FieldVerdict, InputError } from "../bridge/contract.js";
import { isStageFile, MOST_FILE_BYTES, type NamedBytes, readStageFiles } from "../bridge/stage_files.js";
import { type Overrides, open } from "./api.js";
import { loadCore } from "./core.js";
import { prepareFolder, writeWhole } from "./files.js";

export interface CheckOptions {
  stage: string;
  input: string;
  output: string;
  out?: string;
  tolerance?: number;
  json?: boolean;
}

/** `path` is a folder, or one file. */
async function filesAt(path: string): Promise<NamedBytes[]> {
  try {
    const names = (await stat(path)).isDirectory() ? (await readdir(path)).map((name) => join(path, name)) : [path];
    const read = async (name: string) => {
      if ((await stat(name)).size > MOST_FILE_BYTES) throw new Error(`${name} is larger than 512 MB.`);
      return { name, bytes: await readFile(name) };
    };
    const files = await Promise.all(names.filter(isStageFile).map(read));
    if (files.length === 0)
      throw new Error("it has no NPY, NPZ or CSV file named after a field, such as u.npy or smoke.csv.");
    return files;
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

function describe({ name, pass, cause, errors }: FieldVerdict, picture?: string): string[] {
  const lines = [`${name}: ${pass ? "pass" : "FAIL"}`, cause];
  if (errors) {
    const { l1, l2, max, allowed, worst, range } = errors;
    lines.push(`L1 ${brief(l1, 3)}, L2 ${brief(l2, 3)}, largest ${brief(max, 3)} (${brief(allowed, 3)} allowed)`);
    lines.push(
      `worst ${/particles|tracers/.test(name) ? "value" : "cell"} [j=${worst.j}, i=${worst.i}]: yours ${brief(worst.yours, 6)}, Eddy's ${brief(worst.eddy, 6)}`,
    );
    if (picture) lines.push(`error picture: ${picture} (blue -${brief(range)}, yellow +${brief(range)})`);
  }
  return lines.filter(Boolean).map((line, k) => (k > 0 ? `  ${line}` : line));
}

async function writePictures(report: CheckReport, folder: string): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  await prepareFolder(folder);
  for (const { name, picture } of report.fields) {
    const path = join(folder, `error-${name}.png`);
    if (picture) await writeWhole(path, encodePng({ ...picture, channels: 3 })).then(() => paths.set(name, path));
  }
  return paths;
}

/** Gives whether the output passes. */
export async function check(scene: string, overrides: Overrides, options: CheckOptions): Promise<boolean> {
  const { readNpy } = await loadCore();
  const input = readStageFiles(await filesAt(options.input), readNpy);
  const output = readStageFiles(await filesAt(options.output), readNpy);
  if (input.fields.length === 0) throw new InputError(`${options.input} holds no field.`);
  const simulation = await open(scene, overrides);
  try {
    const report = simulation.check({
      stage: options.stage,
      step: input.meta.step ?? 1,
      dt: input.meta.dt,
      input: input.fields,
      output: output.fields,
      tolerance: options.tolerance,
    });
    const besideOutput = (await stat(options.output)).isDirectory() ? options.output : dirname(options.output);
    // A folder that cannot be written to must not change the verdict.
    const pictures = await writePictures(report, options.out ?? besideOutput).catch((error: Error) => {
      console.error(`eddy: ${error.message}`);
      return new Map<string, string>();
    });
    const fields = report.fields.map((field) => ({ ...field, picture: pictures.get(field.name) }));
    const lines = [...report.fields.flatMap((field) => describe(field, pictures.get(field.name))), ...report.notes];
    const left = report.missing.length > 0 ? `, without ${report.missing.join(", ")}` : "";
    console.log(
      options.json
        ? JSON.stringify({ ...report, fields })
        : [...lines, `${report.stage}: ${report.pass ? "pass" : "FAIL"}${left}`].join("\n"),
    );
    return report.pass;
  } finally {
    simulation.close();
  }
}
