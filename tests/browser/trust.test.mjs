// No work is lost, and each number says which run it is from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode, encode } from "fast-png";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const PLUME = "#v=1&scene=plume&resolution=24&paused=1";
const WIDE = { viewport: { width: 1000, height: 600 } };

const zipIn = (path) => unzipSync(readFileSync(path));
const jsonIn = (bytes) => JSON.parse(Buffer.from(bytes));
const rerun = ({ link, steps }) => eddyJson("run", link, "--steps", String(steps)).hash;
const sceneOf = async (lab) => jsonIn(readFileSync(await lab.download("Save file")));

test("a saved result's link reruns its changes and strokes, in Node and in the page", async () => {
  const lab = await open(`${PLUME}&dock=save`);
  await lab.call("step", 40);
  await lab.call("set", "buoyancy", 2);
  await lab.drag([0.2, 0.7], [0.8, 0.6]);
  await lab.call("step", 10);
  await lab.call("set", "dt", 0.05);
  await lab.call("step", 10);
  const meta = jsonIn(zipIn(await lab.download("Save as NPY"))["meta.json"]);
  assert.equal(rerun(meta), meta.hash);
  assert.doesNotMatch(meta.short_link + lab.page.url(), /patch/);
  assert.equal(decode(readFileSync(await lab.download("Save a PNG"))).text.Source, meta.link);
  await lab.call("load", meta.link);
  assert.equal((await lab.call("status")).hash, meta.hash);

  await lab.call("set", "dock", "inside");
  await lab.page.getByLabel("forces").uncheck();
  await lab.call("step", 3);
  await lab.page.waitForURL(/at_step=63/);
  await lab.settle();
  await lab.page.waitForTimeout(300);
  const { hash } = await lab.call("status");
  await lab.page.reload();
  await lab.ready();
  assert.equal((await lab.call("status")).hash, hash);
  await lab.page.getByText("Δx = 0.04167, Δt = 0.05").waitFor();
  await lab.press("Back one iteration");
  await lab.page.getByText(/Step 63 · project, iteration [1-9]/).waitFor();
});

test("recordings, half-typed values and unfinished text all outlast other edits, and undo one at a time", async () => {
  const lab = await open(`${PLUME}&dock=edit`, WIDE);
  const { page } = lab;
  const text = page.getByLabel("The scene file");
  await page.getByText("As text", { exact: true }).click();
  const original = await text.inputValue();
  await text.fill(original.replace('"Rising plume"', '"Mine",'));
  await lab.press("Add probe");
  await text.fill(original.replace('"Rising plume"', '"Mine"'));
  await lab.press("Add solid");
  await page.getByLabel("radius", { exact: true }).fill("0.07");
  await lab.drag([0.5, 0.15], [0.3, 0.2]);
  const { title, items } = await sceneOf(lab);
  assert.deepEqual([title, items[1].role, items[2].radius, items[0].x < 0.4], ["Mine", "probe", 0.07, true]);

  await lab.call("set", "dock", "share");
  await page.getByLabel("Record strokes").check();
  await lab.drag([0.2, 0.8], [0.8, 0.8]);
  await lab.button("Clear").waitFor();
  const recorded = (await lab.call("status")).short_link;
  await lab.press("Clear");
  await page.keyboard.press("Control+z");
  await lab.until(({ short_link }) => short_link === recorded);
  await page.keyboard.press("Control+z");
  await lab.button("Clear").waitFor({ state: "hidden" });
  assert.match(Object.keys((await lab.call("status")).measures).join(), /probe\d*_u/);

  // While it records, undoing a slider is one more change, and no restart.
  await lab.call("step", 4);
  await lab.call("set", "buoyancy", 2);
  await lab.button("Clear").waitFor();
  await lab.call("step", 4);
  await page.keyboard.press("Control+z");
  await lab.until(({ steps, short_link }) => steps === 8 && !short_link.includes("buoyancy=2"));
  await page.keyboard.press("Control+Shift+z");
  await lab.until(({ steps, short_link }) => steps === 8 && short_link.includes("buoyancy=2"));
});

test("each pane has its own readings, rows, cell and files, and none is of a hidden run", async () => {
  const panes = "pane1.advection=semi-lagrangian&pane2.advection=flip&pane3.resolution=12";
  const lab = await open(`${PLUME}&${panes}&difference=1&dock=compare`, WIDE);
  await lab.call("step", 6);
  await lab.drag([0.2, 0.7], [0.8, 0.6]);
  await lab.call("step", 6);
  assert.ok((await lab.call("controls")).picture5);
  await lab.call("set", "dock", "measure");
  const rows = Papa.parse(readFileSync(await lab.download("All measures as CSV"), "utf8").trim(), {
    header: true,
  }).data;
  const { steps, measures } = await lab.call("status", 2);
  const second = rows.filter(({ pane }) => pane.startsWith("2: "));
  assert.deepEqual([second.length, Number(second.at(-1).kinetic_energy)], [steps + 1, measures.kinetic_energy]);
  assert.equal(
    await lab.page
      .getByRole("row", { name: /enstrophy/ })
      .getByRole("cell")
      .count(),
    3,
  );

  await lab.call("set", "dock", "inside");
  await lab.until(({ link }) => link.includes("tool=inspect"));
  await lab.click("picture3", 0.54, 0.54);
  await lab.page.getByRole("heading", { name: "Cell 6, 6 of pane 3" }).waitFor();

  await lab.call("set", "dock", "save");
  await lab.page.getByLabel("All panes").check();
  const files = zipIn(await lab.download("Save as NPY"));
  for (const pane of [1, 2, 3]) {
    const meta = jsonIn(files[`pane${pane}/meta.json`]);
    assert.deepEqual([meta.pane, meta.hash], [pane, rerun(meta)]);
  }
});

test("Check's verdict goes with its files and its scene, and follows the input's meta.json", async () => {
  const lab = await open("#v=1&scene=textbook&resolution=16&dt=0.07&at_step=9&dock=check");
  const { page } = lab;
  const path = await lab.download("Download this stage's input");
  await page.waitForURL(/at_step=9/);
  await lab.call("forward", "stage");
  await lab.call("set", "dock", "save");
  const output = readFileSync(await lab.download("Save as NPY"));

  await lab.call("load", PLUME);
  await lab.drop({ "advect-in.npz": readFileSync(path), "advect-in-result.npz": output });
  await page.getByText("Your advect matches").waitFor();
  await page.getByText("In Textbook solver, step 10, with Δt = 0.07").waitFor();
  await lab.call("set", "buoyancy", 3);
  await page.getByText("Your advect").waitFor({ state: "hidden" });
  await lab.drop({ "smoke.txt": "1 2\n3 4\n" });
  await page.getByText("smoke from smoke.txt").waitFor();
  await page.getByText("Your advect differs").waitFor();
});

test("an error marks its field and goes once it is mended; a variable called speed is only a variable", async () => {
  const speed = { value: 3, min: 0, max: 5, label: "Jet" };
  const lab = await open(PLUME, WIDE);
  const { page } = lab;
  await lab.call("load", {
    variables: { speed },
    parameters: { resolution: 8, dt: 0.1, paused: true, dock: "controls" },
  });
  const field = page.getByRole("textbox", { name: "Playback speed" });
  for (const [typed, isInvalid] of [
    ["fast", "true"],
    ["2", "false"],
  ]) {
    await field.fill(typed);
    await page.keyboard.press("Enter");
    await lab.settle();
    assert.equal(await field.getAttribute("aria-invalid"), isInvalid);
  }
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.evaluate(() => window.eddy.video({ seconds: 1.1, fps: 10, format: "zip", width: 16, height: 16 }));
  assert.equal((await lab.call("status")).steps, 20);

  await lab.call("set", "dock", "save");
  await page.getByLabel("Width").fill("3");
  await lab.press("Save a PNG");
  assert.equal(await page.getByLabel("Width").getAttribute("aria-invalid"), "true");
  await page.getByLabel("Width").fill("300");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a saved legend stays off the flow, in the colours of the smoke", async () => {
  const lab = await open(PLUME, { tiny: true });
  const scene = { initial: { smoke: 1, color: "#00ff00" }, parameters: { resolution: 8, color: true, paused: true } };
  await lab.call("load", scene);
  for (const width of [900, 480]) {
    const bytes = await lab.page.evaluate(
      async (options) => [...new Uint8Array(await (await window.eddy.picture(options)).arrayBuffer())],
      { width, height: 400, legend: true, clock: true },
    );
    const { data } = decode(Uint8Array.from(bytes));
    const isGreen = (k) => data[4 * k] < 20 && data[4 * k + 1] > 150;
    const rows = Array.from({ length: 400 }, (_, y) =>
      Array.from({ length: width }, (__, x) => isGreen(y * width + x)),
    );
    const [left, side] = [rows[0].indexOf(true), rows[0].filter(Boolean).length];
    assert.ok(side > 300 && rows.slice(0, side).every((row) => row.slice(left, left + side).every(Boolean)));
    assert.ok(rows.flat().filter(Boolean).length > side * side + 500);
  }
});

test("a logo lands whole where it is dropped, with its holes", async () => {
  const lab = await open(PLUME);
  await lab.call("load", { domain: { width: 2 }, initial: { smoke: 1 }, parameters: { resolution: 48, paused: true } });
  await lab.settle();
  const isInk = (x, y) => Math.abs(Math.max(Math.abs(x - 32), Math.abs(y - 32)) - 22) < 8;
  const data = Uint8Array.from({ length: 64 * 64 }, (_, k) => (isInk(k % 64, k >> 6) ? 0 : 255));
  const place = await lab.pointIn("picture", 0.25, 0.5);
  await lab.drop({ "o.png": encode({ width: 64, height: 64, channels: 1, data }) }, "image/png", place);
  await lab.page.waitForURL(/patch=.{180}/);
  await lab.until(({ link }) => link.length > 200);
  await lab.call("step", 1);
  const smoke = await lab.field("smoke");
  const row = Array.from({ length: 96 }, (_, i) => Math.round(smoke.at(i / 96, 0.5))).join("");
  assert.match(row, /^1+0+1+0+1{48,}$/);
});

test("on the GPU no change of view costs the run, and the page says where it runs", async () => {
  const lab = await open("#v=1&scene=aurora&resolution=24&dye_scale=2&paused=1&dock=controls");
  await lab.call("step", 12);
  const before = await lab.call("status");
  for (const [key, value, backend] of [
    ["streamlines", 1, "gpu"],
    ["streaklines", 1, "cpu"],
    ["streaklines", 0, "gpu"],
  ]) {
    await lab.call("set", key, value);
    await lab.settle();
    const now = await lab.call("status");
    assert.deepEqual([now.steps, now.time, now.backend], [12, before.time, backend]);
    assert.ok(Math.abs(now.measures.smoke_mass / before.measures.smoke_mass - 1) < 0.02);
    assert.equal(await lab.page.locator("#notice").isVisible(), backend === "cpu");
    const shown = await lab.page.getByLabel("Runs on").evaluate((select) => select.selectedOptions[0].text);
    assert.ok(shown.startsWith(backend.toUpperCase()), shown);
  }
});
