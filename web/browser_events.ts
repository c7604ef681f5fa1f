// What the browser must keep for itself, and what must wake a sleeping page.
import type { PageCore } from "../src/bridge/contract.js";
import { canvas, stage } from "./elements.js";
import { isEmbedded } from "./embed.js";
import type { FrameLoop } from "./frame_loop.js";

const WAKING_EVENTS = [
  ...["mousedown", "mousemove", "mouseup", "mouseout", "wheel", "touchstart", "touchmove", "touchend", "touchcancel"],
  ...["keydown", "keyup", "resize", "blur", "focus"],
];

/** SDL would cancel these: reload, full screen, developer tools, Tab, zoom, paste and scrolling past an embed. */
function belongsToBrowser(event: KeyboardEvent | WheelEvent): boolean {
  if (event instanceof WheelEvent) return event.ctrlKey || isEmbedded;
  if (event.key === "Shift") return false;
  return event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Escape|Home|End|Page.*|F\d+|\?)$/.test(event.key);
}

/** Moving to another screen changes the pixel ratio without a resize, which is all that SDL listens for. */
function watchPixelRatio(loop: FrameLoop): void {
  let known = 0;
  loop.addEventListener("frame", () => {
    if (known === devicePixelRatio) return;
    known = devicePixelRatio;
    dispatchEvent(new Event("resize"));
    matchMedia(`(resolution: ${known}dppx)`).addEventListener("change", () => loop.wake(), { once: true });
  });
}

/** In an embed a finger that moves up or down scrolls the host, which SDL would prevent. One that starts sideways stirs. */
function letHostScroll(): void {
  canvas.style.touchAction = "pan-y pinch-zoom";
  const disarm = (event: Event) =>
    (event.type !== "touchend" || !event.cancelable) && Object.assign(event, { preventDefault() {} });
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
    stage.addEventListener(type, disarm, { capture: true, passive: true });
}

/** Whatever one gesture changes is undone together. */
function watchGestures(core: PageCore): void {
  // What is being typed counts before the picture is touched, and as a change of its own.
  const finishTyping = ({ target }: Event) => {
    const typedIn = document.activeElement as HTMLElement | null;
    if (stage.contains(target as Node) && typedIn !== target && typedIn?.matches("input, textarea")) typedIn.blur();
  };
  addEventListener("pointerdown", finishTyping, { capture: true });
  for (const type of ["pointerdown", "keydown", "drop", "paste", "change"])
    addEventListener(type, () => core.beginGesture(), { capture: true });
  addEventListener("click", ({ target }) => stage.contains(target as Node) || core.beginGesture(), { capture: true });
}

function watchPointerKind(core: PageCore): void {
  const isCoarse = matchMedia("(pointer: coarse)");
  isCoarse.addEventListener("change", () => core.setCoarse(isCoarse.matches));
  core.setCoarse(isCoarse.matches);
}

export function connectEvents(core: PageCore, loop: FrameLoop): void {
  for (const type of WAKING_EVENTS) addEventListener(type, () => loop.wake(), { capture: true, passive: true });
  // SDL listens on the canvas, so this is the last stop before it. Such keys still reach the page's own listeners above.
  for (const type of ["keydown", "keypress", "wheel"] as const) {
    stage.addEventListener(
      type,
      (event) => event.target === canvas && belongsToBrowser(event) && event.stopPropagation(),
      { capture: true, passive: true },
    );
  }
  watchGestures(core);
  watchPointerKind(core);
  if (isEmbedded) letHostScroll();
  new IntersectionObserver((entries) => loop.setSeen(entries.at(-1)?.isIntersecting ?? true)).observe(document.body);
  watchPixelRatio(loop);
  // A dock changes the canvas's size without the window's. Resizing clears it, so it is drawn again before it is shown.
  new ResizeObserver(() => {
    dispatchEvent(new Event("resize"));
    core.runFrame(0);
  }).observe(canvas);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    core.noteShift(event.shiftKey);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never gives the context back.
    event.preventDefault();
    core.loseContext();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    core.restoreContext();
    loop.wake();
  });
}
