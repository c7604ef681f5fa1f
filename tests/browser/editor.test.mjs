import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { encode } from "fast-png";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const WIDE = { viewport: { width: 1100, height: 760 } };
const EDITING = "#v=1&scene=plume&resolution=32&paused=1&dock=edit";
const savedScene = async (lab) => JSON.parse(readFileSync(await lab.download("Save file"), "utf8"));
const isNear = (value, wanted) => Math.abs(value - wanted) < 0.02;

async function dragHandle(lab, name, [x, y]) {
  const [from, to] = [await lab.pointIn(`handle:${name}`), await lab.pointIn("picture", x, y)];
  await lab.page.mouse.move(from.x, from.y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(to.x, to.y, { steps: 2 });
  await lab.page.mouse.up();
  await lab.settle();
}

test("a scene built with the pointer survives a reload, and reruns in Node to the same hash", async () => {
  const lab = await open(EDITING, { ...WIDE, reducedMotion: "reduce" });
  await lab.press("New");
  await lab.press("Add source");
  await lab.drag([0.5, 0.5], [0.2, 0.2]);
  await lab.press("Add solid");
  await lab.page.getByLabel("shape").selectOption("box");
  await lab.settle();
  await dragHandle(lab, "resize", [0.7, 0.45]);
  await dragHandle(lab, "turn", [0.5 - 0.2 / 1.5, 0.7]);
  await lab.press("Add probe");
  await lab.drag([0.5, 0.5], [0.8, 0.8]);
  await lab.press("Add force");
  await lab.press("Delete");
  await lab.page.getByText("Domain", { exact: true }).click();
  await lab.page.getByLabel(/^left/).first().selectOption("inflow");
  await lab.page.getByText("Variables", { exact: true }).click();
  await lab.enter("New variable", "gust");
  await lab.enter("left u", "gust * y");
  await lab.page.getByText("Title and caption").click();
  await lab.enter("title", "<b>Mine</b> & yours");

  const {
    items: [source, solid, probe, ...rest],
    domain,
  } = await savedScene(lab);
  assert.ok(isNear(source.x, 0.3) && isNear(source.y, 0.2) && isNear(probe.x, 1.2), JSON.stringify([source, probe]));
  assert.ok(
    isNear(solid.width, 0.6) && isNear(solid.height, 0.1) && Math.abs(solid.angle - 45) < 2,
    JSON.stringify(solid),
  );
  assert.deepEqual([rest, domain.left.u, domain.right], [[], "gust * y", "open"]);

  await lab.page.reload();
  await lab.ready();
  assert.equal(await lab.page.title(), "<b>Mine</b> & yours · Eddy");
  await lab.toggleDock("share");
  const link = await lab.page.getByLabel("Link to share").inputValue();
  await lab.call("step", 12);
  assert.equal((await lab.call("status")).hash, eddyJson("run", link, "--steps", "12").hash);
});

test("a formula's error points at the character and changes nothing; edits can be undone and redone", async () => {
  const lab = await open(EDITING, WIDE);
  const link = async () => (await lab.call("status")).link;
  const start = await link();
  await lab.click("picture", 0.5, 0.1);
  await lab.enter("radius", "0.1 + * t");
  assert.equal(await lab.page.locator("mark").textContent(), "*");
  assert.equal(await link(), start);

  await lab.drag([0.5, 0.1], [0.3, 0.6]);
  const moved = await link();
  assert.notEqual(moved, start);
  await lab.page.keyboard.press("Control+z");
  assert.equal(await link(), start);
  await lab.press("Redo");
  assert.equal(await link(), moved);
});

test("a dropped scene file opens, and a dropped image becomes an obstacle", async () => {
  const lab = await open(EDITING, WIDE);
  await lab.drop({
    "wind.json":
      '\ufeff// Mine\r\n{"title": "Wind", "parameters": {"resolution": 64, "paused": true}, "initial": {"smoke": 1}}',
  });
  await lab.page.waitForFunction(() => document.title.startsWith("Wind"));
  // A black L on white.
  const data = Uint8Array.from({ length: 64 * 64 }, (_, k) => {
    const [x, y] = [k % 64, k >> 6];
    return x > 8 && y < 56 && ((x < 24 && y > 8) || (x < 56 && y > 40)) ? 0 : 255;
  });
  await lab.drop({ "l.png": encode({ width: 64, height: 64, channels: 1, data }) }, "image/png");
  await lab.page.waitForURL(/patch=.{200}/);
  await lab.call("step", 1);
  const smoke = await lab.field("smoke");
  assert.deepEqual([smoke.at(0.38, 0.6), smoke.at(0.6, 0.38), smoke.at(0.6, 0.6)], [0, 0, 1]);

  await lab.drop({ "notes.txt": "Dear all," });
  assert.match(await lab.notice(), /notes.txt is not a scene/);
});

test("recorded strokes replay to the same hash in another page and in Node", async () => {
  const lab = await open("#v=1&scene=plume&resolution=32&paused=1&dock=share", WIDE);
  await lab.page.getByLabel("Record strokes").check();
  await lab.call("play");
  await lab.drag([0.2, 0.7], [0.8, 0.6], { steps: 6 });
  await lab.drag([0.8, 0.3], [0.3, 0.4], { button: "right" });
  await lab.call("step", 3);
  await lab.settle();
  const { link, steps, hash } = await lab.call("status");
  assert.notEqual(hash, eddyJson("run", "plume", "resolution=32", "--steps", `${steps}`).hash);
  assert.equal(hash, eddyJson("run", link, "--steps", `${steps}`).hash);
  const other = await open(link, { tiny: true, threads: false, reducedMotion: "reduce" });
  await other.call("reset");
  await other.call("step", steps);
  assert.equal((await other.call("status")).hash, hash);
});

test("a link too long for mail is said to be, and the file is offered", async () => {
  const lab = await open(EDITING, { ...WIDE, permissions: ["clipboard-write"] });
  const items = Array.from({ length: 200 }, (_, k) => ({
    role: "solid",
    shape: "disc",
    x: Math.sin(k) ** 2,
    y: Math.cos(3 * k) ** 2,
    radius: 0.01,
  }));
  await lab.call("load", { parameters: { resolution: 16, paused: true }, items });
  await lab.click("copy-link");
  await lab.page.getByText(/mail and course tools often cut/).waitFor();
  assert.deepEqual(JSON.parse(readFileSync(await lab.download("Save the scene file"), "utf8")).items, items);
});

test("a side is split into stretches, each with its own type, and joined again", async () => {
  const lab = await open(EDITING, WIDE);
  await lab.page.getByText("Domain", { exact: true }).click();
  await lab.press("Split the left side");
  await lab.page
    .getByLabel(/^left 1/)
    .first()
    .selectOption("inflow");
  await lab.enter("left 1 to", "0.25");
  const { domain } = await savedScene(lab);
  assert.deepEqual(domain.left, [
    { type: "inflow", to: 0.25, u: 0.5 },
    { type: "free-slip", to: "height" },
  ]);
  await lab.call("step", 1);
  const u = await lab.field("u");
  assert.deepEqual([u.at(0, 0.2), u.at(0, 0.3)], [0.5, 0]);
  await lab.press("Remove left 2");
  assert.deepEqual((await savedScene(lab)).domain.left, { type: "inflow", u: 0.5 });
});

test("Ctrl + Z undoes what was entered in a field, even a depth, and a colour may be all digits", async () => {
  const lab = await open("#v=1&scene=plume&resolution=12&paused=1&dock=edit", WIDE);
  const enter = async (label, text) => {
    await lab.page.getByRole("textbox", { name: label, exact: true }).fill(text);
    await lab.page.keyboard.press("Enter");
  };
  await lab.page.getByText("Domain", { exact: true }).click();
  await enter("depth", "0.5");
  await lab.until(({ grid }) => grid.length === 3);
  await lab.page.keyboard.press("Control+z");
  await lab.until(({ grid }) => grid.length === 2);

  await lab.press("Add solid");
  await enter("color", "008000");
  assert.equal((await savedScene(lab)).items.at(-1).color, "008000");
});
