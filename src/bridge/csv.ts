import Papa from "papaparse";

// A spreadsheet would run text that begins like a formula. A negative number is not such text.
const LOOKS_LIKE_FORMULA = /^(?![+-]?[\d.]+(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** As a cell that a spreadsheet will not run. */
export const asText = (value: unknown): string => String(value ?? "").replace(LOOKS_LIKE_FORMULA, "'$&");

export function toCsv(columns: string[], rows: object[]): string {
  const cells = rows.map((row) => columns.map((column) => (row as Record<string, unknown>)[column]));
  return `${Papa.unparse([columns, ...cells], { newline: "\n", escapeFormulae: LOOKS_LIKE_FORMULA })}\n`;
}
