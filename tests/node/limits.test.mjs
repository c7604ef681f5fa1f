// Input that is far beyond a limit is refused before the work that it asks for, so it fits under the system's caps.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { CLI, scratchFolder } from "../support/cli.mjs";
import { asciiStl, obj } from "../support/meshes.mjs";

// Twenty seconds of processor time, and 512 MB each for JavaScript and for WebAssembly.
const CAPPED = 'ulimit -t 20; exec "$0" --max-old-space-size=512 --wasm-max-mem-pages=8192 "$@"';

const many = (count, make) => Array.from({ length: count }, (_, k) => make(k));
const packed = (text) => deflateSync(text).toString("base64url");
const DISC = { role: "solid", shape: "disc", x: 0.5, y: 0.5, radius: 0.1 };
const MESH = { role: "solid", shape: "mesh", x: 0.5, y: 0.5, size: 0.5 };
const TRIANGLE = [
  [0, 0],
  [0.1, 0],
  [0, 0.1],
];
const LINK = "#v=1&scene=plume";

/** A tetrahedron, as a scene holds it. */
const tetrahedron = (side) => packed(`[1,[0,0,0,${side},0,0,${-side},900,0,0,-900,900],[0,1,2,0,0,1,0,1,0,1,0,0]]`);

const inBox = (items, more = {}) => ({ domain: { depth: 1 }, parameters: { resolution: 16 }, items, ...more });
const run = (scene, files = {}) => [
  "run it.json --steps 1 --threads 1",
  { "it.json": JSON.stringify(scene), ...files },
];
const preset = (words) => [`run ${words} --steps 1 --threads 1`, {}];
const meshFile = (file, contents) => run(inBox([{ ...MESH, file }]), { [file]: contents });
const grade = (text) => ["grade class.csv --steps 1 --out marks.csv", { "class.csv": text }];
const check = (name, contents) => [
  `check textbook --stage advect --input ${name} --output ${name}`,
  { [name]: contents },
];

function claiming(zip, bytes) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(bytes, copy.indexOf("PK\x01\x02") + 24);
  return copy;
}

const CASES = {
  "smoke in 3D": [() => preset("plume-3d resolution=4096"), /limit here is \d+ MB/],
  "a liquid in 3D": [() => preset("floating-3d resolution=600"), /limit here is \d+ MB/],
  "two fluids in 3D": [() => preset("splash resolution=600 air_density=0.001"), /limit here is \d+ MB/],
  "the FFT solver in 3D": [() => preset("taylor-green-3d resolution=1024"), /limit here is \d+ MB/],
  "panes that only fit alone": [
    () => run(inBox([], { parameters: { resolution: 256 }, panes: many(4, (seed) => ({ seed })) })),
    /MB/,
  ],
  "a depth": [() => run({ domain: { depth: 1e6 } }), /more than 32 times/],
  "an STL file's triangles": [() => meshFile("a.stl", asciiStl(1).repeat(30_000)), /240000 triangles/],
  "an OBJ file's faces": [() => meshFile("a.obj", "f 1 2 3\n".repeat(3e6)), /3000000 triangles/],
  "one face's corners": [() => meshFile("a.obj", `f${" 1 2 3".repeat(4e6)}`), /limit is 100000/],
  "a mesh's area": [
    () =>
      meshFile(
        "a.obj",
        obj(1).replace(/^f.*\n/gm, (face) => face.repeat(12_000)),
      ),
    /tangle/,
  ],
  "a mesh's file": [() => meshFile("a.stl", Buffer.alloc(33 * 2 ** 20)), /limit of 32 MB/],
  "a packed mesh": [() => run(inBox([{ ...MESH, mesh: packed(Buffer.alloc(2 ** 28, " ")) }])), /damaged/],
  "different meshes": [
    () => run(inBox(many(5000, (k) => ({ ...MESH, mesh: tetrahedron(k + 500) })))),
    /32 different meshes/,
  ],
  "free bodies": [
    () => run({ parameters: { resolution: 1024 }, items: many(10_000, () => ({ ...DISC, density: 2 })) }),
    /1000 free bodies/,
  ],
  "a free body's size": [() => run({ items: [{ ...DISC, radius: 1e4, density: 2 }] }), /larger than the domain/],
  "a polygon's outlines": [
    () => run({ items: [{ role: "solid", shape: "polygon", points: TRIANGLE, outlines: many(1e5, () => TRIANGLE) }] }),
    /limit is 1000/,
  ],
  "an airfoil's file": [() => ["run a.dat --steps 1", { "a.dat": "1 0\n0 0\n".repeat(9e5) }], /1000 points at most/],
  stretches: [() => run({ domain: { left: many(1e5, () => ({ type: "open" })) } }), /limit is 8/],
  "the past": [() => run({ past: many(2e5, (step) => ({ step, was: {} })) }), /limit is 10000/],
  formulas: [() => run({ items: many(10_000, () => ({ ...DISC, ...many(9, () => "t") })) }), /80000 formulas/],
  "a class's rows": [() => grade(`${LINK}\n`.repeat(1e6)), /limit of 10000 lines/],
  "a class's columns": [() => grade(`${"a,".repeat(1e6)}${LINK}\n`), /limit of 1000 columns/],
  "a link's wrappings": [
    () => ["run a.txt --steps 1", { "a.txt": `http://a/#%${"25".repeat(2e6)}` }],
    /no value|no scene/,
  ],
  "an archive of arrays": [
    () => check("a.npz", claiming(zipSync({ "u.npy": randomBytes(2 ** 21) }), 2 ** 30)),
    /512 MB/,
  ],
  "a number in a table": [() => check("u.csv", `1,2\n3,4\n5,${"6".repeat(4e6)}x\n`), /not a number/],
};

for (const [name, [make, cause]] of Object.entries(CASES)) {
  test(`beyond its limit: ${name}`, (context) => {
    const cwd = scratchFolder(context);
    const [line, files] = make();
    for (const [file, contents] of Object.entries(files)) writeFileSync(join(cwd, file), contents);
    const { status, stderr } = spawnSync("sh", ["-c", CAPPED, process.execPath, CLI, ...line.split(" ")], { cwd });
    assert.match(String(stderr), cause);
    assert.equal(status, 2);
  });
}
