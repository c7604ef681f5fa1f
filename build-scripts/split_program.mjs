// Usage: node split_program.mjs BINARYEN PROGRAM.wasm. Writes PROGRAM.first.wasm, and PROGRAM.later.wasm, which has the
// functions that only a 3D scene or the Check dock can reach. Both are entered through pointers.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const FEATURES =
  "simd threads exception-handling bulk-memory sign-ext mutable-globals nontrapping-float-to-int multivalue reference-types";
const IS_LATER = /<3>|In3d|(create|bytesOf)Volcano|Volcano(>|&|.20const&)|distanceToMesh|checkStage|check::/;
// The catalogue copies the lists of every engine's stages, and runs none of them.
const COPIES_A_FUNCTION = />::(__clone|destroy|~__func)/;

const [binaryen, program] = process.argv.slice(2);
const fileOf = (ending) => program.replace(/wasm$/, ending);
const run = (tool, ...parameters) =>
  execFileSync(`${binaryen}/bin/${tool}`, [...FEATURES.split(" ").map((name) => `--enable-${name}`), ...parameters], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });

// In Graphviz's language. A function that is exported is grey, and one in the table is rounded.
const callees = new Map();
const kept = new Set(["__wasm_init_memory"]);
for (const [, name, callee, look] of run("wasm-opt", "--quiet", "--print-call-graph", program).matchAll(
  /^ {2}"(.+?)"(?: -> "(.+)";| \[(.*)\])/gm,
)) {
  if (look?.includes("white")) callees.set(name, []);
  if (callee) callees.get(name)?.push(callee);
  if (/gray|rounded/.test(look) && (COPIES_A_FUNCTION.test(name) || !IS_LATER.test(name))) kept.add(name);
}
for (const name of kept) for (const callee of callees.get(name) ?? []) kept.add(callee);
writeFileSync(fileOf("later.txt"), [...callees.keys()].filter((name) => !kept.has(name)).join("\n"));

// Functions with like names have like code, which compresses better side by side.
run("wasm-opt", "--reorder-functions-by-name", "-g", program, "-o", fileOf("sorted.wasm"));
const parts = [fileOf("first.wasm"), fileOf("later.wasm")];
run("wasm-split", fileOf("sorted.wasm"), `--split-funcs=@${fileOf("later.txt")}`, "-o1", parts[0], "-o2", parts[1]);
// The link has left this undone, since a 2D function might have taken the name of its 3D twin.
for (const part of parts) run("wasm-opt", "--duplicate-function-elimination", "--strip-debug", part, "-o", part);
