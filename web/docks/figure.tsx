import downloadIcon from "lucide-static/icons/download.svg";
import tableIcon from "lucide-static/icons/table.svg";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import { Chart } from "../../src/bridge/chart.js";
import type { Plot } from "../../src/bridge/contract.js";

import type { Lab } from "../lab.js";
import { saveTable } from "../shell/download.js";
import { Icon } from "../shell/icon.js";

async function save(lab: Lab, plot: Plot): Promise<void> {
  const rows = plot.series.flatMap(({ label, points }) =>
    points.map(([x, y]) => ({ series: label, [plot.x]: x, [plot.y || "value"]: y })),
  );
  await saveTable(plot.title, ["series", plot.x, plot.y || "value"], [{ link: await lab.linkToRun(), rows }]);
}

const MOST_ROWS = 24;

function Table({ plot }: { plot: Plot }) {
  const rows = plot.series.flatMap(({ label, points }) =>
    points
      .filter((_, k) => (points.length - 1 - k) % Math.ceil(points.length / MOST_ROWS) === 0)
      .map((point) => ({ label, point })),
  );
  return (
    <div class="scroller" tabindex={0}>
      <table>
        <caption>{plot.title}</caption>
        <thead>
          <tr>
            <th>Series</th>
            <th>{plot.x}</th>
            <th>{plot.y || "value"}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, point: [x, y] }) => (
            <tr key={label + x}>
              <th scope="row">{label}</th>
              <td>{brief(x)}</td>
              <td>{brief(y ?? Number.NaN)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A plot that fills the room it is given, with its numbers to download. */
export function Figure({ lab, plot }: { lab: Lab; plot: Plot }) {
  const [isTable, setTable] = useState(false);
  const element = useRef<HTMLElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setSize([entry?.contentRect.width ?? 0, entry?.contentRect.height ?? 0]),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <figure ref={element}>
      {isTable ? <Table plot={plot} /> : width > 0 && <Chart plot={plot} width={width} height={height} />}
      <div class="corner">
        <button
          type="button"
          class="quiet"
          aria-label={`Show ${plot.title} as a table`}
          title="Show as a table"
          aria-pressed={isTable}
          onClick={() => setTable(!isTable)}
        >
          <Icon of={tableIcon} />
        </button>
        <button
          type="button"
          class="quiet"
          aria-label={`Download ${plot.title} as CSV`}
          title="Download as CSV"
          onClick={() => save(lab, plot)}
        >
          <Icon of={downloadIcon} />
        </button>
      </div>
    </figure>
  );
}
