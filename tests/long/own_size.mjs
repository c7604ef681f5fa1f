// node own_size.mjs PRESET... runs presets as the page does, at their own resolution. Each takes minutes.
import { test } from "node:test";
import { endure } from "../support/endurance.mjs";
import { hasDepth } from "../support/presets.mjs";

for (const preset of process.argv.slice(2)) {
  test(`${preset} stays finite and bounded at its own size`, async (context) =>
    endure(context, preset, (await hasDepth(preset)) ? 10 : Infinity));
}
