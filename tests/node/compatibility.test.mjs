import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { open, presets } from "eddy-lab";
import { meaningOf, pinned } from "../corpus/corpus.mjs";
import { ROOT, scratchFolder } from "../support/cli.mjs";

test("every pinned link and scene file still means what it did", async () => {
  for (const { scene, values, ...entry } of pinned()) {
    const now = await meaningOf(entry);
    assert.deepEqual(now.scene, scene);
    for (const key of Object.keys(values))
      assert.equal(now.values[key], values[key], `${key} in ${entry.link ?? entry.file}`);
  }
});

test("every preset is pinned", async () => {
  const links = pinned().map(({ link }) => link);
  for (const { name } of await presets())
    assert.ok(links.includes(`#v=1&scene=${name}`), `run: node tests/corpus/corpus.mjs "#v=1&scene=${name}"`);
});

// The first release saved these and ran them. A variable that was taken for the key, field or function of its name would
// change a reading by far more than the mended solvers do.
test("variables of the first release that have later keys' names still mean what they did", async () => {
  for (const { link, saved, values, after_five_steps: readings } of pinned("later-names.jsonl")) {
    const simulation = await open(link ?? saved, { threads: 1 });
    const { variables } = JSON.parse(simulation.sceneFile());
    for (const [name, value] of Object.entries(values)) assert.equal(variables[name].value, value, name);
    simulation.step(5);
    const found = simulation.measures();
    if (readings.terrain) found.terrain = simulation.field("terrain").data.reduce((sum, height) => sum + height);
    for (const [name, value] of Object.entries(readings))
      assert.ok(Math.abs(found[name] / value - 1) < 2e-3, `${name} with ${Object.keys(variables)}: ${found[name]}`);
    simulation.close();
  }
});

test("a program written against the first release still works", (context) => {
  const program = [join(ROOT, "tests/corpus/first_program.mjs"), scratchFolder(context)];
  assert.doesNotThrow(() => execFileSync(process.execPath, program, { stdio: "pipe" }));
});
