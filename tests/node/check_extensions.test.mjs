// Each stage of docs/checking.md, against a solver that is written from it.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { csvOf, npyOf, rowsInNpy } from "../support/arrays.mjs";
import { eddy, eddyJson, scratchFolder } from "../support/cli.mjs";
import * as student from "../support/student_extensions.mjs";

/** Gives a function that checks what `solve` makes of a stage's input. */
function assignment(context, scene, steps) {
  const folder = scratchFolder(context);
  eddyJson("run", ...scene.split(" "), "--steps", String(steps), "--stages", "--out", folder);
  return (stage, solve, options, asCsv = false) => {
    const input = join(folder, "stages", stage, "in");
    const arrays = readdirSync(input).filter((name) => name.endsWith(".npy"));
    const fields = Object.fromEntries(
      arrays.map((name) => [name.slice(0, -4), rowsInNpy(readFileSync(join(input, name)))]),
    );
    const output = mkdtempSync(join(folder, "answer"));
    for (const [name, rows] of Object.entries(
      solve(fields, JSON.parse(readFileSync(join(input, "meta.json"))), options),
    ))
      writeFileSync(join(output, `${name}.${asCsv ? "csv" : "npy"}`), (asCsv ? csvOf : npyOf)(rows));
    const { stdout, stderr } = eddy(
      "check",
      ...scene.split(" "),
      "--stage",
      stage,
      "--input",
      input,
      "--output",
      output,
    );
    return stdout + stderr;
  };
}

const PASSES = /: pass\n$/;

test("tracers and backtraces pass by the midpoint rule or Heun's, and Euler's is named", (context) => {
  const check = assignment(context, "textbook resolution=24 dt=0.15 particles=200", 14);
  assert.match(check("advect", student.advect), /particles: pass.*advect: pass\n$/s);
  assert.match(
    check("advect", student.advect, { rule: "heun" }),
    /backtrace=heun particle_path=heun, which is as good.*: pass\n$/s,
  );
  assert.match(check("advect", student.advect, { rule: "euler" }), /backtrace=euler.*not the one.*FAIL\n$/s);
  const smokeAlone = (...given) => ({ smoke: student.advect(...given).smoke });
  assert.match(check("advect", smokeAlone), /left out.*pass, without particles, u, v\n$/s);
});

test("either limited cubic passes where one is asked for, and a linear read is named", (context) => {
  const check = assignment(context, "textbook resolution=24 dt=0.15 interpolation=monotone", 30);
  assert.doesNotMatch(check("advect", student.advect, { read: student.READERS.monotone }), /FAIL|another/);
  assert.match(check("advect", student.advect, { read: student.READERS.fedkiw }), /interpolation=fedkiw.*: pass\n$/s);
  assert.match(check("advect", student.advect), /interpolation=linear.*FAIL\n$/s);
});

test("FLIP's particles and both of its transfers are checked, in any order of rows", (context) => {
  const check = assignment(context, "textbook resolution=24 dt=0.1 advection=flip", 30);
  const altered =
    (change) =>
    (...given) =>
      change(student.flip(...given));
  assert.match(
    check(
      "advect",
      altered((answer) => ({ ...answer, particles: answer.particles.toReversed() })),
      {},
      true,
    ),
    PASSES,
  );
  assert.match(check("advect", student.flip, { rule: "heun" }), /particle_path=heun.*: pass\n$/s);
  const zeroed = altered((answer) => ({ ...answer, particles: answer.particles.map((row) => row.map(() => 0)) }));
  assert.match(check("advect", zeroed), /particles: FAIL.*FAIL\n$/s);
  assert.match(check("advect", student.flip, { pic: 1 }), /pic=1.*FAIL\n$/s);
  assert.match(check("advect", student.flip, { pic: 0.3 }), /particles: FAIL\n.*their [uv] is wrong/);
  assert.match(
    check("advect", (fields, meta) => ({ ...student.flip(fields, meta), smoke: fields.smoke })),
    /particles: pass.*smoke: FAIL/s,
  );
});

for (const scene of ["plume-obstacle", "plume-slope"]) {
  test(`round the solids of ${scene}, the projection follows from the open fractions`, (context) => {
    const check = assignment(context, `${scene} resolution=40 advection=semi-lagrangian`, 40);
    assert.match(check("project", student.project), PASSES);
    assert.match(
      check("project", ({ open_u, open_v, ...fields }, meta) => student.project(fields, meta)),
      /FAIL\n$/,
    );
    assert.match(check("advect", student.advect), /reach of a solid.*: pass\n$/s);
    assert.match(
      check("advect", (fields, { dx, dt }) => student.advect(fields, { dx, dt: 1.3 * dt })),
      /FAIL\n$/,
    );
  });
}

test("each stage of a liquid passes, with any sound extrapolation", (context) => {
  const check = assignment(context, "dam-break resolution=24 surface=cells", 10);
  const { surface, forces, project, extrapolate } = student;
  for (const [stage, solve] of Object.entries({ surface, forces, project, extrapolate }))
    assert.doesNotMatch(check(stage, solve), /FAIL|eddy:|another way|without/, stage);
  assert.match(check("advect", student.flip), PASSES);
  assert.match(check("extrapolate", student.extrapolate, { blend: (known) => known[0] }), /another way.*: pass\n$/s);
  assert.match(check("extrapolate", student.extrapolate, { blend: () => 0 }), /FAIL\n$/);
  const withMovedParticles = (fields, meta) => ({
    ...student.extrapolate(fields, meta, { blend: (known) => known[0] }),
    particles: fields.particles.map(([x, ...rest]) => [x / 2, ...rest]),
  });
  assert.match(check("extrapolate", withMovedParticles), /FAIL\n$/);
  assert.match(
    check("surface", ({ liquid }) => ({ liquid: liquid.toReversed() })),
    /FAIL\n$/,
  );
});

test("a wrong answer for two fluids gets a verdict", (context) => {
  const check = assignment(context, "bubble resolution=16", 5);
  const halved = (rows) => rows.map((row) => row.map((value) => value / 2));
  assert.match(
    check("advect", ({ u, v }) => ({ u: halved(u), v: halved(v) })),
    /advect: FAIL/,
  );
});
