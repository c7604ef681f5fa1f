import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parameterReference } from "../../build-scripts/parameter_reference.mjs";
import { ROOT } from "../support/cli.mjs";

const UP_TO_ENGINES = ["core", "numerics", "scene", "settings", "engines"];
const ENGINES = readdirSync(join(ROOT, "src/engines"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => `engines/${name}`);
const UP_TO_SESSION = [...UP_TO_ENGINES, "session"];
const MAY_INCLUDE = {
  core: [],
  numerics: ["core"],
  scene: ["core"],
  settings: ["core", "scene"],
  engines: UP_TO_ENGINES,
  ...Object.fromEntries(ENGINES.map((engine) => [engine, UP_TO_ENGINES])),
  session: [...UP_TO_ENGINES, ...ENGINES],
  check: UP_TO_SESSION,
  node: [...UP_TO_SESSION, "check"],
  gl: ["core"],
  gpu: [...UP_TO_ENGINES, "engines/stam", "gl"],
  render: [...UP_TO_SESSION, "gl"],
  ui: [...UP_TO_SESSION, "gl", "engines/stam", "gpu", "render"],
  app: [...UP_TO_SESSION, "check", "node", "gl", "gpu", "render", "ui"],
};

test("includes point one way, and nothing up to the session knows its platform", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter((file) => /\.[ch]pp$/.test(file));
  assert.ok(files.length > 50);
  for (const file of files) {
    const layer = dirname(file);
    const text = readFileSync(join(ROOT, "src", file), "utf8");
    for (const [, header] of text.matchAll(/#include "(.*)"/g)) {
      assert.ok([layer, "embedded", ...MAY_INCLUDE[layer]].includes(dirname(header)), `${file} includes ${header}`);
    }
    if ([...UP_TO_SESSION, ...ENGINES].includes(layer))
      assert.doesNotMatch(text, /#include <(GL|SDL|imgui|emscripten)/, file);
  }
});

test("docs/parameters.md is what the tables generate", async () => {
  assert.equal(readFileSync(join(ROOT, "docs/parameters.md"), "utf8"), await parameterReference(), "run: npm run docs");
});
