// A plot as SVG, for the page and for the validation report.
import { scaleLinear, scaleLog } from "d3-scale";
import { brief } from "./brief.js";
import type { Plot, Point, Series } from "./contract.js";

// Both can be told apart with any kind of colour vision, on a dark page or a light one.
const COMPUTED = ["#2f9fe0", "#e0559b", "#22ad83", "#9a7bf0"];
const PUBLISHED = "#e08a1e";
const MARGIN = { left: 62, right: 14, top: 26, bottom: 38 };
const LEGEND_ROW = 18;

function axisFor(values: number[], isLogarithmic: boolean, range: [number, number]) {
  const sorted = Float64Array.from(values).sort();
  let [low = 1, high = 1] = [sorted[0], sorted.at(-1)];
  if (isLogarithmic) return scaleLog([low / 1.2, high * 1.2], range);
  if (high - low <= 1e-4 * Math.abs(high))
    [low, high] = [low - (Math.abs(low) || 1) / 20, high + (Math.abs(high) || 1) / 20];
  const scale = scaleLinear([low, high], range);
  // The upright axis, whose pixels run backwards, ends on round numbers.
  return range[0] > range[1] ? scale.nice(5) : scale;
}

/** A sudden start gives a spike of force that would flatten the rest of a history. */
function withoutStart(plot: Plot, { points, style }: Series): Point[] {
  return plot.x.startsWith("time") && style === "line" ? points.slice(Math.floor(points.length / 30)) : points;
}

function legendPlaces(series: Series[], width: number): Point[] {
  let [x, row] = [0, 0];
  return series.map(({ label }) => {
    const length = 36 + 6.3 * label.length;
    if (x > 0 && x + length > width) [x, row] = [0, row + 1];
    x += length;
    return [x - length, row];
  });
}

function Mark({ style, color, points }: { style: Series["style"]; color: string; points: Point[] }) {
  // A point that cannot be drawn breaks the line. One far off the scale is only brought near enough to write down.
  const near = (pixels: number) => Math.min(Math.max(pixels, -1e5), 1e5).toFixed(1);
  const places = points.map(([x, y]) => (Number.isNaN(x + y) ? "" : `${near(x)},${near(y)}`));
  const circles = places
    .filter(Boolean)
    .map((place) => `M${place}m-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0`)
    .join("");
  const path =
    style === "dots" ? circles : places.map((place, k) => place && (places[k - 1] ? "L" : "M") + place).join("");
  return (
    <path
      d={path}
      fill="none"
      stroke={color}
      stroke-width="1.8"
      stroke-linejoin="round"
      stroke-dasharray={style === "dashed" ? "6 4" : undefined}
    />
  );
}

/** Where "name (unit)" has no room, the unit is the part that the title does not say. */
const fitted = (label: string, room: number) =>
  6 * label.length > room ? label.replace(/^[^(]+\((.*)\)$/, "$1") : label;

export function Chart({ plot, width, height, paper }: { plot: Plot; width: number; height: number; paper?: string }) {
  const isDrawable = ([x, y]: Point) => Number.isFinite(x) && Number.isFinite(y) && (!plot.logarithmic || y > 0);
  const series = plot.series.map((each) => ({ ...each, points: each.points.filter(isDrawable) }));
  const legend = legendPlaces(series, width - 12);
  const bottom = height - MARGIN.bottom - LEGEND_ROW * (1 + (legend.at(-1)?.[1] ?? 0));
  const x = axisFor(
    series.flatMap(({ points }) => points.map(([along]) => along)),
    plot.logarithmic === "both",
    [MARGIN.left, width - MARGIN.right],
  );
  const y = axisFor(
    series.flatMap((each) => withoutStart(plot, each).map(([, value]) => value)),
    !!plot.logarithmic,
    [bottom, MARGIN.top + 4],
  );
  const tall = Math.max(bottom + 4 - MARGIN.top, 0);
  const inPixels = (point: Point): Point => (isDrawable(point) ? [x(point[0]), y(point[1])] : [Number.NaN, Number.NaN]);
  const labelled = (axis: typeof x, count: number) =>
    axis.ticks(count).filter((tick) => axis.tickFormat(count)(tick) !== "");
  const colorOf = (each: Series) =>
    each.style === "line"
      ? (COMPUTED[series.filter(({ style }) => style === "line").indexOf(each) % COMPUTED.length] ?? "")
      : PUBLISHED;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role="img"
      aria-label={plot.title}
      width={width}
      height={height}
      font-family="system-ui, sans-serif"
      font-size="12"
      fill="currentColor"
    >
      {paper && <rect width={width} height={height} fill={paper} />}
      <text x="4" y="15" font-size="14" font-weight="600">
        {plot.title}
      </text>
      {labelled(x, Math.floor(width / 80)).map((tick) => (
        <g key={tick} transform={`translate(${x(tick).toFixed(1)})`}>
          <path d={`M0,${MARGIN.top}V${bottom}`} stroke="currentColor" opacity="0.12" />
          <text y={bottom + 15} text-anchor="middle" opacity="0.8">
            {brief(tick)}
          </text>
        </g>
      ))}
      {labelled(y, Math.max(3, Math.floor(height / 55))).map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick).toFixed(1)})`}>
          <path
            d={`M${MARGIN.left},0H${width - MARGIN.right}`}
            stroke="currentColor"
            opacity={tick === 0 ? 0.4 : 0.12}
          />
          <text x={MARGIN.left - 5} y="4" text-anchor="end" opacity="0.8">
            {brief(tick, 5)}
          </text>
        </g>
      ))}
      <text x={(MARGIN.left + width) / 2} y={bottom + 31} text-anchor="middle" opacity="0.8">
        {plot.x}
      </text>
      <text transform={`translate(12 ${(MARGIN.top + bottom) / 2}) rotate(-90)`} text-anchor="middle" opacity="0.8">
        {fitted(plot.y, bottom - MARGIN.top)}
      </text>
      {series.map((each, k) => {
        const [left = 0, row = 0] = legend[k] ?? [];
        const sample: Point[] =
          each.style === "dots"
            ? [[10, -4]]
            : [
                [0, -4],
                [18, -4],
              ];
        return (
          <g key={each.label}>
            <svg role="none" y={MARGIN.top} width={width} height={tall} viewBox={`0 ${MARGIN.top} ${width} ${tall}`}>
              <Mark style={each.style} color={colorOf(each)} points={plot.series[k]?.points.map(inPixels) ?? []} />
            </svg>
            <g transform={`translate(${left + 6} ${bottom + MARGIN.bottom + 12 + LEGEND_ROW * row})`}>
              <Mark style={each.style} color={colorOf(each)} points={sample} />
              <text x="23">{each.label}</text>
            </g>
          </g>
        );
      })}
    </svg>
  );
}
