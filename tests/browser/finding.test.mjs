// Finding a scene and getting back to one, on any screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { presets } from "eddy-lab";
import { decode } from "fast-png";
import { useBrowser } from "../support/browser.mjs";

const open = useBrowser();
const PLUME = "#v=1&scene=plume&resolution=24&paused=1";
const STILL = { reducedMotion: "reduce" };
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, ...STILL });

test("the picker has a picture of each preset and works by keyboard; Back and Forward find scenes as they were", async () => {
  const lab = await open(PLUME, STILL);
  const { page } = lab;
  await lab.call("set", "buoyancy", 1.25);
  await lab.click("preset");
  await page.waitForSelector(".card");
  const pictures = await page.$$eval(".card img", (all) =>
    Promise.all(all.map(async ({ src }) => (await fetch(src)).ok)),
  );
  assert.deepEqual(
    pictures,
    (await presets()).map(() => true),
  );
  await page.keyboard.type("LONE cell");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await lab.until(({ scene }) => scene === "lone-cell");
  await lab.call("set", "advection", "forward");
  await page.waitForURL(/forward/);

  await page.goBack();
  await lab.until(({ link }) => link.includes("scene=plume") && link.includes("buoyancy=1.25"));
  await page.goForward();
  await lab.until(({ link }) => link === "#v=1&scene=lone-cell&advection=forward");
  await lab.click("defaults");
  await lab.until(({ link }) => link === "#v=1&scene=lone-cell");
  await page.keyboard.press("Control+z");
  await lab.until(({ link }) => link.includes("forward"));
});

test("a phone keeps its title, clock and legend, and each target is 44 pixels", async () => {
  const lab = await open("#v=1&scene=plume-obstacle&resolution=24", phone(360, 740));
  const check = async () => {
    const { stage, picture, title, clock, legend, ...targets } = await lab.call("controls");
    assert.ok(title && clock && legend && picture.height > 120);
    for (const [name, { x, width, height }] of Object.entries(targets).filter(([, place]) => place.width > 0))
      assert.ok(Math.min(width, height) >= 44 && x >= 0 && x + width <= lab.page.viewportSize().width, name);
  };
  await check();
  await lab.tap("panel");
  await check();
  await lab.tap("panel");
  await lab.press("Menu");
  await lab.tap("picture", 0.5, 0.02);
  assert.equal(await lab.button("Help").isVisible(), false);
  await lab.page.setViewportSize({ width: 667, height: 375 });
  await lab.settle();
  await check();

  await lab.tap("scenes");
  await lab.page.getByRole("searchbox").fill("birth");
  await lab.tap("preset:volcano-birth");
  await lab.until(({ scene }) => scene === "volcano-birth");
  await lab.settle();
  const { picture, play } = await lab.call("controls");
  assert.ok(picture.y + picture.height <= play.y);
});

test("the header fits at 1000 pixels; a presentation keeps its strip and its keys beside a dock", async () => {
  const lab = await open("#v=1&scene=cavity&resolution=16&dock=measure", {
    viewport: { width: 1000, height: 600 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...STILL,
  });
  const { page } = lab;
  for (const present of [0, 1]) {
    await lab.call("set", "present", present);
    await lab.settle();
    assert.ok(await page.$eval("#header", (header) => header.scrollWidth <= innerWidth));
  }
  await page.getByRole("img", { name: "QR code of this link" }).waitFor();
  await lab.call("set", "dock", "help");
  await lab.press("Copy link");
  assert.doesNotMatch(await page.evaluate(() => navigator.clipboard.readText()), /dock|present/);

  await page.getByLabel("Reynolds number", { exact: true }).fill("250");
  await page.keyboard.press("PageDown");
  await lab.until(({ steps, link }) => steps > 0 && link.includes("reynolds=250"));
  await page.getByLabel("Reynolds number", { exact: true }).focus();
  await page.keyboard.press("Escape");
  await page.locator("#dock").waitFor({ state: "hidden" });
});

test("a title in any script is drawn in its own letters, and names its file", async () => {
  const lab = await open(PLUME);
  const drawn = async (title) => {
    await lab.call("load", { title, parameters: { resolution: 8, paused: true } });
    await lab.settle();
    return decode(await lab.page.screenshot({ clip: (await lab.call("controls")).preset })).data;
  };
  // A font that lacks them draws every such letter alike.
  assert.notDeepEqual(await drawn("Привет"), await drawn("Облако"));
  await drawn("风洞 Ωmega Привет");
  await lab.call("set", "dock", "share");
  await lab.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.savedAs = this.download;
    };
  });
  await lab.press("Save the scene file");
  assert.equal(await lab.page.evaluate(() => window.savedAs), "风洞-ωmega-привет.json");
});

test("each exercise opens with its own caption, and with the plots and sliders that it asks for", async () => {
  const lab = await open("lessons/measuring.html", { waits: false, ...STILL });
  const { page } = lab;
  const frame = page.frameLocator("iframe");
  await page.getByRole("link", { name: "Drive a cavity" }).click();
  assert.match(await page.locator(".live figcaption").textContent(), /cavity/);
  await frame.getByLabel(/^Resolution cells/).waitFor();
  await frame
    .getByText(/Botella/)
    .first()
    .waitFor();
});
