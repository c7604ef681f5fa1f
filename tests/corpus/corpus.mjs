// Links and scene files as a release made them, each with what it must always mean. Lines are added, never changed:
// `node tests/corpus/corpus.mjs SOURCE...` pins more.
import { appendFileSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { open, parameters } from "eddy-lab";

const FILE = new URL("version-1.jsonl", import.meta.url);

export const pinned = (name = FILE) =>
  readFileSync(new URL(name, import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const sourceOf = ({ link, file }) => link ?? fileURLToPath(new URL(file, import.meta.url));

/** The scene, and the value of every key that bears on the flow, defaults included. A preset's wording may change. */
export async function meaningOf(entry) {
  const simulation = await open(sourceOf(entry), { threads: 1 });
  const scene = JSON.parse(simulation.sceneFile());
  simulation.close();
  for (const part of scene.preset === "custom" ? [] : ["title", "caption", "plots"]) delete scene[part];
  const keys = (await parameters(sourceOf(entry))).filter(({ effect }) => effect !== "view");
  return { scene, values: Object.fromEntries(keys.map((each) => [each.key, each.default])) };
}

for (const source of process.argv[1] === fileURLToPath(import.meta.url) ? process.argv.slice(2) : []) {
  const entry = source.startsWith("#") ? { link: source } : { file: source };
  appendFileSync(FILE, `${JSON.stringify({ ...entry, ...(await meaningOf(entry)) })}\n`);
}
