// A real text field over a number in the drawn panel.
import { stage } from "../elements.js";
import type { Lab } from "../lab.js";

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
      top: `${place.y - 6}px`,
      width: `${WIDTH}px`,
    });
    input.addEventListener("keydown", ({ key: pressed }) => {
      if (pressed === "Escape") input.value = String(setting.value);
      if (pressed === "Escape" || pressed === "Enter") stage.querySelector("canvas")?.focus();
    });
    input.addEventListener("blur", () => {
      if (input.value !== String(setting.value)) lab.set(key, input.value);
      setTimeout(() => input.remove());
    });
    stage.append(input);
    input.focus();
    input.select();
  });
}
