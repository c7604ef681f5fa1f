import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import jsQR from "jsqr";
import { csvOf, rowsInNpy } from "../support/arrays.mjs";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";
import * as student from "../support/student_solver.mjs";

const open = useBrowser();
const TEXTBOOK = "#v=1&scene=textbook&resolution=16";
const hashOf = async (lab) => (await lab.call("status")).hash;

test("a class steps by stage and by iteration, steps back, and shares the place", async () => {
  const lab = await open(`${TEXTBOOK}&at_step=4&dock=inside`);
  const current = () => lab.page.locator('[aria-current="step"]').textContent();
  const start = await hashOf(lab);
  for (const stage of ["advect", "forces", "diffuse", "project"]) {
    await lab.press("On one stage");
    await lab.page.getByText(`next: ${stage}`).waitFor();
    assert.equal(await current(), stage);
  }
  assert.match(await lab.page.locator(".equation").textContent(), /∇²p/);
  assert.match(await lab.page.getByRole("img", { name: /Four solvers/ }).textContent(), /Multigrid.*Jacobi/is);

  for (let iteration = 0; iteration < 3; iteration++) await lab.press("On one iteration");
  await lab.page.getByText("project, iteration 3").waitFor();
  await lab.page.waitForURL(/at_step=4&at_stage=4&at_iteration=3/);
  const other = await open(lab.page.url(), { tiny: true });
  assert.deepEqual(await other.call("field", "pressure"), await lab.call("field", "pressure"));

  await lab.press("On one stage");
  assert.equal(await hashOf(lab), eddyJson("run", TEXTBOOK, "--steps", "5").hash);
  await lab.press("Back one step");
  assert.equal(await hashOf(lab), start);

  await lab.page.getByLabel("forces").uncheck();
  await lab.until(({ link }) => link.includes("skip_forces=1"));
});

test("a clicked cell shows its faces, its weights and its row of the matrix", async () => {
  const lab = await open(`${TEXTBOOK}&at_step=10&dock=inside`);
  await lab.click("picture", 0.5 / 16, 9.5 / 16);
  await lab.page.getByRole("heading", { name: "Cell 0, 9" }).waitFor();
  const cells = async (caption) =>
    (await lab.page.getByRole("table", { name: caption }).locator("td").allTextContents())
      .filter(Boolean)
      .map((text) => Number(text.replace(/^[uv] /, "").replace("−", "-")));
  assert.deepEqual(await cells(/Poisson/), [-1, 0, 3, -1, -1]);
  const [, left, , right] = await cells(/across its faces/);
  assert.equal(left, 0);
  assert.ok(Math.abs(right / (await lab.call("field", "u")).data[9 * 17 + 1] - 1) < 0.01);
  const weights = (await cells(/traces back/)).filter((_, k) => k % 2 === 0);
  assert.ok(Math.abs(weights.reduce((a, b) => a + b) - 1) < 0.003, `${weights}`);

  const plain = await lab.brightPixels();
  await lab.press("Zoom to it");
  assert.match((await lab.call("status")).link, /magnify=2.67/);
  assert.notEqual(await lab.brightPixels(), plain);
});

test("panes run in lockstep, share strokes, and show their difference", async () => {
  const lab = await open("#v=1&scene=plume&resolution=32&paused=1&dock=compare", {
    viewport: { width: 1200, height: 600 },
  });
  await lab.press("Add a pane");
  await lab.drag([0.2, 0.7], [0.8, 0.7]);
  const inSecondPane = async (x, y) => {
    const clip = { ...(await lab.pointIn("picture2", x, y)), width: 1, height: 1 };
    return [...decode(await lab.page.screenshot({ clip })).data.slice(0, 3)];
  };
  assert.ok(Math.min(...(await inSecondPane(0.5, 0.7))) > 150);

  await lab.page.getByLabel("Give pane 2 its own").selectOption("advection");
  await lab.page.getByRole("region", { name: "Pane 2" }).getByLabel("Scheme", { exact: true }).selectOption("flip");
  await lab.page.getByLabel(/difference/i).check();
  await lab.until(({ link }) => link.includes("pane2.advection=flip") && link.includes("difference=1"));
  await lab.call("reset");
  await lab.call("step", 20);
  assert.equal(await hashOf(lab), eddyJson("run", (await lab.call("status")).link, "--steps", "20").hash);
  const [{ series }] = (await lab.call("plots", ["kinetic_energy"])).slice(-1);
  assert.equal(series.length, 2);
});

test("a student's dropped files are checked, with no request to any server", async () => {
  const lab = await open(`${TEXTBOOK}&at_step=12&dock=check`);
  const files = unzipSync(readFileSync(await lab.download("Download this stage's input")));
  const meta = JSON.parse(Buffer.from(files["meta.json"]));
  const given = Object.fromEntries(["u", "v", "smoke"].map((name) => [name, rowsInNpy(files[`${name}.npy`])]));
  const sent = [];
  lab.page.on("request", (request) => request.method() === "GET" || sent.push(request.url()));

  const { smoke } = student.advect(given, meta);
  await lab.drop({ "smoke.csv": csvOf(smoke.toReversed()) });
  await lab.page.getByText("The y axis is flipped").waitFor();
  await lab.page.getByRole("img", { name: "The error in smoke" }).waitFor();
  await lab.drop({ "smoke.csv": csvOf(smoke) });
  await lab.page.getByText("Your advect matches").waitFor();
  assert.deepEqual(sent, []);
});

test("a presentation is light and large, follows a clicker, and shows its link as a QR code", async () => {
  const lab = await open(`${TEXTBOOK}&paused=1`, { viewport: { width: 1280, height: 720 } });
  const fontSize = () => lab.page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await fontSize();
  await lab.press("Present");
  assert.ok((await fontSize()) > 1.2 * usual);
  assert.ok(Math.min(...(await lab.pixel(-0.02, 0.5))) > 200);

  const { data, width, height, channels } = decode(await lab.page.getByRole("img", { name: /QR/ }).screenshot());
  const rgba = Uint8ClampedArray.from({ length: 4 * width * height }, (_, k) => data[(k >> 2) * channels]);
  assert.equal(jsQR(rgba, width, height).data, `${lab.site}${TEXTBOOK}&paused=1`);

  await lab.page.keyboard.press("PageDown");
  await lab.until(({ steps }) => steps > 0);
  await lab.page.keyboard.press("PageDown");
  await lab.page.keyboard.press("PageUp");
  await lab.until(({ steps }) => steps === 0);
});

test("the gallery leads to every preset and lesson, and every link in a lesson loads", async () => {
  const gallery = await open("lessons/", { waits: false, javaScriptEnabled: false });
  const cards = await gallery.page
    .locator(".cards a")
    .evaluateAll((links) => links.map((link) => ({ href: link.href, image: link.querySelector("img").src })));
  for (const { image } of cards) assert.equal((await fetch(image)).status, 200, image);
  assert.deepEqual(
    cards.flatMap(({ href }) => /scene=(.*)/.exec(href)?.[1] ?? []).sort(),
    eddyJson("list")
      .map(({ name }) => name)
      .sort(),
  );
  const lessons = cards.filter(({ href }) => !href.includes("#"));
  assert.equal(lessons.length, 11);

  const lab = await open(`${TEXTBOOK}&paused=1`, { tiny: true, reducedMotion: "reduce" });
  for (const { href } of lessons) {
    await gallery.page.goto(href);
    assert.ok(
      (await gallery.page.locator(".katex-display").count()) > 0 &&
        (await gallery.page.locator("ol li a[target]").count()) >= 2,
      href,
    );
    for (const address of await gallery.page
      .locator("a, iframe")
      .evaluateAll((all) => all.map((each) => each.href ?? each.src))) {
      assert.equal((await fetch(address)).status, 200, address);
      if (address.includes("#")) await lab.call("load", address).then(() => lab.call("step", 1));
    }
  }
});

test("a thing to try opens in the lesson's own simulation", async () => {
  const lab = await open("lessons/advection.html", { waits: false, reducedMotion: "reduce" });
  await lab.page.getByRole("link", { name: "Look at one cell" }).click();
  await lab.page.frameLocator("iframe").getByRole("heading", { name: "Cell 2, 1" }).waitFor();
});
