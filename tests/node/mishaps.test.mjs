// What happens to a run when its machine lets it down.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, eddy, eddyJson, ROOT, scratchFolder } from "../support/cli.mjs";

/** Sends the signal at the nth change to the folder, and gives the files that are left. */
async function interrupt(folder, signal, changes, ...args) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: "ignore" });
  let seen = 0;
  const watcher = watch(folder, () => ++seen === changes && child.kill(signal));
  await once(child, "exit");
  watcher.close();
  assert.ok(child.killed);
  return readdirSync(folder);
}

test("an interrupted run leaves whole files or none", async (context) => {
  for (const [signal, changes] of [
    ["SIGINT", 1],
    ["SIGTERM", 13],
    ["SIGINT", 17],
  ]) {
    const folder = scratchFolder(context);
    for (const name of await interrupt(
      folder,
      signal,
      changes,
      "run",
      "plume",
      "resolution=1024",
      "--steps",
      "1",
      "--out",
      folder,
    )) {
      const bytes = readFileSync(join(folder, name));
      assert.match(name, /\.(json|csv|png|npy)$/);
      if (name.endsWith(".npy")) assert.ok(bytes.length > 4 * 1024 ** 2, name);
      if (name.endsWith(".json")) JSON.parse(bytes);
    }
  }
});

test("an interrupted sweep stops at once, and leaves whole rows", async (context) => {
  const folder = scratchFolder(context);
  const args = ["sweep", "plume", "resolution=8,9,256", "--steps", "3000", "--out", join(folder, "table.csv")];
  assert.deepEqual(await interrupt(folder, "SIGINT", 4, ...args), ["table.csv"]);
  const widths = readFileSync(join(folder, "table.csv"), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split(",").length);
  assert.ok(widths.length < 4 && new Set(widths).size === 1);
});

/** Sends the signal once standard error has said this, and gives all that was printed. */
async function interruptAt(words, signal, ...args) {
  const child = spawn(process.execPath, [CLI, ...args]);
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      printed += text;
      if (words.test(printed) && !child.killed) child.kill(signal);
    });
  }
  assert.equal((await once(child, "close"))[1], signal);
  return printed;
}

test("a signal ends a sweep's later case, and a run, with what they have finished", async (context) => {
  const folder = scratchFolder(context);
  const args = ["sweep", "plume", "resolution=8,2048", "--steps", "5000"];
  assert.match(await interruptAt(/case 2/, "SIGINT", ...args), /\n8,ok,/);
  await interruptAt(/case 2/, "SIGTERM", ...args, "--out", folder);
  assert.match(readFileSync(join(folder, "sweep.csv"), "utf8"), /\n8,ok,/);

  await interruptAt(
    /%/,
    "SIGINT",
    "run",
    "plume",
    "resolution=96",
    "--steps",
    "9999999",
    "--every",
    "1",
    "--out",
    folder,
  );
  const { status, steps, hash } = JSON.parse(readFileSync(join(folder, "meta.json")));
  assert.deepEqual(
    [status, hash],
    ["interrupted", eddyJson("run", "plume", "resolution=96", "--steps", String(steps)).hash],
  );
  assert.match(readFileSync(join(folder, "series/series.csv"), "utf8"), new RegExp(`\n${steps},[\\d.]+\n$`));
});

test("a full disk under standard output is one line of error", { skip: !existsSync("/dev/full") }, () => {
  const { status, stderr } = spawnSync(process.execPath, [CLI, "list"], {
    stdio: ["ignore", openSync("/dev/full", "w"), "pipe"],
  });
  assert.equal(status, 1);
  assert.match(String(stderr), /^eddy: Cannot write to standard output: .*\n$/);
});

test("a full disk is a clear error, and what was there before is kept", (context) => {
  const folder = scratchFolder(context);
  writeFileSync(join(folder, "u.npy"), "earlier");
  const command = [
    "--import",
    join(ROOT, "tests/support/full_disk.mjs"),
    CLI,
    "run",
    "plume",
    "--steps",
    "1",
    "--out",
    folder,
  ];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /^eddy: Cannot write .*u\.npy: .*no space left/);
  assert.equal(readFileSync(join(folder, "u.npy"), "utf8"), "earlier");
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.includes("npy")),
    ["u.npy"],
  );
});

test("a folder that cannot be made is refused before the run", () => {
  for (const command of [
    ["run", "plume"],
    ["sweep", "plume", "seed=1,2"],
  ]) {
    const { status, stderr } = eddy(...command, "--steps", "1000000", "--out", join(CLI, "below/a file"));
    assert.equal(status, 2);
    assert.match(stderr, /^eddy: Cannot (write|read)/);
  }
});

test("on 64 threads it exits by itself, with all of its output in the pipe", () => {
  const [one, many] = ["1", "64"].map((threads) => eddyJson("run", "plume", "--steps", "3", "--threads", threads));
  assert.deepEqual([many.threads, many.hash], [64, one.hash]);
});
