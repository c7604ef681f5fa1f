import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "fast-png";
import { CLI, eddy, eddyJson, ROOT, scratchFolder } from "../support/cli.mjs";

function readNpy(path) {
  const bytes = readFileSync(path);
  assert.equal(bytes.toString("latin1", 0, 8), "\x93NUMPY\x01\x00");
  const start = 10 + bytes.readUInt16LE(8);
  assert.equal(start % 64, 0);
  const header = bytes.toString("latin1", 10, start);
  assert.match(header, /^\{'descr': '<f4', 'fortran_order': False, 'shape': \(.*\), \} *\n$/);
  const shape = header
    .match(/\((.*)\)/)[1]
    .match(/\d+/g)
    .map(Number);
  const data = new Float32Array(Uint8Array.from(bytes.subarray(start)).buffer);
  assert.equal(data.length, shape[0] * shape[1]);
  return { shape, data };
}

test("one link gives one hash at 1, 2, 3 and 8 threads", () => {
  const link = eddy("link", "ember", "resolution=131", "particles=3000").stdout.trim();
  assert.equal(link, "#v=1&scene=ember&resolution=131&particles=3000");
  const runs = [1, 2, 3, 8].map((threads) => eddyJson("run", link, "--steps", "60", "--threads", `${threads}`));
  assert.deepEqual(
    runs.map((run) => run.threads),
    [1, 2, 3, 8],
  );
  assert.equal(new Set(runs.map((run) => run.hash)).size, 1);
  assert.notEqual(eddyJson("run", link, "seed=2", "--steps", "60").hash, runs[0].hash);
});

test("run --json prints the contract's object", () => {
  const { hash, threads, ms_per_step, measures, ...rest } = eddyJson("run", "plume", "--time", "0.5");
  assert.deepEqual(rest, {
    scene: "plume",
    link: "#v=1&scene=plume",
    engine: "mac",
    grid: [256, 256],
    steps: 30,
    time: 0.5,
  });
  assert.match(hash, /^[0-9a-f]{16}$/);
  assert.ok(threads >= 1 && ms_per_step > 0);
  for (const name of ["max_divergence", "max_speed", "kinetic_energy", "smoke_mass", "pressure_iterations"]) {
    assert.ok(measures[name] > 0, name);
  }
});

test("run --out writes arrays with row 0 at the bottom, and a scene that reruns", (context) => {
  const folder = scratchFolder(context);
  const file = join(folder, "wide.json");
  const scene = { domain: { width: 2 }, parameters: { resolution: 10, particles: 7 }, initial: { smoke: "y" } };
  writeFileSync(file, `\uFEFF${JSON.stringify(scene, null, 1).replaceAll("\n", "\r\n")}`);
  const out = join(folder, "new", "run");
  const status = eddyJson("run", file, "colormap=grey", "--steps", "3", "--out", out);

  const arrays = ["particles", "pressure", "smoke", "u", "v"];
  const others = ["measures.csv", "meta.json", "scene.json", "smoke.png"];
  assert.deepEqual(readdirSync(out).sort(), [...arrays.map((name) => `${name}.npy`), ...others].sort());
  const shapes = arrays.map((name) => readNpy(join(out, `${name}.npy`)).shape.join("x"));
  assert.deepEqual(shapes, ["7x2", "10x20", "10x20", "10x21", "11x20"]);
  assert.ok(Math.abs(readNpy(join(out, "smoke.npy")).data[20] - 0.15) < 1e-6);
  assert.equal(decode(readFileSync(join(out, "smoke.png"))).data[0], Math.round(0.95 * 255));
  const { scene_sha256, ...meta } = JSON.parse(readFileSync(join(out, "meta.json")));
  assert.deepEqual(meta, { ...status, dx: 0.1, dt: 0.02 });
  assert.match(scene_sha256, /^[0-9a-f]{64}$/);
  const rows = readFileSync(join(out, "measures.csv"), "utf8").trim().split("\n");
  assert.deepEqual(
    rows.map((row) => row.split(",", 2).join()),
    ["step,time", "1,0.02", "2,0.04", "3,0.06"],
  );
  for (const again of [join(out, "scene.json"), status.link])
    assert.equal(eddyJson("run", again, "--steps", "3").hash, status.hash);
});

test("list and params describe the presets", () => {
  assert.deepEqual(
    eddyJson("list").find(({ name }) => name === "plume"),
    { name: "plume", engine: "mac", title: "Rising plume" },
  );
  const keys = new Map(eddyJson("params", "plume").map((row) => [row.key, row]));
  assert.deepEqual(
    [keys.get("resolution").default, keys.get("resolution").max, keys.get("tolerance").default],
    [256, 4096, 1e-4],
  );
  assert.deepEqual(keys.get("pressure").choices, ["multigrid", "cg", "gauss-seidel", "jacobi"]);
  assert.ok([...keys.values()].every(({ help }) => help.endsWith(".")));
  assert.match(eddy("params", "plume").stdout, /^resolution=256 +\(4 to 4096; cells\)$/m);
});

test("bad input exits with 2 and says why, on standard error", (context) => {
  const file = join(scratchFolder(context), "file");
  writeFileSync(file, "");
  for (const [command, expected] of [
    ["run plume", /--steps N or --time T/],
    ["run plume --steps 1 --time 1", /cannot be used with/],
    ["run plume --steps 1.5", /whole number/],
    ["run plume --steps 1 --threads 0", /from 1 to 64/],
    ["run plume resolution --steps 1", /key=value/],
    ["run plum --steps 1", /Did you mean "plume"/],
    ["run missing.json --steps 1", /Cannot read the scene file missing.json/],
    ['run {"domain":{"width":4}} resolution=4096 --steps 1', /limit here is \d+ MB/],
    ["link plume pressure=fast", /multigrid, cg, gauss-seidel or jacobi/],
    [["run", "plume", "--steps", "1", "--out", join(file, "inside")], /Cannot write to the folder/],
    ["frobnicate", /unknown command/],
  ]) {
    const { status, stdout, stderr } = eddy(...(Array.isArray(command) ? command : command.split(" ")));
    assert.deepEqual([status, stdout], [2, ""], String(command));
    assert.match(stderr, expected);
  }
});

test("a run that stops being finite exits with 1 and names the stage", () => {
  const scene = { items: [{ role: "source", shape: "everywhere", smoke: "sqrt(0.03 - t)" }] };
  const { status, stderr } = eddy("run", JSON.stringify(scene), "--steps", "9");
  assert.equal(status, 1);
  assert.match(stderr, /sources stage of step 3/);
});

test("serve binds to loopback and sends the isolation headers", async (context) => {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  context.after(() => server.kill());
  const url = String((await once(server.stdout, "data"))[0]).trim();
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const { headers } = await fetch(
    `${url}assets/${readdirSync(join(ROOT, "dist/site/assets")).find((name) => name.endsWith(".wasm"))}`,
    { method: "HEAD" },
  );
  const names = ["content-type", "cross-origin-opener-policy", "cross-origin-embedder-policy"];
  assert.deepEqual(
    names.map((name) => headers.get(name)),
    ["application/wasm", "same-origin", "require-corp"],
  );
});
