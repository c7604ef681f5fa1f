import assert from "node:assert/strict";
import { test } from "node:test";
import { presets } from "eddy-lab";
import { meaningOf, pinned } from "../corpus/corpus.mjs";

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
