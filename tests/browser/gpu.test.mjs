import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddy } from "../support/cli.mjs";

const open = useBrowser();
const START = "#v=1&scene=lone-cell";

// As fractions of a field's largest value. A texture unit may round its weights to 8 bits.
const TOLERANCE = { manual: 1e-4, hardware: 1e-2 };

const without = (extension) => `{
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === "${extension}" ? null : getExtension.call(this, name);
  };
}`;

const STIRRED = {
  engine: "stam",
  parameters: {
    resolution: 29,
    dt: 0.05,
    color: true,
    paused: true,
    tolerance: 0,
    iterations: 12,
    buoyancy: 0.7,
    decay: 0.3,
    drag: 0.2,
    confinement: 2,
    viscosity: 0.002,
    diffusion: 0.001,
    diffusion_iterations: 5,
  },
  initial: {
    u: "noise(4 * x, 4 * y, 1)",
    v: "noise(4 * x, 4 * y, 2)",
    smoke: "1 + noise(9 * x, 9 * y, 3)",
    color: ["x", "y", 0.5],
  },
  items: [
    {
      role: "source",
      shape: "disc",
      x: "0.2 + t",
      y: 0.7,
      radius: 0.15,
      softness: 0.1,
      rate: 9,
      u: 0.4,
      smoke: "2 * y",
    },
    { role: "force", shape: "box", x: 0.9, y: 0.3, width: 0.4, height: 0.2, angle: 30, ax: "-y", ay: 1 },
    { role: "solid", shape: "capsule", x: 0.6, y: 0.45, length: 0.3, radius: 0.04, angle: 50 },
  ],
};

const VARIANTS = [
  [{ width: 1.3 }, { pressure: "gauss-seidel" }],
  [
    { left: { type: "inflow", u: "0.5 + y", smoke: "y" }, right: "open" },
    { pressure: "jacobi", relaxation: "jacobi", advection: "maccormack", backtrace: "midpoint", edges: "no-slip" },
  ],
  [
    { left: "periodic", right: "periodic" },
    { pressure: "multigrid", cycles: 12, interpolation: "monotone", backtrace: "heun", cubic_velocity: 0 },
  ],
];

/** Runs in the page. Each GPU stage starts from the CPU's state before it, so that errors cannot build up or cancel. */
async function stageErrors(scene) {
  const { eddy } = window;
  const names = ["u", "v", "smoke", "red", "pressure"];
  const snapshot = async () => Promise.all(names.map(async (name) => (await eddy.field(name)).data));
  await eddy.load(scene);
  const states = [await snapshot()];
  for (let stage = 0; stage < 6; stage++) states.push(await eddy.stepStage().then(snapshot));
  await eddy.load({ ...scene, parameters: { ...scene.parameters, backend: "gpu" } });
  const errors = { backend: (await eddy.status()).backend };
  for (let stage = 0; stage <= 6; stage++) {
    const label = stage === 0 ? "initial" : await eddy.stepStage();
    for (const [index, values] of (await snapshot()).entries()) {
      const expected = states[stage][index];
      // In a closed box only differences in pressure mean anything. In a solid it is zero.
      const offset = names[index] === "pressure" ? values[0] - expected[0] : 0;
      const largest = Math.max(1e-9, ...expected.map(Math.abs));
      errors[`${label} ${names[index]}`] =
        Math.max(...values.map((value, k) => Math.abs((value && value - offset) - expected[k]))) / largest;
      await eddy.setField(names[index], expected);
    }
  }
  return errors;
}

for (const [name, sampling, before, tolerance] of [
  ["hardware sampling", "hardware", undefined, TOLERANCE.hardware],
  ["manual sampling", "manual", undefined, TOLERANCE.manual],
  ["no float filtering", "hardware", without("OES_texture_float_linear"), TOLERANCE.manual],
]) {
  test(`each GPU stage matches its CPU twin, with ${name}`, async () => {
    const lab = await open(START, { tiny: true, before });
    for (const [domain, changes] of VARIANTS) {
      const scene = { ...STIRRED, domain, parameters: { ...STIRRED.parameters, ...changes, sampling } };
      const { backend, ...errors } = await lab.page.evaluate(stageErrors, scene);
      assert.equal(backend, "gpu");
      assert.equal(Object.keys(errors).length, 35);
      assert.deepEqual(
        Object.entries(errors).filter(([, error]) => !(error <= tolerance)),
        [],
        changes.pressure,
      );
    }
  });
}

test("at 512², multigrid leaves a tenth of the residual of 20 Jacobi passes, and writes fewer texels", async (context) => {
  const lab = await open(START, { tiny: true });
  const solve = (changes) =>
    lab.page.evaluate(
      async (parameters) => {
        const { eddy } = window;
        await eddy.load({
          engine: "stam",
          parameters,
          initial: { u: "noise(7 * x, 7 * y, 1) * sin(pi * x)", v: "noise(40 * x, 40 * y, 2) * sin(pi * y)" },
        });
        const { data: divergence } = await eddy.field("divergence");
        await eddy.step(1);
        const { data: p } = await eddy.field("pressure");
        const n = 512;
        const at = (i, j) => p[Math.min(Math.max(j, 0), n - 1) * n + Math.min(Math.max(i, 0), n - 1)];
        let residual = 0;
        for (let k = 0; k < n * n; k++) {
          const [i, j] = [k % n, Math.floor(k / n)];
          const laplacian = at(i - 1, j) + at(i + 1, j) + at(i, j - 1) + at(i, j + 1) - 4 * p[k];
          residual = Math.max(residual, Math.abs(divergence[k] - laplacian * (parameters.dt * n) ** 2));
        }
        return { residual, texels: (await eddy.status()).measures.pressure_texels };
      },
      {
        resolution: 512,
        dt: 0.01,
        backend: "gpu",
        paused: true,
        self_advection: false,
        project_first: false,
        ...changes,
      },
    );
  const [jacobi, multigrid] = [
    await solve({ pressure: "jacobi", iterations: 20 }),
    await solve({ pressure: "multigrid" }),
  ];
  context.diagnostic(
    `residual ${jacobi.residual / multigrid.residual} times less, texels ${multigrid.texels / jacobi.texels}`,
  );
  assert.ok(multigrid.residual <= jacobi.residual / 10);
  assert.ok(multigrid.texels <= jacobi.texels);
});

test("fine dye crosses no one-cell wall, and drawing it reads nothing back", async () => {
  const before = `{
    const { readPixels } = WebGL2RenderingContext.prototype;
    window.reads = 0;
    WebGL2RenderingContext.prototype.readPixels = function (...args) { window.reads++; readPixels.apply(this, args); };
  }`;
  const lab = await open(START, { tiny: true, before });
  await lab.call("load", {
    engine: "stam",
    parameters: {
      resolution: 16,
      dt: 0.1,
      backend: "gpu",
      dye_scale: 3,
      advection: "maccormack",
      diffusion: 0.01,
      diffusion_iterations: 2,
      arrows: true,
      paused: true,
    },
    initial: { u: "3 * noise(4 * x, 4 * y, 1)", v: "3 * noise(4 * x, 4 * y, 2)", smoke: "x < y" },
    painted: { columns: 16, rows: 16, runs: Array.from({ length: 16 }, (_, k) => [k, k, 1, "#ffffff"]) },
  });
  await lab.call("step", 12);
  assert.equal(await lab.page.evaluate(() => window.reads), 0);
  const { shape, data } = await lab.field("smoke");
  assert.deepEqual(shape, [48, 48]);
  assert.ok(data.every((density, k) => (k % 48 >= Math.floor(k / 48) ? density === 0 : density >= 0)));
  assert.ok(data[47 * 48] > 0.9);
});

test("without float targets, and in Node, the CPU runs the scene with a notice", async () => {
  const link = "#v=1&scene=aurora&resolution=24&paused=1";
  const lab = await open(link, { tiny: true, before: without("EXT_color_buffer_float") });
  assert.match(await lab.notice(), /float textures, so the CPU runs this scene/);
  await lab.call("step", 3);
  const { stdout, stderr } = eddy("run", link, "--steps", "3", "--json");
  assert.match(stderr, /so the CPU does/);
  assert.equal((await lab.call("status")).hash, JSON.parse(stdout).hash);
});

test("a lost context restarts the GPU's run with a notice", async () => {
  const lab = await open("#v=1&scene=aurora&resolution=16&dye_scale=1&paused=1", { tiny: true });
  await lab.call("step", 2);
  const { hash } = await lab.call("status");
  await lab.loseAndRestoreContext();
  assert.match(await lab.notice(), /started again/);
  await lab.call("step", 2);
  assert.equal((await lab.call("status")).hash, hash);
});
