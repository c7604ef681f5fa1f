import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "eddy-lab";
import { eddy, eddyJson, PYTHON, ROOT, scratchFolder } from "../support/cli.mjs";
import { asciiStl, binaryStl, obj } from "../support/meshes.mjs";

const SPACE = join(ROOT, "tests/corpus/space.json");

function sceneNaming(folder, file, contents) {
  if (contents) writeFileSync(join(folder, file), contents);
  const item = { role: "solid", shape: "mesh", file, x: 0.5, y: 0.5 };
  writeFileSync(
    join(folder, "gem.json"),
    JSON.stringify({ domain: { depth: 1 }, parameters: { resolution: 32 }, items: [item] }),
  );
  return join(folder, "gem.json");
}

test("a mesh is the same solid however it was saved, and its link needs no file", async (context) => {
  const folder = scratchFolder(context);
  const files = {
    "a.stl": asciiStl(0.4),
    "b.STL": `\ufeff${asciiStl(0.4).toUpperCase().replaceAll("\n", "\r\n")}`,
    "c.stl": binaryStl(0.4),
    "loose.obj": `${obj(0.4).replace(/^f.*/m, "$& # a side")}\nl 1 2\n`,
    "commas.stl": asciiStl(0.4).replaceAll(".", ",").replaceAll("normal 0 0 0", "normal nan nan nan"),
    "commas.obj": obj(0.4)
      .replaceAll("0.4", "0,4")
      .replace(/^f (\S+)/gm, "g part\nvp 0\nf $1 \\\n"),
    "d.obj": `\ufeff${obj(0.4).replaceAll("\n", "\r\n")}`,
  };
  const volumes = new Set();
  for (const [file, contents] of Object.entries(files)) {
    const named = await open(sceneNaming(folder, file, contents), { threads: 1 });
    rmSync(join(folder, file));
    const linked = await open(named.status().link, { threads: 1 });
    volumes.add(linked.field("open_w").data.reduce((sum, part) => sum + 1 - part, 0) / 32 ** 3);
    for (const simulation of [named, linked]) simulation.close();
  }
  assert.equal(volumes.size, 1);
  assert.ok(Math.abs([...volumes][0] / ((4 / 3) * 0.4 ** 3) - 1) < 0.03, String([...volumes]));
});

test("a mesh that is missing, cut off, empty or too large is refused by name", async (context) => {
  const folder = scratchFolder(context);
  const huge = Buffer.alloc(84 + 50 * 100_001);
  huge.writeUInt32LE(100_001, 80);
  for (const [file, contents, cause] of [
    ["none.stl", undefined, /no file .*none\.stl/],
    ["cut.stl", binaryStl(1).subarray(0, 200), /cut\.stl.*cut off/],
    ["half.stl", asciiStl(1).slice(0, 200), /half\.stl.*cut off/],
    ["bad.stl", asciiStl(1).replace("vertex 0 1 0", "vertex 0 1"), /facet 1 does not have three corners/],
    ["words.obj", "Dear reader", /words\.obj.*no triangles/],
    ["lost.obj", "v 0 0 0\nf 1 2 3\n", /lost\.obj.*not all numbers/],
    ["flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", /flat\.obj.*encloses nothing/],
    ["millimetres.stl", binaryStl(20), /size is missing.*too large/],
    ["gem.ply", "ply", /\.stl or \.obj/],
    ["huge.stl", huge, /100001 triangles, and the limit is 100000/],
  ])
    await assert.rejects(open(sceneNaming(folder, file, contents), { threads: 1 }), cause);
});

test("a 3D run's files hold its arrays, as NumPy and VTK read them, and its link reruns it", (context) => {
  const out = join(scratchFolder(context), "out");
  const status = eddyJson("run", SPACE, "--steps", "4", "--every", "4", "--format", "vtk", "--out", out);
  assert.deepEqual(status.grid, [21, 15, 12]);
  assert.equal(eddyJson("run", status.link, "--steps", "4", "threads=3").hash, status.hash);
  const python = (...parameters) => JSON.parse(execFileSync(PYTHON, parameters, { cwd: out, maxBuffer: 2 ** 26 }));
  const load =
    'import numpy as n, json; a = {k: n.load(k + ".npy") for k in "u v w open_w particles profile_across".split()}';
  const { shapes, middle } = python(
    "-c",
    `${load}; print(json.dumps({"shapes": [v.shape for v in a.values()], "middle": float(a["w"][5:7, 2, 3].mean())}))`,
  );
  assert.deepEqual(shapes, [
    [12, 15, 22],
    [12, 16, 21],
    [13, 15, 21],
    [13, 15, 21],
    [40, 3],
    [14, 8],
  ]);
  const { fields, particles } = python(join(ROOT, "tests/support/read_vtk.py"), join(out, "series/series.pvd"));
  assert.deepEqual(
    fields.bounds.map((end) => Number(end.toFixed(4))),
    [0, 1.4, 0, 1, 0, 0.8],
  );
  assert.ok(Math.abs(fields.velocity[(5 * 15 + 2) * 21 + 3][2] - middle) < 1e-6 && middle !== 0);
  assert.ok(particles.bounds[5] > 0.7);
  assert.match(readFileSync(join(out, "surface_ball.csv"), "utf8"), /x,y,cp,cf/);
  assert.match(eddy("check", SPACE, "--stage", "advect", "--input", out, "--output", out).stderr, /no depth/);
});

test("in the lesson, enstrophy falls in 2D and grows in 3D", async () => {
  const simulation = await open("vortex-stretching", { resolution: 40 }, { allPanes: true });
  const enstrophies = () => [1, 2].map((pane) => simulation.measures(pane).enstrophy);
  const [flat, deep] = enstrophies();
  simulation.step(Math.round(4 / simulation.dt));
  assert.ok(enstrophies()[0] < flat && enstrophies()[1] > 2 * deep, String([flat, deep, enstrophies()]));
  simulation.close();
});

test("a line probe is plotted along the axis that it follows", async () => {
  const items = [{ role: "probe", name: "deep", shape: "line", x: 0.5, y: 0.5, length: 0.8, angle_y: 90 }];
  const simulation = await open({ domain: { depth: 1 }, items }, { resolution: 8, threads: 1 });
  const [{ x, series }] = simulation.plots();
  simulation.close();
  const places = series[0].points.map(([place]) => place);
  assert.match(x, /^z/);
  assert.equal(series.length, 3);
  assert.ok(Math.max(...places) - Math.min(...places) > 0.6);
});
