// Side by side: the panes, and what each changes.
import x from "lucide-static/icons/x.svg";
import type { JsonObject } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { showNotice } from "../notices.js";
import { Control, Controls } from "../shell/control.js";
import { useScene } from "../shell/hooks.js";
import { Icon } from "../shell/icon.js";

const MOST_PANES = 4;
/** These belong to the page or to all panes at once. */
const SHARED = /^(eddy\.)?(speed|magnify|tiles|brush|wall_.*|backend)$/;

function tryPanes(lab: Lab, change: (panes: JsonObject[]) => void): string {
  return lab.edit((document) => {
    const panes = (document.panes ?? [{}]) as JsonObject[];
    change(panes);
    document.panes = panes.length > 1 ? panes : undefined;
  });
}

function editPanes(lab: Lab, change: (panes: JsonObject[]) => void): void {
  const problem = tryPanes(lab, change);
  if (problem) showNotice(problem);
}

/** Readings stay with the pane that they were of. */
function removePane(lab: Lab, index: number): void {
  const chosen = Number(lab.value("pane"));
  editPanes(lab, (panes) => panes.splice(index, 1));
  if (chosen > index || !lab.scene.document.panes)
    lab.set("pane", chosen === index + 1 || !lab.scene.document.panes ? 0 : chosen - 1);
}

function Pane({ lab, pane, index }: { lab: Lab; pane: JsonObject; index: number }) {
  const own = lab.scene.settings.filter(({ key }) => key in pane);
  const others = lab.scene.settings.filter(
    ({ key, group, applies, isVariable }) => group && applies && !(key in pane) && (isVariable || !SHARED.test(key)),
  );
  // A label that the scene gave would no longer be true.
  const withOwn = (key: string, value?: number | string | boolean) => (panes: JsonObject[]) =>
    Object.assign(panes[index] ?? {}, { [key]: value, label: undefined });
  return (
    <section aria-label={`Pane ${index + 1}`}>
      <div class="row spread">
        <h2>Pane {index + 1}</h2>
        <button
          type="button"
          class="quiet"
          aria-label={`Remove pane ${index + 1}`}
          onClick={() => removePane(lab, index)}
        >
          <Icon of={x} />
        </button>
      </div>
      {own.map((setting) => {
        const value = pane[setting.key];
        return (
          <div class="row" key={setting.key}>
            <Control
              lab={lab}
              setting={{
                ...setting,
                value: setting.kind === "choice" || setting.kind === "color" ? String(value) : Number(value),
              }}
              onChange={(next) => tryPanes(lab, withOwn(setting.key, next))}
            />
            <button
              type="button"
              class="quiet"
              aria-label={`Share ${setting.label} again`}
              onClick={() => editPanes(lab, withOwn(setting.key))}
            >
              <Icon of={x} />
            </button>
          </div>
        );
      })}
      <select
        aria-label={`Give pane ${index + 1} its own`}
        value=""
        onChange={({ currentTarget: { value } }) => editPanes(lab, withOwn(value, lab.setting(value)?.value))}
      >
        <option value="">Give it its own…</option>
        {others.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
    </section>
  );
}

export default function Compare({ lab }: { lab: Lab }) {
  const panes = (useScene(lab).document.panes ?? []) as JsonObject[];
  return (
    <>
      <section>
        <p class="hint">
          Panes run in lockstep, and share your strokes and their colours. Each can have its own value of any setting.
          The run restarts when a pane first gets physics of its own, or loses them.
        </p>
        <button
          type="button"
          class="primary"
          disabled={panes.length >= MOST_PANES}
          onClick={() => editPanes(lab, (all) => all.push({}))}
        >
          Add a pane
        </button>
        {panes.length > 0 && <Controls lab={lab} keys={["eddy.difference"]} />}
      </section>
      {panes.map((pane, index) => (
        <Pane key={index} lab={lab} pane={pane} index={index} />
      ))}
    </>
  );
}
