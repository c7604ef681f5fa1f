// An airfoil's coordinates. A Selig file runs from the trailing edge round the nose and back. A Lednicer file counts its
// two surfaces' points, and then gives each from the nose.
import { InputError, type JsonObject, type Point } from "./contract.js";
import { NUMBER, numberIn } from "./typed_number.js";

const FEWEST_POINTS = 5;
const MOST_POINTS = 1000;
/** This leaves room for empty lines, and for those that `firstLap` drops. */
const MOST_LINES = 10 * MOST_POINTS;
const LARGEST_NUMBER = 1e30;

/** A comma is a decimal point only if something else parts the numbers. */
function numbersIn(line: string): number[] | undefined {
  const bare = line.replace(/["()]/g, "").replaceAll("−", "-").trim();
  const parted = bare
    .split(/[\s;]+/)
    .map((cell) => cell.replace(/(?<!,),+$/, ""))
    .filter(Boolean);
  const cells = parted.length > 1 ? parted : bare.split(",").filter(Boolean);
  const isNumber = (cell: string) => NUMBER.test(cell) && Math.abs(numberIn(cell)) < LARGEST_NUMBER;
  return cells.length > 1 && cells.every(isNumber) ? cells.map(numberIn) : undefined;
}

const linesIn = (text: string) => text.split(/\r\n?|\n/, MOST_LINES + 1).map((line) => line.replace(/[#!].*/, ""));

export const isAirfoilFile = (text: string): boolean =>
  !/[{[]\s*"/.test(text) && linesIn(text).filter((line) => numbersIn(line)?.length === 2).length >= FEWEST_POINTS;

/** Some sites add the camber line and the chord, each from the nose, after the outline. */
function firstLap(points: Point[]): Point[] {
  const xs = points.map(([x]) => x);
  const [nose, tail] = [Math.min(...xs), Math.max(...xs)];
  const along = (k: number) => ((xs[k] ?? tail) - nose) / (tail - nose);
  const atNose = xs.indexOf(nose);
  const end = xs.findIndex((_, k) => k > atNose && along(k) > 0.9 && along(k + 1) < 0.1);
  return end < 0 || along(0) < 0.9 ? points : points.slice(0, end + 1);
}

/** Once round, scaled to a chord of 1 with the nose at x = 0. */
export function readAirfoil(name: string, text: string): Point[] {
  const lines = linesIn(text);
  if (lines.length > MOST_LINES)
    throw new InputError(`${name} is too long: an airfoil has ${MOST_POINTS} points at most.`);
  const isPoint = (line: string) => numbersIn(line)?.length === 2;
  const [first, last] = [lines.findIndex(isPoint), lines.findLastIndex(isPoint)];
  const stray = lines.findIndex((line, k) => k > first && k < last && /\d/.test(line) && !isPoint(line));
  if (stray >= 0)
    throw new InputError(`Line ${stray + 1} of ${name} is not two numbers: ${lines[stray]?.slice(0, 40)}`);
  let points = lines.filter(isPoint).map((line) => numbersIn(line) as Point);
  const [upper = 0, lower = 0] = points[0] ?? [];
  if ([upper, lower].every((count) => Number.isInteger(count) && count > 2)) {
    if (upper + lower !== points.length - 1)
      throw new InputError(`${name} counts ${upper} and ${lower} points, but has ${points.length - 1}.`);
    points = [...points.slice(1, upper + 1).reverse(), ...points.slice(upper + 1)];
  }
  points = firstLap(points);
  if (points.length < FEWEST_POINTS || points.length > MOST_POINTS)
    throw new InputError(
      `${name} has ${points.length} points, but an airfoil needs ${FEWEST_POINTS} to ${MOST_POINTS}.`,
    );
  const nose = Math.min(...points.map(([x]) => x));
  const chord = Math.max(...points.map(([x]) => x)) - nose;
  const scaled = points.map(([x, y]) => [x - nose, y].map((part) => Number((part / chord).toFixed(6))) as Point);
  if (![scaled[0], scaled.at(-1)].every((end) => (end?.[0] ?? 0) > 0.9))
    throw new InputError(
      `${name} does not go round from the trailing edge and back. Is it cut off, or one surface alone?`,
    );
  return scaled.filter((point, k) => String(point) !== String(scaled.at(k - 1)));
}

/** Gives the scene's first airfoil this section, or else adds one that has it. */
export function fitAirfoil(document: JsonObject, points: Point[], fresh: JsonObject): void {
  const items = (document.items ?? []) as JsonObject[];
  const own = items.find(({ shape }) => String(shape).toLowerCase() === "airfoil");
  if (own) Object.assign(own, { naca: undefined, points });
  else document.items = [...items, { role: "solid", shape: "airfoil", ...fresh, points }];
}
