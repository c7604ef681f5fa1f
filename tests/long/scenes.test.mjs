import assert from "node:assert/strict";
import { test } from "node:test";
import { presets } from "eddy-lab";
import { failuresOf, PROPERTIES } from "../support/properties.mjs";
import { wildEndsOf } from "../support/sliders.mjs";

for (const { name } of await presets()) {
  test(`${name} stays sensible at both ends of every slider`, async () =>
    assert.deepEqual(await wildEndsOf(name, 200, false), []));
}

// On grids this coarse, a scene now and then has a feature of a cell or two that tips a splash one way or the other.
for (const [name, property] of Object.entries(PROPERTIES)) {
  test(`in all but 1% of 400 random scenes, ${name}`, async () => {
    const failures = await failuresOf(property, 0, 400);
    assert.ok(failures.length <= 4, failures.join("\n"));
  });
}
