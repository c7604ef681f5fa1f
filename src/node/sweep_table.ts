// The CSV file of a sweep, which is also its record of what is done. People add notes, formulas and columns to it, so
// a line that holds a result is never written again, and new lines follow the file's own conventions.
import Papa from "papaparse";
import { InputError } from "../bridge/contract.js";
import { asText } from "../bridge/csv.js";
import { DELIMITERS, type Line, linesOf, readSheet } from "./spreadsheet.js";

export type Row = Record<string, string | number | null>;

/** These follow the swept keys, and the measures follow them. */
export const RESULT_COLUMNS = ["status", "error", "until", "steps", "time", "hash", "link"];

const LINE_END = /(?<![\r\n])[\r\n]*$/;

const nameOf = (heading: string) => heading.trim().toLowerCase();
const isHeader = ({ cells }: Line) => ["status", "until", "link"].every((name) => cells.map(nameOf).includes(name));

export class SweepTable {
  readonly #header: Line;
  readonly #newline: string;
  readonly #hasDecimalCommas: boolean;

  private constructor(
    readonly lines: Line[],
    readonly delimiter: string,
    readonly mark = "",
  ) {
    this.#header = lines.find(isHeader) as Line;
    const whole = String(this);
    this.#newline = /\r?\n/.exec(whole)?.[0] ?? (whole.includes("\r") ? "\r" : "\n");
    this.#hasDecimalCommas = this.results().some(
      ({ row }) => /^\d+,\d/.test(row.time ?? "") || /^\d+,\d/.test(row.max_speed ?? ""),
    );
  }

  static empty(keys: string[]): SweepTable {
    return new SweepTable(linesOf(`${[...keys, ...RESULT_COLUMNS].join()}\n`, ","), ",");
  }

  /** Any file but an earlier sweep of these keys is refused, so that it is not written over. */
  static async read(path: string, keys: string[]): Promise<SweepTable> {
    const { text, isMarked } = await readSheet(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return { text: "", isMarked: false };
      throw error;
    });
    if (!text.trim()) return SweepTable.empty(keys);
    const delimiter = DELIMITERS.find((mark) => linesOf(text, mark).some(isHeader));
    if (!delimiter)
      throw new InputError(
        `${path} has no row of headings with status, until and link, as a sweep's has. Choose another --out.`,
      );
    const table = new SweepTable(linesOf(text, delimiter), delimiter, isMarked ? "\ufeff" : "");
    if (table.lines.at(-1)?.hasUnclosedQuote)
      throw new InputError(
        `Row ${table.lines.length} of ${path} has a quote that is never closed. Close it, or delete the row.`,
      );
    const lost = keys.find((key) => !table.columns.includes(key));
    if (lost)
      throw new InputError(`${path} has no column headed ${lost}. Put that heading back, or choose another --out.`);
    return table;
  }

  get columns(): string[] {
    return this.#header.cells.map(nameOf);
  }

  /** A last line that is cut off has no status. */
  results(): { line: Line; row: Record<string, string | undefined> }[] {
    const { columns } = this;
    const filled = this.lines.slice(this.lines.indexOf(this.#header) + 1).filter(({ cells }) => cells.some(Boolean));
    return filled.map((line) => {
      const row = Object.fromEntries(columns.map((name, k) => [name, line.cells[k]?.trim()]).reverse());
      return { line, row: { ...row, status: this.#isCutOff(line) ? "" : nameOf(row.status ?? "") } };
    });
  }

  /** Adds a row at the end, or fills it into a line that has no result, whose other cells stay. */
  put(row: Row, line: Line = { cells: [], text: "" }): void {
    this.#endLastLine();
    this.#addColumns(Object.keys(row));
    const { columns } = this;
    const cells = Array.from({ length: Math.max(columns.length, line.cells.length) }, (_, k) => line.cells[k] ?? "");
    for (const [name, value] of Object.entries(row)) {
      const text = asText(value);
      const isNumber = name !== "hash" && /^-?\d*\.\d+(e[+-]?\d+)?$/i.test(text);
      cells[columns.indexOf(nameOf(name))] = isNumber && this.#hasDecimalCommas ? text.replace(".", ",") : text;
    }
    if (!line.text) this.lines.push(line);
    this.#write(line, cells);
  }

  toString(): string {
    return this.mark + this.lines.map(({ text }) => text).join("");
  }

  #isEnded(text: string): boolean {
    return text.at(-1) === this.#newline.at(-1);
  }

  #isCutOff({ text, cells }: Line): boolean {
    return !this.#isEnded(text) && cells.length < this.#header.cells.length;
  }

  #write(line: Line, cells: string[]): void {
    Object.assign(line, { cells, text: Papa.unparse([cells], { delimiter: this.delimiter }) + this.#newline });
  }

  /** One that was cut off loses its status, since it could no longer be told from a whole one. */
  #endLastLine(): void {
    const last = this.lines.at(-1) as Line;
    const status = this.columns.indexOf("status");
    if (this.#isCutOff(last) && last.cells[status]) this.#write(last, last.cells.with(status, ""));
    if (!this.#isEnded(last.text)) last.text += this.#newline;
  }

  /** They go beyond any note that has no heading. */
  #addColumns(names: string[]): void {
    const known = new Set(this.columns);
    const added = names.filter((name) => !known.has(nameOf(name)));
    if (added.length === 0) return;
    const width = this.lines.reduce((most, { cells }) => Math.max(most, cells.length), 0);
    const isResult = new Set(this.results().flatMap(({ line, row }) => (row.status ? [line] : [])));
    for (const line of this.lines.filter((each) => each === this.#header || isResult.has(each))) {
      const more = [
        ...Array(width - line.cells.length).fill(""),
        ...added.map((name) => (line === this.#header ? name : "")),
      ];
      line.cells = [...line.cells, ...more];
      line.text = line.text.replace(LINE_END, () => this.delimiter + more.join(this.delimiter) + this.#newline);
    }
  }
}
