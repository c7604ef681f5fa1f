// CSV files that have been through a spreadsheet, and through people's hands.
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { InputError } from "../bridge/contract.js";
import { textOf } from "../bridge/text_file.js";

export interface Line {
  cells: string[];
  /** As it stands in the file, with its line break. */
  text: string;
  /** Such a quote has swallowed the rest of the file. */
  hasUnclosedQuote?: boolean;
}

export const DELIMITERS = ["\t", ";", ","];

/** `isMarked` is for a byte order mark, without which Excel takes a file for another encoding. */
export async function readSheet(path: string): Promise<{ text: string; isMarked: boolean }> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw Object.assign(new InputError(`Cannot read ${path}: ${error.message}`), { code: error.code });
  });
  const text = textOf(bytes);
  const garbled = text.search(/[\ufffd\0]/);
  if (garbled >= 0) {
    const line = text.slice(0, garbled).split("\n").length;
    throw new InputError(`${path} is not UTF-8 text (line ${line}). In a spreadsheet, save it as "CSV UTF-8".`);
  }
  return { text, isMarked: bytes[0] === 0xef || bytes[0] === 0xff };
}

/** Their texts, joined, are the whole file. */
export function linesOf(text: string, delimiter: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: text.includes("\n") ? "\n" : "\r",
    step({ data, errors, meta: { cursor } }) {
      const cells = data.map((cell) => cell.replace(/\r$/, ""));
      const hasUnclosedQuote = errors.some(({ code }) => code === "MissingQuotes");
      if (cursor > start) lines.push({ cells, text: text.slice(start, cursor), hasUnclosedQuote });
      start = cursor;
    },
  });
  return lines;
}
