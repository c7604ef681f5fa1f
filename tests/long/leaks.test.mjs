import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { presetLinks } from "../support/presets.mjs";

const open = useBrowser();

function countGlObjects() {
  window.glObjects = 0;
  const context = WebGL2RenderingContext.prototype;
  for (const kind of ["Buffer", "Framebuffer", "Program", "Renderbuffer", "Shader", "Texture", "VertexArray"]) {
    const [create, remove] = [context[`create${kind}`], context[`delete${kind}`]];
    context[`create${kind}`] = function (...values) {
      window.glObjects++;
      return create.apply(this, values);
    };
    context[`delete${kind}`] = function (object) {
      if (object) window.glObjects--;
      return remove.call(this, object);
    };
  }
}

test("500 changes of scene and of resolution leak neither heap nor GL objects", async (context) => {
  const links = await presetLinks({ resolution: 24, air_resolution: 8, dye_scale: 1, paused: 1, dock: "none" });
  const lab = await open(links[0], { tiny: true, before: countGlObjects });
  async function visitAll() {
    for (const link of links) {
      await lab.call("load", link);
      await lab.call("set", "resolution", 32);
      await lab.call("step", 1);
      await lab.settle(1);
    }
    return [await lab.call("memory"), await lab.page.evaluate(() => window.glObjects)];
  }
  // The first visits fill the caches and the history of edits.
  for (let round = 0; round < 3; round++) await visitAll();
  const [heapBefore, objectsBefore] = await visitAll();
  for (let changes = 2 * links.length; changes < 500; changes += 2 * links.length) await visitAll();
  const [heap, objects] = await visitAll();
  context.diagnostic(`heap ${heapBefore} to ${heap} bytes, GL objects ${objectsBefore} to ${objects}`);
  assert.equal(objects, objectsBefore);
  assert.ok(heap < 1.01 * heapBefore);
});
