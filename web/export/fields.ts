import { strToU8, type Zippable, zipSync } from "fflate";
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

type Format = "npy" | "csv";

async function filesOf(lab: Lab, format: Format, pane: number, extra: object): Promise<Record<string, Uint8Array>> {
  const status = await lab.api.status(pane);
  const { dx, dt } = lab.moment.panes[pane - 1] ?? {};
  const meta = {
    ...status,
    link: await lab.linkToRun({ pane }),
    short_link: fullLink(status.short_link),
    dx,
    dt,
    ...extra,
  };
  const files: Record<string, Uint8Array> = { "meta.json": strToU8(JSON.stringify(meta, null, 2)) };
  for (const name of await lab.fieldNames({ pane, areForStages: "stage" in extra })) {
    files[`${name}.${format}`] = (format === "npy" ? encodeNpy : encodeCsv)(await lab.api.field(name, pane));
  }
  return files;
}

const zipped = (folders: Zippable) =>
  new Blob([zipSync(folders, { level: 1 }) as BlobPart], { type: "application/zip" });

/** A zip of the chosen pane's fields, a file each, with meta.json. With NPY files it is also an NPZ. */
export async function packFields(lab: Lab, format: Format, extra: object = {}): Promise<Blob> {
  await lab.api.pause();
  return zipped(await filesOf(lab, format, lab.moment.chosen + 1, extra));
}

/** The same in a folder for each pane. */
export async function packAllPanes(lab: Lab, format: Format): Promise<Blob> {
  await lab.api.pause();
  const folders: Zippable = {};
  for (let pane = 1; pane <= lab.moment.panes.length; pane++)
    folders[`pane${pane}`] = await filesOf(lab, format, pane, {});
  return zipped(folders);
}
