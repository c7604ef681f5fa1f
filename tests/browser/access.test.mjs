import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const PLUME = "#v=1&scene=plume&resolution=32&paused=1";
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const DOCKS = eddyJson("params", "plume").find(({ key }) => key === "dock").choices;

async function violationsIn({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

async function openDock(lab, dock) {
  await lab.call("set", "dock", dock);
  if (dock !== "none") await lab.page.locator("#dock > *").first().waitFor({ state: "attached" });
  await lab.settle();
}

test("axe finds nothing in any dock, a presentation, an embed, the gallery or a lesson", async () => {
  const lab = await open("#v=1&scene=cavity&resolution=16&at_step=5&cell_i=3&cell_j=3");
  for (const dock of DOCKS) {
    await openDock(lab, dock);
    assert.deepEqual(await violationsIn(lab), [], dock);
  }
  for (const keys of ["present=1&dock=none", "present=1&dock=inside", "ui=minimal&dock=none"]) {
    await lab.call("load", `${PLUME}&${keys}`);
    await lab.settle(10);
    assert.deepEqual(await violationsIn(lab), [], keys);
  }
  for (const path of ["lessons/", "lessons/projection.html"])
    assert.deepEqual(await violationsIn(await open(path, { waits: false, reducedMotion: "reduce" })), [], path);
});

/** The exercise: stir, put an obstacle above the source, raise the buoyancy, take a step, and read the result. */
async function assertExerciseIsDone(lab) {
  await lab.page
    .getByRole("status")
    .getByText(/Step 1, .*top speed/)
    .waitFor();
  const { short_link: link, measures } = await lab.call("status");
  assert.match(link, /buoyancy=2&.*patch=/);
  assert.ok(
    measures.smoke_mass > 1.3 * eddyJson("run", link, "--steps", "1").measures.smoke_mass,
    "the stroke added no smoke",
  );
}

test("an exercise can be done by keyboard alone", async () => {
  const lab = await open(PLUME, { viewport: { width: 1200, height: 600 } });
  const { keyboard } = lab.page;
  async function press(...keys) {
    for (const key of keys) await keyboard.press(key).then(() => lab.settle(2));
  }
  async function tabTo(locator, key = "Tab") {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${locator}`);
      await keyboard.press(key);
    }
  }
  await press("?");
  await lab.page.getByText("Use the tool along the way").waitFor();
  await press("Escape");
  await keyboard.down("Shift");
  await press(...Array(6).fill("ArrowLeft"));
  await keyboard.up("Shift");
  await press("ArrowUp", "ArrowUp", "ArrowUp", "4", "Enter");
  await tabTo(lab.button("Controls"), "Shift+Tab");
  await press("Enter");
  await tabTo(lab.page.getByRole("textbox", { name: /^Buoyancy/ }));
  await keyboard.type("2\n");
  await tabTo(lab.button("Step"), "Shift+Tab");
  await press("Enter");
  await assertExerciseIsDone(lab);
});

test("and by touch alone, 360 px wide", async () => {
  const lab = await open(PLUME, PHONE);
  const stroke = async (y) =>
    lab.touchDrag([[await lab.pointIn("picture", 0.3, y), await lab.pointIn("picture", 0.7, y)]], 3);
  await stroke(0.8);
  await lab.tap("tool:wall");
  await stroke(0.5);
  for (const name of ["Menu", "Controls"]) await lab.button(name).tap();
  await lab.page.getByRole("textbox", { name: /^Buoyancy/ }).tap();
  // What a phone's keyboard sends.
  await lab.page.keyboard.press("Control+a");
  await lab.page.keyboard.insertText("2");
  await lab.button("Step").tap();
  await assertExerciseIsDone(lab);
});

for (const [size, options] of Object.entries({
  "on a phone": PHONE,
  "at 200% zoom": { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
})) {
  test(`nothing overflows sideways ${size}, and the picture stays in view`, async () => {
    const lab = await open(PLUME, options);
    for (const dock of DOCKS) {
      await openDock(lab, dock);
      const overflows = await lab.page.evaluate(() =>
        [document.documentElement, document.querySelector("#dock")].map((part) => part.scrollWidth - part.clientWidth),
      );
      assert.deepEqual(overflows, [0, 0], dock);
      assert.ok((await lab.call("controls")).picture.height > 130, dock);
    }
  });
}

test("with reduced motion, a scene waits to be played", async () => {
  const lab = await open("#v=1&scene=plume&resolution=32", { reducedMotion: "reduce", tiny: true });
  await lab.settle(10);
  assert.equal((await lab.call("status")).steps, 0);
  await lab.page.keyboard.press("Space");
  await lab.until(({ steps }) => steps > 0);
});
