import downloadIcon from "lucide-static/icons/download.svg";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chart } from "../../src/node/chart.js";
import type { Plot } from "../../src/node/contract.js";
import { toCsv } from "../../src/node/csv.js";
import { download } from "../shell/download.js";
import { Icon } from "../shell/icon.js";

function save(plot: Plot): void {
  const rows = plot.series.flatMap(({ label, points }) =>
    points.map(([x, y]) => ({ series: label, [plot.x]: x, [plot.y || "value"]: y })),
  );
  download(
    `${plot.title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.csv`,
    toCsv(["series", plot.x, plot.y || "value"], rows),
    "text/csv",
  );
}

/** A plot that fills the room it is given, with its numbers to download. */
export function Figure({ plot }: { plot: Plot }) {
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
      {width > 0 && <Chart plot={plot} width={width} height={height} />}
      <button
        type="button"
        class="quiet"
        aria-label={`Download ${plot.title} as CSV`}
        title="Download as CSV"
        onClick={() => save(plot)}
      >
        <Icon of={downloadIcon} />
      </button>
    </figure>
  );
}
