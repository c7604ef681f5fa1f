import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, useBrowser } from "../support/browser.mjs";
import { eddyJson } from "../support/cli.mjs";

const open = useBrowser();
const PLUME = "#v=1&scene=plume&resolution=32";

// What docs/embedding.md tells a host to do.
function connect() {
  window.heard = [];
  addEventListener("message", ({ data }) => window.heard.push(data));
  window.ask = (method, ...args) =>
    new Promise((resolve, reject) => {
      const id = Math.random();
      addEventListener(
        "message",
        ({ data }) => data.id === id && (data.error ? reject(new Error(data.error)) : resolve(data.result)),
      );
      frames[0].postMessage({ type: "eddy", id, method, args }, "*");
    });
}

/** A course's page, on an origin of its own, with the snippet that the share dock gives. */
async function openHost(context, { link = `${PLUME}&paused=1`, change = (snippet) => snippet, ...options } = {}) {
  const lab = await open(`${link}&dock=share`, { threads: false, ...options });
  const snippet = change(await lab.page.getByLabel("Embed code").inputValue());
  const host = await serve((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<!doctype html><link rel="icon" href="data:,"><script>(${connect})()</script><button>Before</button>${snippet}<button>After</button><div style="height: 5000px"></div>`,
    );
  });
  context.after(() => host.close());
  await lab.page.goto(host.origin);
  await lab.page.waitForFunction(() => window.heard.some(({ event }) => event === "ready"));
  lab.call = (...request) => lab.page.evaluate((values) => window.ask(...values), request);
  return lab;
}

for (const [where, change] of [
  ["on another origin", undefined],
  ["in a sandbox", (snippet) => snippet.replace("<iframe", '<iframe sandbox="allow-scripts"')],
]) {
  test(`an embed ${where} is driven by messages, to Node's hash`, async (context) => {
    const lab = await openHost(context, { change });
    await lab.call("watch", 20);
    await lab.call("set", "confinement", 0.5);
    await lab.call("step", 7);
    const { hash, measures } = eddyJson("run", PLUME, "confinement=0.5", "--steps", "7");
    assert.equal((await lab.call("status")).hash, hash);
    await lab.page.waitForFunction(
      (energy) => window.heard.some((message) => message.measures?.kinetic_energy === energy),
      measures.kinetic_energy,
    );
    assert.deepEqual((await lab.call("field", "u")).shape, [32, 33]);
    await assert.rejects(lab.call("constructor"), /no method "constructor"/);
    await assert.rejects(lab.call("set", "buoyancy", "lots"), /buoyancy/);
  });
}

test("it answers only the page that embeds it", async (context) => {
  const sibling = `<iframe srcdoc="<script>setInterval(() => parent.frames[0].postMessage({ type: 'eddy', method: 'step' }, '*'), 20)</script>"></iframe>`;
  const lab = await openHost(context, { change: (snippet) => snippet + sibling });
  await lab.page.waitForTimeout(400);
  assert.equal((await lab.call("status")).steps, 0);
});

test("link keys choose the controls and the sliders", async (context) => {
  const lab = await openHost(context, {
    change: (snippet) => snippet.replace("ui=minimal", "ui=minimal&amp;controls=decay,viscosity"),
  });
  const frame = lab.page.frameLocator("iframe");
  assert.deepEqual(
    await frame
      .getByRole("slider")
      .evaluateAll((all) =>
        all.map(({ ariaLabel }) => ariaLabel.replace(/.*(decay|viscosity).*/i, "$1").toLowerCase()),
      ),
    ["decay", "viscosity"],
  );
  assert.ok("reset" in (await lab.call("controls")) && !(await frame.getByRole("banner").isVisible()));
  await lab.call("set", "ui", "none");
  await frame.getByRole("slider").first().waitFor({ state: "detached" });
  while ("reset" in (await lab.call("controls"))) await lab.page.waitForTimeout(50);
});

test("it traps neither Tab, the wheel nor a finger, and takes no steps off screen", async (context) => {
  const lab = await openHost(context, {
    link: PLUME,
    hasTouch: true,
    change: (snippet) => snippet.replace("ui=minimal", "ui=none"),
  });
  const { page } = lab;
  await page.getByRole("button", { name: "Before" }).focus();
  for (let press = 0; press < 2; press++) await page.keyboard.press("Tab");
  await page.waitForFunction(() => document.activeElement.textContent === "After");

  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => scrollY === 50);
  lab.settle = () => page.waitForTimeout(30);
  await lab.touchDrag([
    [
      { x: 400, y: 400 },
      { x: 400, y: 200 },
    ],
  ]);
  await page.waitForFunction(() => scrollY > 150);

  await page.evaluate(() => scrollTo(0, 4000));
  await page.waitForTimeout(700);
  const { steps } = await lab.call("status");
  await page.waitForTimeout(500);
  assert.equal((await lab.call("status")).steps, steps);
  await page.evaluate(() => scrollTo(0, 0));
  await lab.until((status) => status.steps > steps);
});

test("in a sandbox that allows no pop-ups, Open in Eddy gives the link to copy", async (context) => {
  const lab = await openHost(context, {
    change: (snippet) => snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'),
  });
  const frame = lab.page.frameLocator("iframe");
  await frame.getByRole("link", { name: "Open in Eddy" }).click();
  assert.match(await frame.locator("#notice-link").inputValue(), /#v=1&scene=plume&resolution=32&paused=1$/);
  assert.match(lab.errors.pop(), /allow-popups/);
});
