// Arranges the header, the dock and the strip around the canvas, as the scene's keys say.
import { render } from "preact";
import { dock, header, stage, strip } from "../elements.js";
import type { Lab } from "../lab.js";
import { couldNotDownload } from "../notices.js";
import { DOCKS } from "./docks.js";
import { Header } from "./header.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Strip } from "./strip.js";

/** Beyond this, the picture needs the window's width more than its height. */
const WIDE_PICTURE = 2.2;

function acceptDrops(lab: Lab): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    // The items are gone once this event is over.
    const dropped = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    const place = stage.contains(event.target as Node) ? lab.placeOf(event) : undefined;
    import("./dropped_files.js").then(({ openDropped }) => openDropped(lab, dropped, place), couldNotDownload);
  });
}

export async function showShell(lab: Lab): Promise<void> {
  let open = "";
  let opening = 0;
  async function openDock(name: string) {
    if (name === open) return;
    open = name;
    render(null, dock);
    const kind = DOCKS[name];
    dock.hidden = !kind;
    if (!kind) return;
    dock.ariaLabel = kind.label;
    dock.scrollTop = 0;
    const { default: Dock } = await kind.load(lab);
    if (open === name) render(<Dock lab={lab} />, dock);
  }
  function arrange(): Promise<void> {
    const [ui, presents] = [lab.value("ui"), lab.value("present") === 1];
    const name = ui === "none" ? "none" : String(lab.value("dock"));
    const { classList, dataset } = document.documentElement;
    dataset.ui = String(ui);
    classList.toggle("presenting", presents);
    classList.toggle(
      "wide-picture",
      /^(measure|none)$/.test(name) && lab.scene.size[0] > WIDE_PICTURE * lab.scene.size[1],
    );
    header.hidden = ui !== "full";
    strip.hidden = !(ui === "minimal" || (ui === "full" && presents));
    classList.toggle("docked", name !== "none");
    if (opening !== lab.scene.openings) for (const part of [dock, strip]) part.scrollTop = 0;
    opening = lab.scene.openings;
    render(strip.hidden ? null : <Strip lab={lab} />, strip);
    return openDock(name).catch(couldNotDownload);
  }
  render(<Header lab={lab} />, header);
  listenForShortcuts(lab);
  acceptDrops(lab);
  lab.addEventListener("scene", arrange);
  await arrange();
}
