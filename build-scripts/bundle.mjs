// Bundles the TypeScript and gathers the compiled WebAssembly into dist/.
import { chmodSync, copyFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { build } from "esbuild";

const common = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };

function copyProgram(variant, name, folder) {
  for (const file of [`${name}.js`, `${name}.wasm`]) copyFileSync(`build/${variant}/${file}`, `${folder}/${file}`);
  return statSync(`${folder}/${name}.wasm`).size;
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/node", { recursive: true });
copyProgram("wasm", "eddy-core", "dist/node");
await build({
  ...common,
  entryPoints: ["src/node/api.ts", "src/node/cli.ts"],
  outdir: "dist/node",
  platform: "node",
  packages: "external",
  splitting: true,
});
chmodSync("dist/node/cli.js", 0o755);

mkdirSync("dist/site");
for (const file of ["index.html", "icon.svg"]) copyFileSync(`web/${file}`, `dist/site/${file}`);
const wasmBytes = {
  "eddy-threads": copyProgram("wasm", "eddy-threads", "dist/site"),
  "eddy-single": copyProgram("wasm-single", "eddy-single", "dist/site"),
};
await build({
  ...common,
  entryPoints: { main: "web/main.ts", style: "web/styles/style.css" },
  target: ["chrome95", "firefox100", "safari16.4"],
  splitting: true,
  loader: { ".svg": "dataurl", ".woff2": "file" },
  outdir: "dist/site",
  minify: true,
  define: { WASM_BYTES: JSON.stringify(wasmBytes) },
});
