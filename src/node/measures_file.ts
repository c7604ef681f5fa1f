import { readFile } from "node:fs/promises";
import { toCsv } from "../bridge/csv.js";
import { GrowingFile } from "./files.js";

const MILLISECONDS_BETWEEN_WRITES = 500;

/** A row for each step, written as the run goes. */
export class MeasuresFile {
  #file: GrowingFile;
  #columns: string[] = [];
  #waiting: object[] = [];
  #written = performance.now();

  /** `first` gives the columns, though it is no row. */
  constructor(
    path: string,
    readonly first: object,
  ) {
    this.#file = new GrowingFile(path);
  }

  async add(row: object): Promise<void> {
    this.#waiting.push(row);
    if (performance.now() - this.#written > MILLISECONDS_BETWEEN_WRITES) await this.#flush();
  }

  async close(): Promise<void> {
    await this.#flush();
    await this.#file.close();
  }

  async #flush(): Promise<void> {
    const rows = this.#waiting.splice(0);
    const columns = new Set(this.#columns);
    for (const row of [this.first, ...rows]) for (const name of Object.keys(row)) columns.add(name);
    if (columns.size > this.#columns.length) await this.#widen([...columns]);
    await this.#file.add(toCsv(this.#columns, rows).replace(/.*\n/, ""));
    this.#written = performance.now();
  }

  /** A recorded change can add a probe part of the way through. */
  async #widen(columns: string[]): Promise<void> {
    const { path } = this.#file;
    const earlier = this.#columns.length > 0 ? (await readFile(path, "utf8")).replace(/.*\n/, "") : "";
    await this.#file.close();
    this.#file = new GrowingFile(path);
    await this.#file.add(
      toCsv(columns, []) + earlier.replaceAll("\n", `${",".repeat(columns.length - this.#columns.length)}\n`),
    );
    this.#columns = columns;
  }
}
