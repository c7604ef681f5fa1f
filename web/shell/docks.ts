import chartLine from "lucide-static/icons/chart-line.svg";
import help from "lucide-static/icons/circle-question-mark.svg";
import columns from "lucide-static/icons/columns-2.svg";
import download from "lucide-static/icons/download.svg";
import listChecks from "lucide-static/icons/list-checks.svg";
import pencil from "lucide-static/icons/pencil.svg";
import scanSearch from "lucide-static/icons/scan-search.svg";
import share from "lucide-static/icons/share-2.svg";
import sliders from "lucide-static/icons/sliders-horizontal.svg";
import type { ComponentType } from "preact";
import type { Lab } from "../lab.js";
import { couldNotDownload } from "../notices.js";

export interface DockKind {
  label: string;
  icon: string;
  load(lab: Lab): Promise<{ default: ComponentType<{ lab: Lab }> }>;
}

/** By the values of the `dock` key. Each is downloaded when it is first opened. */
export const DOCKS: Record<string, DockKind> = {
  controls: { label: "Controls", icon: sliders, load: () => import("../docks/controls.js") },
  measure: { label: "Measure", icon: chartLine, load: () => import("../docks/measure.js") },
  inside: { label: "Inside", icon: scanSearch, load: () => import("../docks/inside.js") },
  compare: { label: "Compare", icon: columns, load: () => import("../docks/compare.js") },
  check: { label: "Check", icon: listChecks, load: () => import("../docks/check.js") },
  edit: {
    label: "Edit",
    icon: pencil,
    load: async (lab) => (await Promise.all([import("../docks/edit.js"), lab.loadLaterPart()]))[0],
  },
  save: { label: "Save", icon: download, load: () => import("../docks/save.js") },
  share: { label: "Share", icon: share, load: () => import("../docks/share.js") },
  help: { label: "Help", icon: help, load: () => import("../docks/help.js") },
};

export function openPicker(lab: Lab): void {
  import("../picker/picker.js").then(({ showPicker }) => showPicker(lab), couldNotDownload);
}
