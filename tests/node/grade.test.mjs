import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { eddy, eddyJson, scratchFolder } from "../support/cli.mjs";

const LINK = "https://example.org/eddy/#v=1&scene=cavity&resolution=8&controls=reynolds,dt";

function grade(context, contents, ...options) {
  const folder = scratchFolder(context);
  const [links, out] = [join(folder, "links.csv"), join(folder, "marks.csv")];
  writeFileSync(links, contents);
  const { status, stderr } = eddy("grade", links, "--steps", "3", "--out", out, ...options);
  return status === 0 ? Papa.parse(readFileSync(out, "utf8"), { header: true, skipEmptyLines: true }).data : stderr;
}

test("each student gets a row, and a bad or costly link costs only its own", (context) => {
  const rows = [
    ["Zoë", `${LINK}&reynolds=400&view=vorticity`],
    ["=1+1", `“${LINK}”`],
    ["Blank", ""],
    ["Cut", `${LINK}&patch=eNqr`],
    ["Slow", `${LINK}&resolution=1024&pressure=jacobi&iterations=100000&tolerance=0`],
    ["Path", "../package.json"],
  ];
  const sheet = `Week 3;\r\n\r\n${Papa.unparse([["Status", "Your link"], ...rows], { delimiter: ";" })}`;
  const marks = grade(context, `\ufeff${sheet}`, "--expect", "reynolds=400~1%", "--limit", "3");
  assert.deepEqual(
    marks.map((row) => `${row["their Status"]} ${row.status}`),
    ["Zoë pass", "'=1+1 fail", "Blank error", "Cut error", "Slow error", "Path error"],
  );
  for (const [k, reason] of [/^$/, /reynolds is 100/, /no link/, /cut off/, /limit/, /not a link/].entries())
    assert.match(marks[k].reason, reason);
  assert.equal(marks[0].changes, "reynolds=400; resolution=8");
  assert.equal(marks[0].hash, eddyJson("run", rows[0][1], "--steps", "3").hash);
});

test("a list gives the same marks however it is saved, or says why not", (context) => {
  const { hash } = eddyJson("run", LINK, "--steps", "3");
  for (const contents of [
    `${LINK}\n\n${LINK}\n`,
    `Links for week 3\rAda L: ${LINK}\rBo <${LINK}>`,
    `name,link\n"Doe, Jo","${LINK}"\n,\nBo,"${LINK}"`,
    Buffer.from(`\ufeffLink\tName\r\n${LINK}\tDoe, Jo\r\n${LINK}\tBo\r\n`, "utf16le"),
  ])
    assert.deepEqual(
      grade(context, contents).map((row) => row.hash),
      [hash, hash],
      String(contents),
    );
  const twice = `name\tdraft\tfinal\nBo\t${LINK}&reynolds=1\t${LINK}\n`;
  assert.match(grade(context, twice), /"draft" and "final"/);
  assert.equal(grade(context, twice, "--column", "Final")[0].hash, hash);
  assert.match(grade(context, Buffer.from(`José;${LINK}`, "latin1")), /not UTF-8/);
  assert.match(grade(context, LINK, "--expect", "cfl=1"), /MEASURE=VALUE~TOLERANCE/);
});

test("no student is dropped, or marked on part of a link or on the wrong one", (context) => {
  const outcomes = (contents) =>
    grade(context, contents).map((row) => `${Object.values(row)[0]} ${row.changes}`.trim());
  assert.deepEqual(outcomes(`Ada ${LINK}&reynolds=20\n0&drag=1\nBo ${LINK}`), [
    "Ada reynolds=200; resolution=8; drag=1",
    "Bo resolution=8",
  ]);
  assert.deepEqual(outcomes(`Ada,\nBo,"${LINK}"\nCy,"${LINK}"`), ["Ada", "Bo resolution=8", "Cy resolution=8"]);
  assert.deepEqual(outcomes(`Name;Your link (start from ${LINK})\nBo;${LINK}`), ["Bo resolution=8"]);
  const drafts = ["Name;Draft;Final", ...[1, 2, 3, 4, 5].map((k) => `S${k};${LINK};${k < 3 ? LINK : ""}`)];
  assert.match(grade(context, drafts.join("\n")), /--column/);
  assert.match(grade(context, `Name;Link\n"Ada;${LINK}\nBo;${LINK}\nCy;${LINK}`), /never closed/);
});

test("a tolerance of zero allows for rounding, and for no more", (context) => {
  const items = [{ role: "solid", shape: "disc", x: 0.5, y: 0.5, radius: 0.1 }];
  const domain = { left: { type: "inflow", u: 1 }, right: "open" };
  const { stdout } = eddy("link", JSON.stringify({ domain, items }), "resolution=16", "viscosity=0.01");
  assert.equal(grade(context, stdout, "--expect", "reynolds=20~0")[0].status, "pass");
  assert.equal(grade(context, stdout, "--expect", "reynolds=20.001~0")[0].status, "fail");
});
