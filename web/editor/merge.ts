import type { Json, JsonObject } from "../../src/bridge/contract.js";

type Part = Json | undefined;

const same = (a: Part, b: Part) => JSON.stringify(a) === JSON.stringify(b);
const isObject = (part: Part): part is JsonObject => typeof part === "object" && part !== null && !Array.isArray(part);
const isListOfObjects = (part: Part): part is JsonObject[] => Array.isArray(part) && part.every(isObject);

function mergedLists(base: JsonObject[], mine: JsonObject[], theirs: JsonObject[]): Json {
  if (Math.min(mine.length, theirs.length) >= base.length) {
    const common = base.map((each, k) => merged(each, mine[k], theirs[k]) ?? null);
    return [...common, ...mine.slice(base.length), ...theirs.slice(base.length)];
  }
  // After a removal, places no longer tell which is which.
  const isIn = (list: JsonObject[], item: JsonObject) => list.some((other) => same(item, other));
  return [
    ...mine.filter((item) => isIn(theirs, item) || !isIn(base, item)),
    ...theirs.filter((item) => !isIn(base, item)),
  ];
}

/** Both sets of changes that were made to `base`. Where they clash, mine wins. */
export function merged(base: Part, mine: Part, theirs: Part): Part {
  if (same(mine, base)) return theirs;
  if (same(theirs, base) || same(theirs, mine)) return mine;
  if (isObject(mine) && isObject(theirs)) {
    const keys = Object.keys({ ...mine, ...theirs });
    return Object.fromEntries(
      keys.map((key) => [key, merged(isObject(base) ? base[key] : undefined, mine[key], theirs[key])]),
    );
  }
  const before = base ?? [];
  return isListOfObjects(before) && isListOfObjects(mine) && isListOfObjects(theirs)
    ? mergedLists(before, mine, theirs)
    : mine;
}
