import { damBreak, multigrid, sieve, slosh, stillPool } from "./checks.mjs";

// Each time takes the scene past its most violent moment.
const SCENES = {
  "plume-obstacle": 3,
  "plume-slope": 4,
  "plume-flip": 2,
  "dam-break": 5,
  drop: 2,
  "still-pool": 0.2,
  slosh: 1,
  "wave-tank": 2,
  waterworks: 2,
};

const groups = {
  "still-pool": [48, 75, 128].map((resolution) => () => stillPool(resolution)),
  "dam-break": [damBreak],
  slosh: [slosh],
  sieve: [sieve],
  multigrid: [128, 512].flatMap((resolution) =>
    Object.entries(SCENES).map(
      ([scene, time]) =>
        () =>
          multigrid(scene, resolution, time),
    ),
  ),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups)) {
  if (!(name in groups)) throw new Error(`There is no check "${name}"; try ${Object.keys(groups).join(", ")}.`);
  for (const check of groups[name]) {
    for (const [what, measured, limit] of await check()) {
      console.log(`${measured <= limit ? "pass" : "FAIL"}  ${what}: ${measured.toPrecision(2)} (limit ${limit})`);
      if (!(measured <= limit)) process.exitCode = 1;
    }
  }
}
