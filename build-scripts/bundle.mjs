// Bundles the TypeScript and gathers the compiled WebAssembly into dist/.
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.mjs";
import { buildSite } from "./site/site.mjs";

await writeDeclarations();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/node", { recursive: true });
for (const file of ["eddy-core.js", "eddy-core.wasm"]) copyFileSync(`build/wasm/${file}`, `dist/node/${file}`);
await build({
  entryPoints: [
    "src/node/api.ts",
    "src/node/cli.ts",
    "src/node/chromium.ts",
    "src/node/server.ts",
    "src/node/grade_worker.ts",
  ],
  outdir: "dist/node",
  bundle: true,
  format: "esm",
  target: "es2022",
  platform: "node",
  packages: "external",
  splitting: true,
  logLevel: "warning",
});
chmodSync("dist/node/cli.js", 0o755);

await buildSite("dist/site", await import("../dist/node/api.js"));
