// The files of one side of a stage, for `eddy check` and for the page.
import { unzipSync } from "fflate";
import { type Field, InputError, type NamedFields } from "./contract.js";
import { readCsvArray } from "./csv_array.js";
import { textOf } from "./text_file.js";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export interface StageFiles {
  fields: NamedFields;
  /** From meta.json, if it is there. */
  meta: { step?: number; stage?: string; dt?: number; link?: string };
}

export const MOST_FILE_BYTES = 2 ** 29;
const FIELDS = [
  "u",
  "v",
  "pressure",
  "smoke",
  "temperature",
  "fuel",
  "red",
  "green",
  "blue",
  "liquid",
  "particles",
  "tracers",
];
const SYNONYMS = new Map(Object.entries({ p: "pressure", density: "smoke", dye: "smoke" }));

const baseName = (path: string) => path.toLowerCase().replace(/.*[/\\]/, "");

/** "U_new.CSV" holds u. */
function fieldIn(path: string): string | undefined {
  const [, word = ""] = /^([a-z]+)([-_ ][^.]*)?\.(npy|csv|tsv|txt)$/.exec(baseName(path)) ?? [];
  return SYNONYMS.get(word) ?? FIELDS.find((field) => field === word);
}

export const isStageFile = (path: string): boolean =>
  fieldIn(path) !== undefined || /^meta\.json$|^[^.].*\.(npz|zip)$/.test(baseName(path));

function naming<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InputError(`Cannot read ${name}: ${(error as Error).message}`);
  }
}

function unpacked(file: NamedBytes): NamedBytes[] {
  if (!/\.(npz|zip)$/i.test(file.name)) return [file];
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total += originalSize;
    if (total > MOST_FILE_BYTES) throw new Error("it unpacks to more than 512 MB.");
    if (/^arr_\d+\.npy$/.test(name))
      throw new Error("its arrays have no names. Save them as in np.savez(file, u=u, v=v).");
    return isStageFile(name);
  };
  return Object.entries(naming(file.name, () => unzipSync(file.bytes, { filter }))).map(([name, bytes]) => ({
    name: `${file.name}/${name}`,
    bytes,
  }));
}

export function readStageFiles(files: NamedBytes[], readNpy: (bytes: Uint8Array) => Field): StageFiles {
  const found: StageFiles = { fields: [], meta: {} };
  const sources = new Map<string, string>();
  for (const { name, bytes } of files.flatMap(unpacked)) {
    if (baseName(name) === "meta.json") {
      const { step, stage, dt, link } = naming(name, () => JSON.parse(textOf(bytes)) ?? {});
      found.meta = {
        step: Number.isSafeInteger(step) ? step : undefined,
        stage: typeof stage === "string" ? stage : undefined,
        dt: typeof dt === "number" ? dt : undefined,
        link: typeof link === "string" ? link : undefined,
      };
    }
    const field = fieldIn(name);
    if (!field) continue;
    if (sources.has(field)) throw new InputError(`Both ${sources.get(field)} and ${name} hold ${field}. Remove one.`);
    sources.set(field, name);
    found.fields.push([
      field,
      naming(name, () => (/\.npy$/i.test(name) ? readNpy(bytes) : readCsvArray(textOf(bytes)))),
    ]);
  }
  return found;
}
