import bookOpen from "lucide-static/icons/book-open.svg";
import images from "lucide-static/icons/images.svg";
import link from "lucide-static/icons/link.svg";
import menu from "lucide-static/icons/menu.svg";
import presentation from "lucide-static/icons/presentation.svg";
import { useEffect, useState } from "preact/hooks";
import { LONGEST_SAFE_LINK } from "../address.js";
import { dock, header } from "../elements.js";
import type { Lab } from "../lab.js";
import { copy } from "./clipboard.js";
import { DOCKS, openPicker } from "./docks.js";
import { useScene } from "./hooks.js";
import { Icon } from "./icon.js";

export function Header({ lab }: { lab: Lab }) {
  useScene(lab);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const open = lab.value("dock");
  const presents = lab.value("present") === 1;
  useEffect(() => {
    const close = (event: Event) =>
      (event instanceof KeyboardEvent ? event.key === "Escape" : !header.contains(event.target as Node)) &&
      setMenuOpen(false);
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, close, { capture: true });
  }, []);
  function choose(name: string, event: MouseEvent) {
    setMenuOpen(false);
    lab.set("dock", open === name ? "none" : name);
    // A click that a key made has no count. The keyboard then goes on in the dock.
    if (event.detail === 0 && open !== name) requestAnimationFrame(() => dock.focus());
  }
  function copyLink() {
    copy("Link", lab.plainLink);
    if (lab.plainLink.length > LONGEST_SAFE_LINK) lab.set("dock", "share");
  }
  return (
    <>
      <a class="brand" href="lessons/index.html" aria-label="Eddy">
        <img src="icon.svg" alt="" width="24" height="24" />
        <span>Eddy</span>
      </a>
      <button
        type="button"
        class="scenes"
        data-control="scenes"
        aria-haspopup="dialog"
        onClick={() => {
          setMenuOpen(false);
          openPicker(lab);
        }}
      >
        <Icon of={images} />
        Scenes
      </button>
      {open !== "none" && (
        <button type="button" class="narrow" title="Close this dock" onClick={() => lab.set("dock", "none")}>
          {DOCKS[String(open)]?.label} ×
        </button>
      )}
      <button type="button" class="narrow" aria-expanded={isMenuOpen} onClick={() => setMenuOpen(!isMenuOpen)}>
        <Icon of={menu} />
        Menu
      </button>
      <nav class={isMenuOpen ? "open" : ""} aria-label="Tools">
        {Object.entries(DOCKS)
          .filter(([name]) => lab.setting("eddy.dock")?.choices.some(([choice]) => choice === name))
          .map(([name, { label, icon }]) => (
            <button
              type="button"
              key={name}
              data-control={`dock:${name}`}
              aria-expanded={open === name}
              aria-controls="dock"
              onClick={(event) => choose(name, event)}
            >
              <Icon of={icon} />
              {label}
            </button>
          ))}
        <button
          type="button"
          aria-pressed={presents}
          onClick={() => {
            setMenuOpen(false);
            lab.set("present", Number(!presents));
          }}
        >
          <Icon of={presentation} />
          Present
        </button>
        <a class="button" href="lessons/index.html">
          <Icon of={bookOpen} />
          Lessons
        </a>
      </nav>
      <button type="button" class="primary" data-control="copy-link" aria-label="Copy link" onClick={copyLink}>
        <Icon of={link} />
        <span>Copy link</span>
      </button>
    </>
  );
}
