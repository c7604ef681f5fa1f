import assert from "node:assert/strict";
import { test } from "node:test";
import { hashOf, pinnedHashes, runsToPin } from "../corpus/hashes.mjs";

test("every preset, scheme and live change gives its pinned bits", async () => {
  const hashes = {};
  for (const run of await runsToPin()) hashes[run] = await hashOf(run);
  assert.deepEqual(hashes, pinnedHashes(), "if that is meant, run: node tests/corpus/hashes.mjs");
});
