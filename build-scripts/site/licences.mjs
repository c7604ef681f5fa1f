// The notices of everything that the site is built from.
import { readdirSync, readFileSync } from "node:fs";

/** CMake lists the licence files of the C and C++ libraries here, a "name=path" a line. */
const NATIVE_LIST = "build/wasm/licences.txt";

function packageNotices(inputs) {
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  return [...names].sort().map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`The package ${name} has no licence file.`);
    return [name, `node_modules/${name}/${file}`];
  });
}

export function licenceNotices(inputs) {
  const native = readFileSync(NATIVE_LIST, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("="));
  const sections = [...native, ...packageNotices(inputs)].map(
    ([name, path]) => `${name}\n${"=".repeat(name.length)}\n\n${readFileSync(path, "utf8").trim()}\n`,
  );
  return [
    "Eddy is built with the following. The viridis and inferno colour maps are by van der Walt, Smith and Firing (CC0).\n",
    ...sections,
  ].join("\n\n");
}
