import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { eddy, eddyJson, scratchFolder } from "../support/cli.mjs";

const sweep = (...args) => eddy("sweep", "#scene=cavity&resolution=12", "--steps", "5", ...args);
const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

test("a sweep runs each combination, as eddy run would", () => {
  const rows = rowsOf(sweep("reynolds=10:30:3", "pressure=cg,multigrid").stdout);
  assert.deepEqual(
    rows.map((row) => `${row.reynolds} ${row.pressure}`),
    ["10 cg", "10 multigrid", "20 cg", "20 multigrid", "30 cg", "30 multigrid"],
  );
  const alone = eddyJson("run", rows[2].link, "--steps", "5");
  assert.equal(rows[2].hash, alone.hash);
  assert.equal(Number(rows[2].kinetic_energy), alone.measures.kinetic_energy);
});

test("shards cover the cases once, counted from 0 or from 1", () => {
  const casesOf = (shard) => rowsOf(sweep("reynolds=1:5:5", "--shard", shard).stdout).map((row) => row.reynolds);
  assert.deepEqual([...casesOf("1/2"), ...casesOf("2/2")].sort(), ["1", "2", "3", "4", "5"]);
  assert.deepEqual(casesOf("0/2"), casesOf("2/2"));
  assert.equal(sweep("reynolds=1,2", "--shard", "3/2").status, 2);
});

test("a sweep survives a failed case, and resumes from a file that a spreadsheet has saved", (context) => {
  const out = join(scratchFolder(context), "sweep.csv");
  assert.equal(sweep("reynolds=10,-1,20", "--out", out).status, 1);
  const first = rowsOf(readFileSync(out, "utf8"));
  assert.deepEqual(
    first.map((row) => row.status),
    ["ok", "failed", "ok"],
  );
  assert.match(first[1].error, /reynolds/);

  writeFileSync(out, `\ufeff${Papa.unparse(first, { delimiter: ";", newline: "\r\n" })}\r\n\r\n`);
  const { status, stderr } = sweep("reynolds=10,20,30", "--out", out);
  assert.equal(status, 0, stderr);
  assert.equal(stderr.match(/already done/g).length, 2);
  assert.equal(rowsOf(readFileSync(out, "utf8")).filter((row) => row.status === "ok").length, 3);
});

test("a sweep overwrites no other file, and checks its keys before it starts", (context) => {
  const out = join(scratchFolder(context), "marks.csv");
  writeFileSync(out, "name,mark\na,1\n");
  assert.equal(sweep("reynolds=10", "--out", out).status, 2);
  assert.equal(readFileSync(out, "utf8"), "name,mark\na,1\n");
  assert.match(sweep("reynods=10,20").stderr, /reynolds/);
  assert.match(sweep("reynolds=10:20").stderr, /lo:hi:n/);
});

test("a sweep knows its cases by value, and leaves every line that a user has worked on", (context) => {
  const out = join(scratchFolder(context), "sweep.csv");
  const [header, ...rows] = Papa.parse(sweep("reynolds=1.0,2.5", "drag=0.00001").stdout.trim()).data;
  const cells = rows.map((row) =>
    row.map((cell) =>
      /^[\d.]+$/.test(cell) && cell.length !== 16 ? Number(cell).toExponential(2).replace(".", ",") : cell,
    ),
  );
  const table = [
    ["Week 3"],
    [...header.with(-1, "Größe"), "Twice"],
    [...cells[0], "=2*M3", "check this"],
    cells[1],
    [],
    ["Mean", "=AVERAGE(M3:M4)"],
  ];
  const saved = `\ufeff${Papa.unparse(table, { delimiter: ";" })}`;
  writeFileSync(out, saved);
  assert.equal(sweep("reynolds=1,2.50", "drag=1e-5", "--out", out).stderr.match(/already done/g).length, 2);
  assert.equal(readFileSync(out, "utf8"), saved);

  assert.equal(sweep("reynolds=1.0,3.5", "drag=0.00001", "--out", out).status, 0);
  const lines = readFileSync(out, "utf8").split("\r\n");
  for (const [k, line] of saved.split("\r\n").entries()) assert.ok(lines[k].startsWith(line), line);
  assert.match(lines[6], /^3,5;0,00001;ok;/);
  assert.match(sweep("reynolds=1", "drag=0", "--out", out, "--steps", "6").stderr, /run to step 5/);
  assert.match(eddy("sweep", "cylinder", "reynolds=1", "drag=0", "--steps", "5", "--out", out).stderr, /another scene/);
});

test("a row that is cut off is run again after others, and an unclosed quote is refused", (context) => {
  const out = join(scratchFolder(context), "sweep.csv");
  const whole = sweep("reynolds=2").stdout;
  writeFileSync(out, whole.trimEnd().replace(/(,[^,]*){3}$/, ""));
  sweep("reynolds=1", "--out", out);
  assert.doesNotMatch(sweep("reynolds=2", "--out", out).stderr, /already done/);
  assert.ok(readFileSync(out, "utf8").startsWith(whole));

  writeFileSync(out, `${whole}"A note\n`);
  assert.match(sweep("reynolds=1", "--out", out).stderr, /Row 3 of .* has a quote that is never closed/);
});
