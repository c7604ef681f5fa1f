// A 2D array as NumPy, pandas, MATLAB or a spreadsheet saves it.
import Papa from "papaparse";
import { type Field, InputError } from "./contract.js";
import { NUMBER, numberIn } from "./typed_number.js";

const NOT_FINITE = /^([+-]?(nan|inf|infinity)|#[a-z/0!?]+|)$/i;

/** With semicolons, tabs or spaces between them, a comma in a number is its decimal point. */
function cellsIn(text: string): string[][] {
  const lines = text.split(/\r\n?|\n/).filter((line) => /[^\s,;"]/.test(line) && !/^\s*(#\s|%|sep=)/i.test(line));
  const sample = lines[Math.floor(lines.length / 2)]?.trim() ?? "";
  const isSpaced = /\d +[-+.\dn]/i.test(sample) && !/[;\t]/.test(sample);
  const delimiter = [";", "\t"].find((mark) => sample.includes(mark)) ?? ",";
  const rows = isSpaced
    ? lines.map((line) => line.trim().split(/ +/))
    : Papa.parse<string[]>(lines.join("\n"), { delimiter }).data;
  return rows.map((row) => row.map((cell) => cell.trim().replaceAll("−", "-")));
}

const counts = (cells: (string | undefined)[]) =>
  cells.length > 3 &&
  [0, 1].some((first) => cells.every((cell, k) => !!cell && NUMBER.test(cell) && numberIn(cell) === first + k));

/** Drops a title, a header, an index column and empty margins. */
function tableIn(cells: string[][]): string[][] {
  const isData = (row: string[]) =>
    row.filter((cell) => cell !== "" && (NUMBER.test(cell) || NOT_FINITE.test(cell))).length >
    Math.max(1, row.filter(Boolean).length / 2);
  // What follows the headings of particles is data, however it looks.
  const headings = cells.findIndex((row) => row.some((cell) => /^[xy]$/i.test(cell)) && !isData(row));
  const names = cells[headings]?.filter((cell) => /^[xyuv]$/i.test(cell)).join(", ") ?? "";
  const isOfParticles = names.length > 1;
  if (isOfParticles && !/^x, y(, u, v)?$/i.test(names))
    throw new InputError(`its columns are headed ${names}, but must be x and y, and then any u and v, in that order.`);
  let rows = cells.slice(isOfParticles ? headings + 1 : Math.max(cells.findIndex(isData), 0));
  if (counts(rows[0]?.filter(Boolean) ?? [])) rows = rows.slice(1);
  const first = rows.reduce((least, row) => Math.min(least, row.findIndex(Boolean)), Number.POSITIVE_INFINITY);
  const end = rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  const hasIndex = counts(rows.map((row) => row[first]));
  return rows.map((row) => row.slice(hasIndex ? first + 1 : first, end));
}

export function readCsvArray(text: string): Field {
  const rows = tableIn(cellsIn(text));
  const columns = rows[0]?.length ?? 0;
  if (columns === 0) throw new InputError("it holds no numbers.");
  const values = rows.flatMap((row, j) => {
    if (row.length !== columns)
      throw new InputError(`its row ${j} has ${row.length} numbers, but its first has ${columns}.`);
    return row.map((cell, i) => {
      if (!NUMBER.test(cell) && !NOT_FINITE.test(cell))
        throw new InputError(`it has "${cell.slice(0, 30)}" at row ${j}, column ${i}, which is not a number.`);
      return NUMBER.test(cell) ? numberIn(cell) : Number.NaN;
    });
  });
  return { shape: [rows.length, columns], data: Float32Array.from(values) };
}
