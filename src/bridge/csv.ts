import Papa from "papaparse";

// A spreadsheet would run text that begins like a formula. A negative number is not such text.
const LOOKS_LIKE_FORMULA = /^(?![+-]?[\d.]+(e[+-]?\d+)?$)[=+\-@\t\r]/i;

export function toCsv(columns: string[], rows: object[]): string {
  const cells = rows.map((row) => columns.map((column) => (row as Record<string, unknown>)[column]));
  return `${Papa.unparse([columns, ...cells], { newline: "\n", escapeFormulae: LOOKS_LIKE_FORMULA })}\n`;
}
