// node seeds.mjs FOLDER writes what the fuzzer starts from: the pinned links and scenes, and some arrays.
import { mkdirSync, writeFileSync } from "node:fs";
import { pinned } from "../corpus/corpus.mjs";
import { npyOf } from "../support/arrays.mjs";

const folder = process.argv[2];
const scenes = pinned().map(({ scene }) => JSON.stringify(scene));
const arrays = [{}, { isFortran: true }].map((options) =>
  npyOf(
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
    options,
  ),
);
const seeds = [
  ...pinned().flatMap(({ link }) => link ?? []),
  ...scenes,
  ...scenes.map((text) => `+${text}`),
  ...arrays,
];
mkdirSync(folder, { recursive: true });
for (const [k, seed] of seeds.entries()) writeFileSync(`${folder}/seed-${k}`, seed);
