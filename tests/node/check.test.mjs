import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { zipSync } from "fflate";
import { csvOf, npyOf, rowsInNpy } from "../support/arrays.mjs";
import { eddy, eddyJson, scratchFolder } from "../support/cli.mjs";
import * as student from "../support/student_solver.mjs";

const SOLVER = { ...student };
const SCENE = ["textbook", "resolution=32"];
const transposed = (rows) => rows[0].map((_, i) => rows.map((row) => row[i]));
const eachField = (fields, change) =>
  Object.fromEntries(Object.entries(fields).map(([name, rows]) => [name, change(rows)]));

describe("eddy check", () => {
  const folder = scratchFolder({ after });
  eddyJson("run", ...SCENE, "--steps", "18", "--stages", "--out", folder);
  const meta = JSON.parse(readFileSync(join(folder, "meta.json"), "utf8"));
  const inputOf = (stage) => join(folder, "stages", stage, "in");
  const given = (stage) =>
    Object.fromEntries(
      ["u", "v", "smoke"].map((name) => [name, rowsInNpy(readFileSync(join(inputOf(stage), `${name}.npy`)))]),
    );
  const solve = (stage, options) => SOLVER[stage](given(stage), meta, options);
  let outputs = 0;

  function checkFiles(stage, files) {
    const output = join(folder, `output ${outputs++}`);
    mkdirSync(output);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(output, name), bytes);
    const { status, stdout, stderr } = eddy(
      "check",
      ...SCENE,
      "--stage",
      stage,
      "--input",
      inputOf(stage),
      "--output",
      output,
      "--json",
    );
    return { status, stderr, ...(stdout && JSON.parse(stdout)) };
  }
  const asFiles = (fields, extension, encode) =>
    Object.fromEntries(Object.entries(fields).map(([name, rows]) => [`${name}.${extension}`, encode(rows)]));
  const check = (stage, fields) => checkFiles(stage, asFiles(fields, "npy", npyOf));

  for (const stage of ["sources", "advect", "forces", "project"]) {
    test(`a solver written from the manual passes ${stage}, to rounding`, () => {
      const { status, fields } = check(stage, solve(stage));
      assert.equal(status, 0, JSON.stringify(fields));
      for (const { name, errors } of fields) assert.ok(errors.max < 2e-5, `${name} is off by ${errors.max}`);
    });
  }

  test("pressure may differ by a constant, and come from another order of sweeps", () => {
    const fields = solve("project", { isRedBlack: false });
    assert.equal(
      check("project", { ...fields, pressure: student.mapped(fields.pressure, (_j, _i, p) => p + 3) }).status,
      0,
    );
  });

  const { dx, dt } = meta;
  const MISTAKES = [
    ["a transposed array", "advect", () => ({ smoke: transposed(solve("advect").smoke) }), /transposed/],
    ["transposed velocities", "project", () => eachField(solve("project"), transposed), /transposed/],
    ["a flipped y", "advect", () => eachField(solve("advect"), (rows) => rows.toReversed()), /y axis is flipped/],
    ["tracing forwards", "advect", () => solve("advect", { reach: -dt / dx }), /wrong sign/],
    ["adding the gradient", "project", () => solve("project", { push: -dt / dx }), /wrong sign/],
    ["smoke that sinks", "forces", () => solve("forces", { lift: -0.5 * dt }), /wrong sign/],
    [
      "smoke read at corners",
      "advect",
      () => solve("advect", { readsAt: { smoke: [0, 0] } }),
      /half-cell offset in x and y/,
    ],
    [
      "faces read at centres",
      "advect",
      () => solve("advect", { readsAt: { u: [0.5, 0.5] } }),
      /half-cell offset in x\b/,
    ],
    ["a backtrace without dx", "advect", () => solve("advect", { reach: dt }), /division by dx is missing/],
    ["a gradient without dx", "project", () => solve("project", { push: dt }), /division by dx is missing/],
    ["a force without dt", "forces", () => solve("forces", { lift: 0.5 }), /factor of dt is missing/],
    [
      "ghost cells",
      "advect",
      () => ({ smoke: Array.from({ length: 34 }, () => Array(34).fill(0)) }),
      /\(34, 34\), but must be \(32, 32\).*ghost/,
    ],
    [
      "a NaN",
      "advect",
      () => ({
        smoke: student.mapped(solve("advect").smoke, (j, i, value) => (j === 3 && i === 5 ? Number.NaN : value)),
      }),
      /NaN at row 3, column 5/,
    ],
    ["too few sweeps, which no simple slip explains", "project", () => solve("project", { sweeps: 10 }), /^$/],
  ];
  for (const [mistake, stage, fields, cause] of MISTAKES) {
    test(`it names ${mistake}`, () => {
      const report = check(stage, fields());
      assert.equal(report.status, 1, report.stderr);
      for (const field of report.fields.filter(({ pass }) => !pass)) assert.match(field.cause, cause, field.name);
    });
  }

  test("it finds the worst cell, and draws the error", () => {
    const smoke = student.mapped(solve("advect").smoke, (j, i, value) => value + (j === 20 && i === 7 ? 0.25 : 0));
    const [{ errors, picture }] = check("advect", { smoke }).fields;
    assert.deepEqual([errors.worst.j, errors.worst.i], [20, 7]);
    for (const [norm, expected] of Object.entries({ max: 0.25, l1: 0.25 / 32 ** 2, l2: 0.25 / 32 }))
      assert.ok(Math.abs(errors[norm] / expected - 1) < 0.01, norm);
    assert.ok(existsSync(picture));
  });

  const indexed = (rows) => [["", ...rows[0].keys()], ...rows.map((row, j) => [j, ...row])];
  const FORMATS = {
    "float32 in Fortran order": (fields) =>
      asFiles(fields, "npy", (rows) => npyOf(rows, { type: Float32Array, isFortran: true })),
    "a compressed NPZ": (fields) => ({ "result.npz": zipSync(asFiles(fields, "npy", npyOf)) }),
    "numpy.savetxt": (fields) =>
      asFiles(fields, "txt", (rows) => `# my result\n${csvOf(rows, " ", (value) => value.toExponential(18))}`),
    "MATLAB's csvwrite": (fields) =>
      asFiles(fields, "csv", (rows) => csvOf(rows, ",", (value) => Number(value.toPrecision(5)))),
    "pandas, with its header and index": (fields) => asFiles(fields, "csv", (rows) => csvOf(indexed(rows))),
    "a German spreadsheet": (fields) =>
      asFiles(
        fields,
        "CSV",
        (rows) =>
          `\ufeffErgebnis;;\r\n;;\r\n${csvOf(rows, ";", (value) => String(value).replace(".", ",")).replaceAll("\n", "\r\n")}\r\n;;\r\n`,
      ),
    "UTF-16 with tabs": (fields) =>
      asFiles(fields, "txt", (rows) => Buffer.from(`\ufeff${csvOf(rows, "\t")}`, "utf16le")),
  };
  for (const [format, files] of Object.entries(FORMATS)) {
    test(`it reads ${format}`, () => {
      const { status, stderr, fields } = checkFiles("advect", files(solve("advect")));
      assert.deepEqual([status, fields?.length], [0, 3], stderr);
    });
  }

  test("an index column is known by its values, however they are written", () => {
    const rows = solve("advect").smoke;
    const text = `,${rows[0].map((_, i) => i)}\n${csvOf(rows.map((row, j) => [j.toFixed(1), ...row]))}`;
    assert.equal(checkFiles("advect", { "smoke.csv": text }).status, 0);
  });

  test("a file that cannot be read is bad input, and is named", () => {
    const whole = npyOf(solve("advect").smoke);
    for (const [files, message] of [
      [{ "smoke.npy": whole.subarray(0, 300) }, /smoke\.npy.*cut/],
      [{ "smoke.csv": "1,2,3\n4,5\n6,7,8" }, /row 1 has 2 numbers/],
      [{ "out.npz": zipSync({ "arr_0.npy": whole }) }, /no names/],
      [{ "result.npy": whole }, /named after a field/],
    ]) {
      const { status, stderr } = checkFiles("advect", files);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });
});

for (const scene of ["smoke-trail", "crosswind", "dam-break", "heated-cavity"]) {
  test(`the stages that ${scene} writes pass their own check`, (context) => {
    const folder = scratchFolder(context);
    const keys = [scene, "resolution=32"];
    assert.equal(
      eddyJson("run", ...keys, "--steps", "6", "--stages", "--out", folder).hash,
      eddyJson("run", ...keys, "--steps", "6").hash,
    );
    for (const stage of ["advect", "project"]) {
      const [input, output] = ["in", "out"].map((side) => join(folder, "stages", stage, side));
      for (const { name, errors } of eddyJson("check", ...keys, "--stage", stage, "--input", input, "--output", output)
        .fields)
        assert.equal(errors.max, 0, `${stage} ${name}`);
    }
  });
}
