// A program that uses all of the first release's module and command line, as its manual gave them, and that passes on
// that release. It is never changed to suit a later one. node first_program.mjs FOLDER
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { InputError, link, open, parameters, presets, RunError } from "eddy-lab";

process.chdir(process.argv[2]);
const CLI = fileURLToPath(new URL("../../dist/node/cli.js", import.meta.url));

function eddy(line, expected = 0) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...line.split(" ")], { encoding: "utf8" });
  assert.equal(status, expected, `${line}: ${stderr}`);
  return stdout;
}

function assertHas(names, wanted) {
  const found = Array.isArray(names) ? names : Object.keys(names);
  for (const name of wanted.split(" ")) assert.ok(found.includes(name), `${name} is not among ${found}`);
}

const STATUS = "scene link engine grid steps time hash threads ms_per_step measures";

const plume = await open("plume", { resolution: 16, threads: 2, color: false });
plume.step();
plume.step(3);
const status = plume.status();
assertHas(status, STATUS);
assert.deepEqual([status.scene, status.grid, status.steps, plume.dx], ["plume", [16, 16], 4, 1 / 16]);
assert.ok(Math.abs(status.time - 4 * plume.dt) < 1e-6);
assertHas(plume.measures(), "step time max_divergence max_speed kinetic_energy smoke_mass cfl enstrophy");
assertHas(plume.fieldNames(), "u v pressure smoke");
for (const [name, shape] of Object.entries({ u: [16, 17], v: [17, 16], speed: [16, 16], divergence: [16, 16] }))
  assert.deepEqual(plume.field(name).shape, shape);
assert.equal(["u", "v"].map(plume.field, plume).length, 2);
const { width, height, data: pixels } = plume.picture();
assert.equal(pixels.length, 3 * width * height);

const smoke = plume.field("smoke");
plume.setField("smoke", smoke);
plume.setField(
  "smoke",
  Array.from(smoke.data, (density) => density / 2),
);
assert.ok(Math.abs(plume.measures().smoke_mass / status.measures.smoke_mass - 0.5) < 1e-6);
plume.set("confinement", 0.5);
assert.equal(JSON.parse(plume.sceneFile()).parameters.confinement, 0.5);
assert.throws(() => plume.set("confinment", 1), InputError);
plume.set("resolution", "12");
assert.deepEqual([plume.status().steps, plume.status().grid], [0, [12, 12]]);
writeFileSync("saved.json", plume.sceneFile());
plume.step(2);
assert.equal(JSON.parse(eddy("run saved.json --steps 2 --threads 1 --json")).hash, plume.status().hash);
plume.close();
assert.throws(() => plume.step(), RunError);

const textbook = await open(await link("textbook", { seed: 2 }));
const fields = {};
textbook.step(5);
textbook.stepByStages((stage, side) => {
  fields[`${stage} ${side}`] = textbook.fieldNames().map((name) => [name, textbook.field(name)]);
});
assertHas(
  Object.keys(fields).map((name) => name.split(" ")[0]),
  "sources advect forces diffuse project",
);
const check = (output) => textbook.check({ stage: "advect", step: 6, input: fields["advect in"], output });
assertHas(check(fields["advect out"]), "stage pass fields notes");
assertHas(check(fields["advect in"]).fields[0], "name pass cause");
assert.deepEqual([check(fields["advect out"]).pass, check(fields["advect in"]).pass], [true, false]);
textbook.close();

// Each preset's fields, measures and keys, as the first release had them.
const names = JSON.parse(readFileSync(new URL("first-names.json", import.meta.url), "utf8"));
assertHas(
  (await presets()).map(({ name }) => name),
  Object.keys(names.presets).join(" "),
);
for (const [name, wanted] of Object.entries(names.presets)) {
  const simulation = await open(name, { resolution: 32, threads: 1 });
  simulation.step(2);
  assertHas(simulation.fieldNames(), wanted.fields);
  assertHas(simulation.measures(), wanted.measures);
  for (const plot of simulation.plots()) assertHas(plot, "title x y series");
  simulation.close();
}
for (const [engine, keys] of Object.entries(names.keys)) {
  const known = await parameters({ engine }, { seed: 1 });
  assertHas(known[0], "key default min max choices unit help effect when");
  assertHas(
    known.flatMap(({ key, choices }) => [key, ...(choices ?? []).map((word) => `${key}=${word}`)]),
    keys,
  );
}

assertHas(JSON.parse(eddy("list --json"))[0], "name engine title");
assertHas(JSON.parse(eddy("params cylinder --json"))[0], "key default min max choices unit help");
assert.equal(eddy("link plume buoyancy=2").trim(), "#v=1&scene=plume&buoyancy=2");
assertHas(JSON.parse(eddy("run textbook --time 0.5 --stages --out run --json")), STATUS);
assertHas(readdirSync("run"), "scene.json meta.json measures.csv smoke.png u.npy v.npy pressure.npy smoke.npy stages");
assertHas(JSON.parse(readFileSync("run/meta.json")), `${STATUS} dx dt`);
const checking = "check textbook --stage project --input run/stages/project/in --tolerance 0.01 --out errors --json";
assert.equal(JSON.parse(eddy(`${checking} --output run/stages/project/out`)).pass, true);
eddy(`${checking} --output run/stages/project/in`, 1);
eddy("sweep plume buoyancy=1:2:2 resolution=8,12 --steps 2 --threads 1 --shard 1/2 --out table.csv");
const [headings, ...rows] = readFileSync("table.csv", "utf8").trim().split("\n");
assert.match(headings, /^buoyancy,resolution,status,error,until,steps,time,hash,link,.*kinetic_energy/);
assert.equal(rows.length, 2);
eddy("run plume", 2);
for (const [command, flags] of Object.entries({
  render: "--out --seconds --fps --size --legend --clock --page --steps --time",
  validate: "--quick --out",
  serve: "--port",
}))
  assertHas(eddy(`${command} --help`).split(/\s+/), flags);
