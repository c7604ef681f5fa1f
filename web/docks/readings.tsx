// Every measure, with a column for each pane.
import type { ComponentChildren } from "preact";
import { brief } from "../../src/bridge/brief.js";
import type { PaneReadings, Reading } from "../../src/bridge/contract.js";
import { nameOfPane } from "../shell/pane_chooser.js";

interface Props {
  panes: PaneReadings[];
  caption?: string;
  /** What goes in front of a measure's name. */
  lead?(name: string): ComponentChildren;
}

export const valueText = (reading?: Reading): string =>
  typeof reading?.value === "number" ? brief(reading.value) : "–";

export function Readings({ panes, caption, lead }: Props) {
  const units = new Map(panes.flatMap(({ measures }) => measures.map(({ name, unit }) => [name, unit])));
  const areSeveral = panes.length > 1;
  return (
    <div class="sideways">
      <table class={areSeveral ? "readings several" : "readings"}>
        {caption && <caption>{caption}</caption>}
        {areSeveral && (
          <thead>
            <tr>
              <th>Pane</th>
              {panes.map(({ label }, k) => (
                <th key={k} scope="col">
                  {nameOfPane(label, k)}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {[...units].map(([name, unit]) => (
            <tr key={name}>
              <th scope="row">
                {/* biome-ignore lint/a11y/noLabelWithoutControl: the lead is its control */}
                <label>
                  {lead?.(name)} {name.replaceAll("_", " ")} {areSeveral && <small>{unit}</small>}
                </label>
              </th>
              {panes.map(({ measures }, k) => (
                <td key={k}>{valueText(measures.find((reading) => reading.name === name))}</td>
              ))}
              {!areSeveral && <td class="unit">{unit}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
