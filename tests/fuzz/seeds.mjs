// node seeds.mjs FOLDER writes what the fuzzer starts from: the pinned links and scenes, a past, a mesh and some arrays.
import { mkdirSync, writeFileSync } from "node:fs";
import { pinned } from "../corpus/corpus.mjs";
import { npyOf } from "../support/arrays.mjs";
import { diceFor } from "../support/random_scenes.mjs";
import { damagedScene } from "./mutations.mjs";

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
// Mutations of bytes seldom leave a scene that runs, and the sanitizers see what WebAssembly would let pass.
const whole = scenes.map((text) => JSON.parse(text));
const damaged = Array.from({ length: 6000 }, (_, seed) => {
  const dice = diceFor(seed);
  return JSON.stringify(damagedScene(dice.pick(whole), dice.pick(whole), dice));
});
const past = [
  { step: 1, was: { "/parameters/buoyancy": 0.5, "/variables/a": 2, "/items/0/ax": null } },
  { step: 1, stage: 2, stroke: [0.2, 0.2, 0.5, 0.5, 0.1, 1, 0, 1, 0, "#ff8800"] },
];
const seeds = [
  ...pinned().flatMap(({ link }) => link ?? []),
  ...scenes,
  ...damaged,
  ...scenes.map((text) => `+${text}`),
  ...arrays,
  JSON.stringify({ variables: { a: 1 }, items: [{ role: "force", shape: "everywhere", ax: "-a * u" }], past }),
  "*[1,[0,0,0,900,0,0,-900,900,0,0,-900,900],[0,1,2,0,0,1,0,1,0,1,0,0]]",
  '<a href="https://example.org/?to=%23v%3D1%26scene%3Dplume&amp;b=1">#v=1&scene=plu\n> me</a>',
];
mkdirSync(folder, { recursive: true });
for (const [k, seed] of seeds.entries()) writeFileSync(`${folder}/seed-${k}`, seed);
