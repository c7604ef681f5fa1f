import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import type { Field } from "../../src/bridge/contract.js";
import { encodeNpy } from "../../src/bridge/npy.js";
import { fullLink } from "../address.js";
import type { Lab } from "../lab.js";

function encodeCsv({ shape, data }: Field): Uint8Array {
  const columns = shape.at(-1) ?? 1;
  // Nine digits give any float back exactly.
  const rows = Array.from({ length: data.length / columns }, (_, j) =>
    Array.from(data.subarray(j * columns, (j + 1) * columns), (value) => Number(value.toPrecision(9))),
  );
  return strToU8(Papa.unparse(rows, { newline: "\n" }));
}

/** A zip of the present fields, a file each, with meta.json. With NPY files it is also an NPZ. */
export async function packFields(lab: Lab, format: "npy" | "csv", extra: object = {}): Promise<Blob> {
  await lab.api.pause();
  const { scene, moment } = lab;
  const meta = {
    ...(await lab.api.status()),
    link: fullLink(),
    dx: scene.size[1] / scene.grid[1],
    dt: moment.dt,
    ...extra,
  };
  const files: Record<string, Uint8Array> = { "meta.json": strToU8(JSON.stringify(meta, null, 2)) };
  for (const name of await lab.loop.request(lab.core.fieldNames)) {
    files[`${name}.${format}`] = (format === "npy" ? encodeNpy : encodeCsv)(await lab.api.field(name));
  }
  return new Blob([zipSync(files, { level: 1 }) as BlobPart], { type: "application/zip" });
}
