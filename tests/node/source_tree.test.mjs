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
  bridge: [...UP_TO_SESSION, "check"],
  node: [...UP_TO_SESSION, "check", "bridge"],
  gl: ["core"],
  gpu: [...UP_TO_ENGINES, "engines/stam", "gl"],
  render: [...UP_TO_SESSION, "gl"],
  ui: [...UP_TO_SESSION, "gl", "engines/stam", "gpu", "render"],
  app: [...UP_TO_SESSION, "check", "bridge", "gl", "gpu", "render", "ui"],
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

/** Each TypeScript file with the files that it imports, be it for their types alone or on demand. */
function importGraph() {
  const files = ["src", "web"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.tsx?$/.test(file));
  const importsOf = (file) =>
    [...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:from |import ?\(?)"(\.[^"]*)\.js"/g)].map(([, path]) => {
      const imported = files.find((other) => other.replace(/\.tsx?$/, "") === join(dirname(file), path));
      assert.ok(imported, `${file} imports ${path}, which is missing`);
      return imported;
    });
  return new Map(files.map((file) => [file, importsOf(file)]));
}

test("the page and Node import from the bridge, and never from each other", () => {
  const partOf = (file) => /^(web|src\/\w+)/.exec(file)[0];
  const crossings = [...importGraph()].flatMap(([file, imports]) =>
    imports.filter((other) => partOf(other) !== partOf(file)).map((other) => `${partOf(file)} > ${partOf(other)}`),
  );
  assert.deepEqual(new Set(crossings), new Set(["web > src/bridge", "src/node > src/bridge"]));
});

test("no TypeScript file imports itself through others", () => {
  const graph = importGraph();
  const cleared = new Set();
  function visit(file, path) {
    assert.ok(!path.includes(file), [...path, file].join(" > "));
    if (!cleared.has(file)) for (const imported of graph.get(file)) visit(imported, [...path, file]);
    cleared.add(file);
  }
  for (const file of graph.keys()) visit(file, []);
  assert.ok(cleared.size > 50);
});

test("docs/parameters.md is what the tables generate", async () => {
  assert.equal(readFileSync(join(ROOT, "docs/parameters.md"), "utf8"), await parameterReference(), "run: npm run docs");
});
