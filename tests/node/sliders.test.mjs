import assert from "node:assert/strict";
import { test } from "node:test";
import { presets } from "eddy-lab";
import { wildEndsOf } from "../support/sliders.mjs";

test("every preset stays sensible at both ends of the sliders that it features", async () => {
  for (const { name } of await presets()) assert.deepEqual(await wildEndsOf(name, 100, true), [], name);
});
