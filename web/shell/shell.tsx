// The header, and the dock that it opens beside the canvas.
import chartLine from "lucide-static/icons/chart-line.svg";
import link from "lucide-static/icons/link.svg";
import { type ComponentType, render } from "preact";
import { copyLink } from "../address.js";
import { dock, header } from "../elements.js";
import { showNotice } from "../notices.js";
import { Icon } from "./icon.js";
import { type Lab, shown } from "./lab.js";

interface DockKind {
  label: string;
  icon: string;
  load(): Promise<{ default: ComponentType<{ lab: Lab }> }>;
}

/** By the values of the `dock` key. Each is downloaded when it is first opened. */
const DOCKS: Record<string, DockKind> = {
  measure: { label: "Measure", icon: chartLine, load: () => import("../docks/measure.js") },
};

/** Beyond this, a domain needs the window's width more than its height. */
const WIDE_DOMAIN = 2.2;

function Header({ lab, open }: { lab: Lab; open: string }) {
  return (
    <>
      <span class="brand">
        <img src="icon.svg" alt="" width="24" height="24" />
        Eddy
      </span>
      {Object.entries(DOCKS).map(([name, { label, icon }]) => (
        <button
          type="button"
          key={name}
          data-control={`dock:${name}`}
          aria-expanded={open === name}
          aria-controls="dock"
          onClick={() => lab.api.set("dock", open === name ? "none" : name).catch(shown)}
        >
          <Icon of={icon} />
          <span>{label}</span>
        </button>
      ))}
      <button type="button" class="primary" data-control="copy-link" onClick={copyLink}>
        <Icon of={link} />
        <span>Copy link</span>
      </button>
    </>
  );
}

export function showShell(lab: Lab): void {
  let open = "";
  async function openDock(name: string) {
    open = name;
    render(<Header lab={lab} open={name} />, header);
    render(null, dock);
    const kind = DOCKS[name];
    dock.hidden = !kind;
    if (!kind) return;

    dock.ariaLabel = kind.label;

    const { default: Dock } = await kind.load();
    if (open === name) render(<Dock lab={lab} />, dock);
  }
  function follow() {
    const name = lab.core.setting("dock");
    document.body.classList.toggle("wide-domain", lab.core.aspect() > WIDE_DOMAIN);
    if (name !== open)
      openDock(name).catch(() =>
        showNotice("Eddy could not download that part of itself. Check the connection, and reload."),
      );
  }
  follow();
  lab.loop.addEventListener("frame", follow);
}
