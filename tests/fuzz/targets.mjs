// Each reader of a user's file, with files that it takes and what must hold of whatever it gives.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";
import { zipSync } from "fflate";
import { pinned } from "../corpus/corpus.mjs";
import { csvOf, npyOf } from "../support/arrays.mjs";
import { ROOT } from "../support/cli.mjs";
import { asciiStl, binaryStl, obj } from "../support/meshes.mjs";
import { diceFor } from "../support/random_scenes.mjs";
import { damagedBytes, damagedScene } from "./mutations.mjs";

const MODULES = [
  ...["airfoil_file", "contract", "mesh_file", "stage_files", "text_file"].map((name) => `src/bridge/${name}`),
  ...["src/node/class_list", "src/node/sweep_table", "web/editor/merge"],
];
const outfile = join(ROOT, "build/fuzzed_modules.mjs");
const stdin = { contents: MODULES.map((name) => `export * from "./${name}.ts";`).join("\n"), resolveDir: ROOT };
await build({ stdin, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
const source = await import(pathToFileURL(outfile));
const { default: createCore } = await import(pathToFileURL(join(ROOT, "dist/node/eddy-core.js")));
const freshCore = async () => source.connect(await createCore({ workers: 0 }));
let core = await freshCore();

const scratch = mkdtempSync(join(tmpdir(), "eddy-fuzz-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const ROWS = [0, 1, 2, 3, 4].map((j) => [0.5, -1e-3, 2, 7.25].map((value) => value * (j + 1)));
const UPPER = [1, 0.7, 0.4, 0.1, 0].map((x) => [x, 0.2 * x * (1 - x)]);
const LOWER = UPPER.map(([x, y]) => [x, -y / 2]).reverse();
const LINK = "https://example.org/#v=1&scene=plume&controls=buoyancy,decay&buoyancy=2";
const SWEEP = [
  ["seed", "status", "error", "until", "steps", "time", "hash", "link", "max_speed"],
  [1, "ok", "", "step 5", 5, 0.05, "12e4", "#v=1&scene=plume", 0.25],
  [2, "failed", '"It is, ""bad"""', "step 5"],
];

const arrayReader = (name, ...samples) => ({
  samples,
  read(bytes) {
    for (const [, { shape, data }] of source.readStageFiles([{ name, bytes }], core.readNpy).fields)
      assert.equal(
        data.length,
        shape.reduce((product, side) => product * side, 1),
      );
  },
});

const meshReader = (name, ...samples) => ({
  samples,
  async read(bytes) {
    const mesh = await source.readMesh({ name, size: bytes.length, bytes: async () => bytes }, core.packMesh);
    const items = [{ role: "solid", shape: "mesh", x: 0.5, y: 0.5, size: 0.5, mesh }];
    try {
      core.link(JSON.stringify({ domain: { depth: 1 }, items }), []);
    } catch (error) {
      assert.match(error.message, /tangle/);
    }
  },
});

const FILES = {
  stl: meshReader("a.stl", asciiStl(1), binaryStl(1)),
  obj: meshReader("a.obj", obj(1)),
  csv: arrayReader("u.csv", csvOf(ROWS), csvOf([["x", "y", "u", "v"], ...ROWS], ";"), `Mine\n${csvOf(ROWS, " ")}`),
  npz: arrayReader(
    "a.npz",
    zipSync({ "u.npy": npyOf(ROWS), "meta.json": Buffer.from('{"step": 2}') }, { mtime: 1e12 }),
  ),
  npy: arrayReader("u.npy", npyOf(ROWS), npyOf(ROWS, { type: Float32Array, isFortran: true })),
  airfoil: {
    samples: [`Selig\n${csvOf([...UPPER, ...LOWER], " ")}`, csvOf([[5, 5], ...UPPER.toReversed(), ...LOWER])],
    read(bytes) {
      const text = source.textOf(bytes);
      if (!source.isAirfoilFile(text)) return;
      for (const [x, y] of source.readAirfoil("it", text)) assert.ok(x >= 0 && x <= 1 && Number.isFinite(y));
    },
  },
  class_list: {
    samples: [
      `One: ${LINK}\nTwo - <${LINK}\n&seed=3>\n`,
      `Week 1\nName;Your link;Note\nOne;${LINK};\nTwo;;late\n"Three; or four";"${LINK}";\n`,
      `Name,Paste a link like ${LINK}\nOne,"${LINK}"\nTwo,"${LINK}"\n`,
    ],
    read(bytes) {
      const { headings, rows, linkColumn } = source.readClassList("it", source.textOf(bytes));
      assert.ok(headings[linkColumn]);
      for (const row of rows) assert.equal(row.filter((cell) => typeof cell === "string").length, headings.length);
    },
  },
  sweep_table: {
    samples: [`${csvOf(SWEEP)}\n`, `\ufeffNotes\r\n${csvOf(SWEEP, ";").replaceAll("\n", "\r\n")}`],
    async read(bytes) {
      const path = join(scratch, "sweep.csv");
      const done = (table) => table.results().flatMap(({ row }) => (row.status === "ok" ? [row.link ?? ""] : []));
      writeFileSync(path, bytes);
      const table = await source.SweepTable.read(path, ["seed"]);
      const before = done(table);
      table.put({ seed: 3, status: "ok", until: "step 5", link: "#new", cfl: 0.5 });
      writeFileSync(path, String(table));
      assert.deepEqual(done(await source.SweepTable.read(path, ["seed"])), [...before, "#new"]);
    },
  },
  link: {
    samples: [
      LINK,
      `<a href="${LINK.replaceAll("&", "&amp;")}">it</a>`,
      `https://example.org/?to=${encodeURIComponent(LINK)}`,
    ],
    read(bytes) {
      const own = core.link(source.textOf(bytes), []);
      assert.equal(core.link(own, []), own);
    },
  },
};

const SCENES = pinned()
  .map(({ scene }) => scene)
  .filter((scene) => JSON.stringify(scene).length < 4000);

let scenesRun = 0;

async function runScene(scene) {
  // A core never frees a run, but a fresh one takes longer than most of these runs.
  if (++scenesRun % 50 === 0) core = await freshCore();
  core.start(1, JSON.stringify(scene), [["resolution", "10"]], { pageLimits: true });
  // A step may be split into a thousand parts.
  for (let step = 0; step < 12 && core.stepFor(30, true); step++);
  core.backToWholeStep();
  core.picture();
  const { link } = core.status();
  assert.doesNotThrow(() => core.link(link, []));
}

/** Whatever only one side changed is in the result. */
function mergeScenes([base, mine, theirs]) {
  const merged = source.merged(base, mine, theirs);
  for (const key of Object.keys({ ...base, ...mine, ...theirs })) {
    const [was, own, other, now] = [base, mine, theirs, merged].map((scene) => JSON.stringify(scene[key]));
    if (own === was || other === was) assert.equal(now, own === was ? other : own);
  }
}

const changed = (scene, dice) => JSON.parse(JSON.stringify(damagedScene(scene, dice.pick(SCENES), dice)));
const withTwoChanged = (base, dice) => [base, changed(base, dice), changed(base, dice)];

export const TARGETS = {
  ...Object.fromEntries(
    Object.entries(FILES).map(([name, { samples, read }]) => [
      name,
      { make: (dice, swelling) => damagedBytes(dice.pick(samples), dice, swelling), read },
    ]),
  ),
  merge: { make: (dice) => withTwoChanged(dice.pick(SCENES), dice), read: mergeScenes },
  scene: { make: (dice) => changed(dice.pick(SCENES), dice), read: runScene },
};

// A reader that passes on the words of a JavaScript error has met something that it did not foresee.
const IS_UNFORESEEN = /call stack|Cannot read prop|is not a function|Invalid \w* ?\w+ length|outside the bounds/;

export const inputOf = (name, seed, swelling) => TARGETS[name].make(diceFor(seed), swelling);

/** Gives whether the input was taken. It throws unless it was, or was refused with a message. */
export async function tryInput(name, input) {
  try {
    await TARGETS[name].read(input);
    return true;
  } catch (error) {
    if (/^(Input|Run)Error$/.test(error.name) && !IS_UNFORESEEN.test(error.message)) return false;
    throw error;
  }
}
