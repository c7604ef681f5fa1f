// A class's links: one a line, or a column of a spreadsheet.
import { InputError } from "../bridge/contract.js";
import { DELIMITERS, linesOf } from "./spreadsheet.js";

export interface ClassList {
  headings: string[];
  /** Of each student, a cell for each heading. */
  rows: string[][];
  linkColumn: number;
}

const MOST_ROWS = 10_000;
const MOST_COLUMNS = 1000;
const LONGEST_QUESTION = 500;
const NAMES_SCENE = /scene(=|%(25)*3D)|[#?]v=/i;
const IS_ADDRESS = /https?:\/\/|www\./i;
const looksLikeLink = (text = "") => NAMES_SCENE.test(text) || IS_ADDRESS.test(text);
const filled = (cells: string[]) => cells.filter(Boolean).length;

/** The one that most lines with a link have, outside quotes and outside the link's own lists and entities. */
function delimiterOf(lines: string[]): string | undefined {
  const bare = lines
    .filter(looksLikeLink)
    .map((line) => line.replace(/"[^"]*"|&#?\w+;|controls=\w[\w.]*(,[a-z][\w.]*)*(?=&|$|[\s;])/g, ""));
  const isTable = (mark: string) => 2 * bare.filter((line) => line.includes(mark)).length > bare.length;
  return DELIMITERS.find(isTable);
}

/** A line that can only be more of a link, which mail has broken, goes back on the end of it. */
function rejoined(lines: string[]): string[] {
  const whole: string[] = [];
  for (const line of lines) {
    const goesOn = !looksLikeLink(line) && /^([^\s&=]*[&=]\S*|[\d.]+|[\w-]{30,})$/.test(line);
    whole.push(goesOn ? `${whole.pop()}\n${line}` : line);
  }
  return whole;
}

/** Any words before a link are a name. */
function plainList(lines: string[]): ClassList {
  const rows = rejoined(lines.slice(lines.findIndex(looksLikeLink))).map((line) => {
    const start = [...line.matchAll(/\S+/g)].find(([word]) => looksLikeLink(word))?.index ?? 0;
    const isInMarkup = /[[<]/.test(line.slice(0, start));
    return isInMarkup ? ["", line] : [line.slice(0, start).replace(/(?<![\s:–-])[\s:–-]+$/, ""), line.slice(start)];
  });
  if (rows.some(([name]) => name)) return { headings: ["name", "link"], rows, linkColumn: 1 };
  return { headings: ["link"], rows: rows.map((row) => row.slice(1)), linkColumn: 0 };
}

/** Above the first link: the row that heads its column, rather than a title or a student who has given none. */
function headerAmong(above: string[][], column: number): number {
  const widest = Math.max(0, ...above.map(filled));
  const heads = (cells: string[]) => !!cells[column] && filled(cells) > 1;
  const named = above.findIndex((cells) => heads(cells) && /link|url|address/i.test(cells[column] ?? ""));
  return named >= 0 ? named : above.findIndex((cells) => heads(cells) && filled(cells) === widest);
}

function table(path: string, all: string[][], wanted?: string): ClassList {
  const widths = all.map((cells) => cells.findLastIndex(Boolean) + 1);
  const width = Math.max(...widths);
  if (width > MOST_COLUMNS)
    throw new InputError(
      `Row ${widths.indexOf(width) + 1} of ${path} has more than the limit of ${MOST_COLUMNS} columns.`,
    );
  const columns = Array.from({ length: width }, (_, k) => k);
  const pattern = all.flat().some((cell) => NAMES_SCENE.test(cell)) ? NAMES_SCENE : IS_ADDRESS;
  const counts = columns.map((k) => all.filter((cells) => pattern.test(cells[k] ?? "")).length);
  // One link in another column is a slip, or a comment.
  const likely = columns.filter((k) => (counts[k] ?? 0) >= Math.min(2, Math.max(...counts)));
  // A form's question may hold the link to start from.
  const asks = (cell = "", row = 0) =>
    row === 0 && /\b(link|url|address)\b.*\s.*(http|#v=)/i.test(cell.slice(0, LONGEST_QUESTION));
  const first = all.findIndex((cells, row) => likely.some((k) => looksLikeLink(cells[k]) && !asks(cells[k], row)));
  const header = headerAmong(all.slice(0, first), likely[0] ?? 0);
  const headings = columns.map((k) => all[header]?.[k] || (String(likely) === String(k) ? "link" : `column ${k + 1}`));

  const [linkColumn, other] =
    wanted === undefined ? likely : columns.filter((k) => headings[k]?.toLowerCase() === wanted.trim().toLowerCase());
  if (linkColumn === undefined)
    throw new InputError(`${path} has no column "${wanted}". It has ${headings.join(", ")}.`);
  if (other !== undefined)
    throw new InputError(
      `${path} has links under both "${headings[linkColumn]}" and "${headings[other]}". Choose one with --column.`,
    );
  // With no headings, a line above the first link may be a student who gave none, unless it is not of the table at all.
  const isTitle = (cells: string[], k: number) => (header >= 0 ? k <= header : k < first && cells.length < 2);
  const rows = all.filter((cells, k) => !isTitle(cells, k) && String(cells) !== String(all[header]));
  const used = columns.filter((k) => k === linkColumn || all[header]?.[k] || rows.some((cells) => cells[k]));
  return {
    headings: used.map((k) => headings[k] ?? ""),
    rows: rows.map((cells) => used.map((k) => cells[k] ?? "")),
    linkColumn: used.indexOf(linkColumn),
  };
}

export function readClassList(path: string, text: string, column?: string): ClassList {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.trim() && line)
    .filter(Boolean);
  if (!lines.some(looksLikeLink)) throw new InputError(`${path} holds no link.`);
  if (lines.length > MOST_ROWS) throw new InputError(`${path} has more than the limit of ${MOST_ROWS} lines.`);
  const delimiter = delimiterOf(lines);
  if (!delimiter) return plainList(lines.map((line) => line.trim().replace(/^"(.*)"$/, "$1")));
  const cells = linesOf(text.replace(/^sep=.\s*/i, ""), delimiter).map((line) => line.cells.map((cell) => cell.trim()));
  const unclosed = cells
    .flat()
    .find((cell) => cell.split("\n").filter((line) => line.includes(delimiter) && looksLikeLink(line)).length > 1);
  if (unclosed) throw new InputError(`${path} has a quote that is never closed, before ${unclosed.slice(0, 20)}.`);
  return table(path, cells.filter(filled), column);
}
