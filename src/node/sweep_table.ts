// The CSV file of a sweep, which is also its record of what is done.
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { InputError } from "../bridge/contract.js";
import { toCsv } from "../bridge/csv.js";

export type Row = Record<string, string | number>;

/** These follow the swept keys, and the measures follow them. */
export const RESULT_COLUMNS = ["status", "error", "until", "steps", "time", "hash", "link"];

export function formatTable(keys: string[], rows: Row[]): string {
  return toCsv([...new Set([...keys, ...RESULT_COLUMNS, ...rows.flatMap(Object.keys)])], rows);
}

/** The rows of an earlier sweep of these keys. Any other file is refused, so that it is not overwritten. */
export async function readTable(path: string, keys: string[]): Promise<Row[]> {
  const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return "";
    throw new InputError(`Cannot read ${path}: ${error.message}`);
  });
  if (!text.trim()) return [];
  const { data, meta } = Papa.parse<Row>(text, {
    header: true,
    skipEmptyLines: "greedy",
    transformHeader: (name) => name.trim().toLowerCase(),
  });
  const columns = meta.fields ?? [];
  if (
    !columns.includes("status") ||
    String(columns.slice(0, columns.indexOf("status")).sort()) !== String(keys.toSorted())
  ) {
    throw new InputError(
      `${path} does not begin with the header of a sweep of ${keys.join(", ")}. Choose another --out.`,
    );
  }
  // A cut-off last row is not a result.
  return data.filter((row) => Object.keys(row).length === columns.length);
}
