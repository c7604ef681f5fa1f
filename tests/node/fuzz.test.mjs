// A short, seeded part of what build-scripts/fuzz does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inputOf, TARGETS, tryInput } from "../fuzz/targets.mjs";

for (const name of Object.keys(TARGETS)) {
  test(`damaged input is taken whole or refused with a message: ${name}`, async () => {
    let taken = 0;
    for (let seed = 0; seed < 200; seed++) {
      const isTaken = await tryInput(name, inputOf(name, seed)).catch((error) => assert.fail(`seed ${seed}: ${error}`));
      if (isTaken) taken++;
    }
    assert.ok(taken >= 5, `only ${taken} were taken, so the checks on a result have hardly run`);
  });
}
