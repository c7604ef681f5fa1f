// Keys that work wherever the focus is. Those of the canvas are in src/app/input.cpp.
import { canvas } from "../elements.js";
import { type Lab, shown } from "../lab.js";
import { hideNotice } from "../notices.js";

/** A clicker sends Page Down and Page Up. Inside a step they go by stages; elsewhere they play or pause, and restart. */
function click({ api, core }: Lab, isInside: boolean, goesOn: boolean): Promise<void> {
  if (isInside) return goesOn ? api.forward("stage") : api.back("stage");
  if (!goesOn) return api.reset();
  return core.isPlaying() ? api.pause() : api.play();
}

function act(lab: Lab, { key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): boolean {
  const dock = lab.value("dock");
  const isClick = /^Page/.test(key) && lab.value("present") === 1;
  const isUndo = (ctrlKey || metaKey) && /^[zy]$/i.test(key);
  // A field with nothing new in it has nothing of its own to undo.
  const isSettled = isUndo && target instanceof HTMLInputElement && target.value === target.defaultValue;
  const isTyping =
    !isSettled && (target as Element).matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");
  // Escape and a clicker's keys mean nothing to a field, so they work there too, once it has been taken.
  const leavesField =
    (key === "Escape" && !(target as Element).matches(".prompt")) || (isClick && target instanceof HTMLInputElement);
  if ((isTyping && !leavesField) || document.querySelector("dialog[open]")) return false;
  if (isTyping) canvas.focus();
  if (isUndo) lab.undo(key.toLowerCase() === "z" && !shiftKey);
  else if (key === "?") lab.set("dock", dock === "help" ? "none" : "help");
  else if (isClick) click(lab, dock === "inside", key === "PageDown").catch(shown);
  else if (key === "Escape") {
    hideNotice();
    if (dock === "none") lab.set("present", 0);
    else lab.set("dock", "none");
    canvas.focus();
  } else return false;
  return true;
}

export function listenForShortcuts(lab: Lab): void {
  addEventListener("keydown", (event) => act(lab, event) && event.preventDefault(), { capture: true });
}
