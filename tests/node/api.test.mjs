import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { InputError, open } from "eddy-lab";
import { eddyJson, ROOT } from "../support/cli.mjs";

test("the API gives the command line's bits, with two simulations open at once", async () => {
  const [first, second] = await Promise.all([
    open("plume", { resolution: 40 }),
    open("plume", { resolution: 40, threads: 3 }),
  ]);
  second.set("confinement", 2);
  first.step(12);
  second.step(12);
  for (const simulation of [first, second]) {
    const { link, hash } = simulation.status();
    assert.equal(eddyJson("run", link, "--steps", "12").hash, hash);
  }
  assert.notEqual(first.status().hash, second.status().hash);
  first.close();
  second.close();
  assert.throws(() => first.step(), /closed/);
});

test("a field is a copy that outlives the heap's growth", async () => {
  const simulation = await open({ parameters: { resolution: 8 } });
  simulation.setField(
    "smoke",
    Array.from({ length: 64 }, (_, k) => k),
  );
  const { shape, data } = simulation.field("smoke");
  simulation.set("resolution", 1024);
  assert.deepEqual(shape, [8, 8]);
  assert.ok(data instanceof Float32Array);
  assert.equal(data[63], 63);
  simulation.close();
});

test("bad input throws an InputError and the run goes on", async () => {
  await assert.rejects(open("plume", { resolution: 1 }), InputError);
  const simulation = await open("plume", { resolution: 8 });
  simulation.step(2);
  assert.throws(() => simulation.set("dt", Number.NaN), InputError);
  assert.throws(() => simulation.step(-1), InputError);
  assert.throws(() => simulation.setField("u", "text"), InputError);
  simulation.step();
  assert.equal(simulation.status().steps, 3);
  simulation.close();
});

test("a script that never closes its simulation still exits", () => {
  const script = `import("eddy-lab").then(async ({ open }) => (await open("plume", { threads: 4 })).step(2))`;
  assert.equal(spawnSync(process.execPath, ["-e", script], { cwd: ROOT, timeout: 60_000 }).status, 0);
});

test("after live changes, the status's link reruns the run and its short link is the set-up", async () => {
  const first = await open("plume", { resolution: 16, threads: 1 });
  first.step(8);
  first.set("buoyancy", 2);
  first.step(4);
  const { link, short_link, hash, reruns } = first.status();
  const second = await open(link, { threads: 1 });
  second.step(12);
  assert.deepEqual([second.status().hash, second.status().link, reruns], [hash, link, true]);
  assert.equal(short_link, "#v=1&scene=plume&resolution=16&buoyancy=2");
  first.setField("smoke", first.field("smoke"));
  assert.equal(first.status().reruns, false);
  for (const simulation of [first, second]) simulation.close();
});

for (const page of ["bodies", "two-fluids"]) {
  test(`the scene in docs/${page}.md runs with no notice`, async () => {
    const [, scene] = /```json\n(.*?)```/s.exec(
      readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8"),
    );
    const simulation = await open(scene, { resolution: 40, threads: 1 });
    simulation.step(20);
    const { notice, measures } = simulation.status();
    simulation.close();
    assert.ok(!notice, notice);
    assert.ok(measures.log_v < 0 || measures.air_v > 0);
  });
}
