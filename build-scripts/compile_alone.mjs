// Checks that each file compiles by itself, which building a folder as one file cannot show.
import { exec } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { promisify } from "node:util";

/** A header that its own source includes before anything else is checked with that. */
function leadsItsSource(file) {
  const source = file.replace(/hpp$/, "cpp");
  return (
    existsSync(source) &&
    readFileSync(source, "utf8")
      .match(/#include .*/)[0]
      .endsWith(`/${basename(file)}"`)
  );
}

const queue = JSON.parse(readFileSync("build/compile_commands.json", "utf8")).filter(
  ({ file }) => file.endsWith(".cpp") || (file.endsWith(".hpp") && !leadsItsSource(file)),
);

async function work() {
  for (let entry = queue.pop(); entry; entry = queue.pop()) {
    await promisify(exec)(`${entry.command} -fsyntax-only -Qunused-arguments`, { cwd: entry.directory }).catch(
      (error) => {
        console.error(error.stderr);
        process.exitCode = 1;
      },
    );
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
