import assert from "node:assert/strict";
import { test } from "node:test";
import { failuresOf, PROPERTIES } from "../support/properties.mjs";

for (const [name, property] of Object.entries(PROPERTIES))
  test(`in random scenes, ${name}`, async () => assert.deepEqual(await failuresOf(property, 0, 12), []));
