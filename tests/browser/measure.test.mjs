import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const CAVITY = "#v=1&scene=cavity&reynolds=100&resolution=24&paused=1";

const linesOf = (path) => readFileSync(path, "utf8").trim().split(/\r?\n/);

test("a student runs to a time, sees published points, and downloads the numbers", async () => {
  const lab = await open(CAVITY);
  const { page } = lab;
  await page.getByLabel("Run to time").fill("2");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await lab.until(({ time }) => time >= 2 - 1e-9);
  const status = await lab.call("status");
  assert.equal(status.hash, eddyJson("run", CAVITY, "--time", "2").hash);
  assert.match(await page.locator(".headlines").textContent(), /Reynolds100CFL/);
  assert.match(
    await page.getByRole("img", { name: "u on the vertical centreline" }).textContent(),
    /y \(L\).*u \(U\).*Ghia/,
  );

  assert.ok(linesOf(await lab.download(/Download u on the vertical/)).includes("Ghia et al. 1982,0.5,-0.20581,"));
  const [header, ...rows] = linesOf(await lab.download("All measures as CSV"));
  assert.equal(rows.length, status.steps + 1);
  assert.equal(Number(rows.at(-1).split(",")[header.split(",").indexOf("enstrophy")]), status.measures.enstrophy);

  await page.getByLabel("enstrophy").check();
  await page.getByRole("img", { name: "enstrophy" }).waitFor();
  await lab.call("set", "advection", "semi-lagrangian");
  await page.getByText("The stated Reynolds number is not true").waitFor();
});

test("a long run shows its progress and can be stopped; a time that has passed is run again", async () => {
  const lab = await open(CAVITY);
  await lab.page.getByLabel("Run to time").fill("1e9");
  await lab.page.keyboard.press("Enter");
  await lab.page.waitForFunction(() => document.querySelector("#dock progress")?.value > 0.5);
  await lab.page.getByRole("button", { name: "Stop" }).click();
  await lab.page.getByRole("button", { name: "Run", exact: true }).waitFor();
  await lab.call("runUntil", 0.1);
  assert.equal((await lab.call("status")).steps, 6);
});

test("streamlines, streaklines and contours are drawn, and change no bits", async () => {
  const lab = await open(`${CAVITY}&streamlines=0&dock=none&range=3&lines=40`, {
    viewport: { width: 400, height: 500 },
  });
  await lab.call("step", 60);
  const { hash } = await lab.call("status");
  await lab.settle();
  const plain = await lab.brightPixels();
  for (const key of ["streamlines", "streaklines", "contours"]) {
    await lab.call("set", key, 1);
    await lab.call("runUntil", 0);
    await lab.call("step", 60);
    await lab.settle();
    assert.ok((await lab.brightPixels()) > plain + 100, key);
    assert.equal((await lab.call("status")).hash, hash);
    await lab.call("set", key, 0);
  }
});

test("the dock gives the canvas its room back, and the wheel magnifies about the pointer", async () => {
  const lab = await open(CAVITY);
  await lab.toggleDock("measure");
  assert.equal(await lab.page.evaluate(() => document.querySelector("canvas").width), 840);
  // SDL takes the pointer's place in whole pixels.
  const { x, y, width, height } = (await lab.call("controls")).picture;
  const point = { x: Math.round(x + 0.55 * width), y: Math.round(y + 0.45 * height) };
  await lab.page.mouse.move(point.x, point.y);
  await lab.page.mouse.wheel(0, -800);
  await lab.settle();
  assert.match((await lab.call("status")).link, /magnify=[23]/);
  const after = await lab.pointIn("picture", (point.x - x) / width, 1 - (point.y - y) / height);
  assert.ok(Math.hypot(after.x - point.x, after.y - point.y) < 2);
});

test("the FFT solver's spectrum is plotted, and adds up to its energy", async () => {
  const lab = await open("#v=1&scene=turbulence&resolution=32&dock=measure&paused=1");
  await lab.call("step", 2);
  await lab.page.getByRole("img", { name: "Energy spectrum" }).waitFor();
  const { points } = (await lab.call("plots")).at(-1).series[0];
  const total = points.reduce((sum, [, energy]) => sum + energy, 0);
  assert.ok(Math.abs(total / (await lab.call("measures")).kinetic_energy - 1) < 0.01);
});
