// The quick part of build-scripts/validate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { damBreak, multigrid, sieve, slosh, stillPool } from "../validation/checks.mjs";

const checks = {
  "still water stays still, at three resolutions": async () =>
    (await Promise.all([24, 37, 64].map((size) => stillPool(size)))).flat(),
  "a broken dam follows Martin and Moyce, and keeps its area": () => damBreak(),
  "a tank sloshes at the period of linear theory, and keeps its area": () => slosh({ resolution: 48 }),
  "liquid keeps its area through a sieve": () => sieve({ resolution: 96 }),
  "multigrid copes with moving solids and a free surface": () => multigrid("waterworks", 64, 4),
};

for (const [name, check] of Object.entries(checks)) {
  test(name, async () => {
    for (const [what, measured, limit] of await check()) assert.ok(measured <= limit, `${what}: ${measured}`);
  });
}
