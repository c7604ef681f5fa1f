import type { Lab, Moment } from "../lab.js";

/** As in "2: MacCormack". */
export const nameOfPane = (label: string, index: number): string => `${index + 1}${label && `: ${label}`}`;

/** Says which pane a dock's numbers are of, if there are several, and lets another be chosen. */
export function PaneChooser({ lab, moment: { panes, chosen } }: { lab: Lab; moment: Moment }) {
  if (panes.length < 2) return null;
  return (
    <label class="control">
      Pane
      <select value={chosen + 1} onChange={(event) => lab.set("pane", event.currentTarget.value)}>
        {panes.map(({ label }, k) => (
          <option key={k} value={k + 1}>
            {nameOfPane(label, k)}
          </option>
        ))}
      </select>
    </label>
  );
}
