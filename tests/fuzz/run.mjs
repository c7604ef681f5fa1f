// node run.mjs SECONDS [TARGET...] shares the time among the readers, and writes each input that fails to build/.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/cli.mjs";
import { inputOf, TARGETS, tryInput } from "./targets.mjs";

// Linear work on this many bytes takes milliseconds, and quadratic work takes seconds.
const SWELLING = 60_000;
const LONGEST_SECONDS = 1;
const MOST_FAILURES = 4;

const [seconds, ...chosen] = process.argv.slice(2);
const names = chosen.length > 0 ? chosen : Object.keys(TARGETS);
const secondsSpent = () => process.cpuUsage().user / 1e6;

for (const name of names) {
  const end = secondsSpent() + seconds / names.length;
  const counts = { taken: 0, refused: 0, failed: 0 };
  for (let seed = Date.now() % 1e9; secondsSpent() < end && counts.failed < MOST_FAILURES; seed++) {
    const input = inputOf(name, seed, seed % 8 === 0 ? SWELLING : 0);
    const start = secondsSpent();
    try {
      const isTaken = await tryInput(name, input);
      const spent = secondsSpent() - start;
      if (spent > LONGEST_SECONDS && Buffer.isBuffer(input)) throw new Error(`It took ${spent.toFixed(1)} s.`);
      counts[isTaken ? "taken" : "refused"]++;
    } catch (error) {
      const path = join(ROOT, `build/failed-${name}-${seed}`);
      writeFileSync(path, Buffer.isBuffer(input) ? input : JSON.stringify(input));
      console.log(`${path}: ${String(error.message ?? error).slice(0, 400)}`);
      counts.failed++;
      process.exitCode = 1;
    }
  }
  console.log(name, counts);
}
