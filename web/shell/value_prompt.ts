// A real text field over a number in the drawn panel.
import { stage } from "../elements.js";
import type { Lab } from "../lab.js";
import { showNotice, withdrawNotice } from "../notices.js";

const WIDTH = 130;

export function askForValue(lab: Lab, key: string): void {
  // The panel is still being drawn.
  queueMicrotask(() => {
    const [setting, place] = [lab.setting(key), lab.core.controls()[`${key}:value`]];
    if (!setting || !place) return;
    const input = Object.assign(document.createElement("input"), {
      className: "prompt",
      ariaLabel: setting.label,
      value: String(setting.value),
      enterKeyHint: "done",
    });
    Object.assign(input.style, {
      left: `${place.x + place.width - WIDTH}px`,
      top: `${place.y + place.height / 2}px`,
      width: `${WIDTH}px`,
    });
    const take = () => {
      const problem = input.value === String(setting.value) ? "" : lab.change(setting, input.value);
      input.ariaInvalid = String(!!problem);
      if (problem) showNotice(problem);
      else withdrawNotice("error");
      return !problem;
    };
    let isTaken = false;
    // A wrong value stays in the field, to be mended.
    input.addEventListener("keydown", ({ key: pressed }) => {
      if (pressed === "Escape") input.value = String(setting.value);
      isTaken = (pressed === "Escape" || pressed === "Enter") && take();
      if (isTaken) stage.querySelector("canvas")?.focus();
    });
    input.addEventListener("blur", () => {
      if (!isTaken) take();
      setTimeout(() => input.remove());
    });
    stage.append(input);
    input.focus();
    input.select();
  });
}
