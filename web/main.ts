import { unwrap } from "../src/node/contract.js";
import { showScene } from "./address.js";
import { connectEvents } from "./browser_events.js";
import { loadCore, simulationThreads } from "./core.js";
import { canvas, progress, splash, splashText } from "./elements.js";
import { FrameLoop } from "./frame_loop.js";
import { hideNotice, showNotice } from "./notices.js";
import { createPageApi, type PageApi } from "./page_api.js";
import { showShell } from "./shell/shell.js";

declare global {
  interface Window {
    eddy: PageApi;
  }
}

async function start() {
  const threads = simulationThreads();
  const core = await loadCore(canvas, threads, (fraction) => {
    progress.value = fraction;
  });
  unwrap(core.start(threads, { showScene, showNotice }));
  const loop = new FrameLoop(core);
  connectEvents(core, loop);

  const load = (source: string) => loop.request<void>((done) => core.load(source, done));
  // The app shows what is wrong with a link, and keeps the running scene.
  const loadLink = (link: string) => {
    hideNotice();
    return load(link).then(
      () => true,
      () => false,
    );
  };
  if (!(await loadLink(location.hash))) await load("");
  addEventListener("hashchange", (event) => loadLink(new URL(event.newURL).hash));
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (/(#|%23|^\s*)(v|scene)(=|%3D)|^\s*\{/i.test(text)) loadLink(text);
  });

  showShell({ api: window.eddy, core, loop });
  core.runFrame(0);
  splash.hidden = true;
  // An embedded page must not take the keyboard from its host.
  if (window === parent) canvas.focus();
  return { core, loop };
}

window.eddy = createPageApi(start());
window.eddy.ready.catch((error: Error) => {
  progress.hidden = true;
  splashText.textContent = error.message;
});
