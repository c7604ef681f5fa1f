import { connect, type Instance } from "../src/bridge/contract.js";
import { followAddress, linkInAddress, showScene } from "./address.js";
import { connectEvents } from "./browser_events.js";
import { createPageApi } from "./create_page_api.js";
import { canvas, progress, splash, splashText } from "./elements.js";
import { answerMessages, isEmbedded } from "./embed.js";
import { Lab, shown } from "./lab.js";
import { letter } from "./lettering.js";
import { hideNotice, showNotice, withdrawNotice } from "./notices.js";
import OLDEST_BROWSERS from "./oldest_browsers.json" with { type: "json" };
import type { PageApi } from "./page_api.js";
import { openPicker } from "./shell/docks.js";
import { showShell } from "./shell/shell.js";
import { askForValue } from "./shell/value_prompt.js";

declare global {
  interface Window {
    eddy: PageApi;
  }
}

/** A build of the app, ready to start. */
export interface Program {
  create(options: object): Promise<Instance & { joinLaterPart(bytes: Uint8Array): Promise<unknown> }>;
  wasmBinary: ArrayBuffer | Uint8Array<ArrayBuffer>;
  /** The heap that threads share. */
  wasmMemory?: WebAssembly.Memory;
  /** Zero if the simulation must run on the page's thread. */
  threads: number;
  /** The part for 3D scenes, Check and the editor. */
  downloadLaterPart(): Promise<Uint8Array>;
}

async function start(program: Promise<Program>): Promise<Lab> {
  const { create, wasmBinary, wasmMemory, threads, downloadLaterPart } = await program;
  // These are the newest browser features that the page needs.
  if (!globalThis.WebAssembly?.validate(wasmBinary) || !("toReversed" in Array.prototype)) {
    const names = Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(" "));
    throw new Error(`Eddy needs WebAssembly with SIMD, and ${names.join(", ")} or newer.`);
  }
  const instance = await create({ canvas, wasmBinary, wasmMemory, workers: threads });
  const lab: Lab = new Lab(connect(instance), window.eddy, async () => {
    const bytes = await downloadLaterPart();
    if (threads > 0) lab.core.keepLaterPart(bytes);
    await instance.joinLaterPart(bytes);
  });
  const onScene = (link: string, title: string) => {
    showScene(link, title);
    lab.noteNewScene();
  };
  lab.core.start(threads, {
    showScene: onScene,
    showNotice: (message, topic) => showNotice(message, { topic, isGood: topic === "restart" }),
    withdrawNotice,
    askForValue: (key) => askForValue(lab, key),
    openPicker: () => openPicker(lab),
    letter,
  });
  connectEvents(lab.core, lab.loop);

  // The app shows what is wrong with a link, and keeps the running scene.
  const openLink = (link: string) => {
    hideNotice();
    return lab.load(link).then(
      () => true,
      () => false,
    );
  };
  followAddress(openLink);
  if (!(await openLink(linkInAddress()))) await lab.load("");
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isTyping = (event.target as Element).matches?.("input, textarea");
    if (!isTyping && /(#|%23|^\s*)v(=|%3D)|scene(=|%(25)*3D)|^\s*\{/i.test(text)) lab.open(text).catch(shown);
  });

  await showShell(lab);
  dispatchEvent(new Event("resize"));
  lab.core.runFrame(0);
  splash.hidden = true;
  // An embedded page must not take the keyboard from its host.
  if (!isEmbedded) canvas.focus({ focusVisible: false } as FocusOptions);
  return lab;
}

export async function main(program: Promise<Program>): Promise<void> {
  const started = start(program);
  window.eddy = createPageApi(started);
  if (isEmbedded) answerMessages(window.eddy);
  await window.eddy.ready.catch((error: Error) => {
    progress.hidden = true;
    splashText.textContent = error.message;
  });
}
