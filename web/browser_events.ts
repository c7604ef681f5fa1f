// What the browser must keep for itself, and what must wake a sleeping page.
import type { Core } from "./core.js";
import { canvas } from "./elements.js";
import type { FrameLoop } from "./frame_loop.js";

const WAKING_EVENTS = [
  ...["mousedown", "mousemove", "mouseup", "mouseout", "wheel", "touchstart", "touchmove", "touchend", "touchcancel"],
  ...["keydown", "keyup", "resize", "blur", "focus"],
];

/** SDL would cancel these: reload, full screen, developer tools, Tab, zoom and paste. */
function belongsToBrowser(event: KeyboardEvent | WheelEvent): boolean {
  if (event instanceof WheelEvent) return event.ctrlKey;
  if (event.key === "Shift") return false;
  return event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab" || /^F\d+$/.test(event.key);
}

/** Moving to another screen changes the pixel ratio without a resize, which is all that SDL listens for. */
function watchPixelRatio(): void {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
    "change",
    () => {
      dispatchEvent(new Event("resize"));
      watchPixelRatio();
    },
    { once: true },
  );
}

export function connectEvents(core: Core, loop: FrameLoop): void {
  for (const type of WAKING_EVENTS) addEventListener(type, () => loop.wake(), { capture: true, passive: true });
  for (const type of ["keydown", "keypress", "wheel"] as const) {
    addEventListener(type, (event) => belongsToBrowser(event) && event.stopPropagation(), { capture: true });
  }
  watchPixelRatio();
  // A dock changes the canvas's size without the window's. Resizing clears it, so it is drawn again before it is shown.
  new ResizeObserver(() => {
    dispatchEvent(new Event("resize"));
    core.runFrame(0);
  }).observe(canvas);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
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
