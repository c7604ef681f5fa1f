// The items over the picture, with handles to move, turn and resize them.
import { useRef } from "preact/hooks";
import type { Outline, Point, Rect, Reshaping } from "../../src/bridge/contract.js";
import { canvas } from "../elements.js";
import type { Lab } from "../lab.js";
import { useReport, useScene } from "../shell/hooks.js";
import { itemsOf, nameOf } from "./items.js";

interface Props {
  lab: Lab;
  selected: number;
  onSelect(index: number): void;
  onDelete(index: number): void;
}

type Handle = "move" | "turn" | "resize";

/** In pixels. */
const SMALLEST = 7;
const TURN_HANDLE_GAP = 34;
const STILL: Reshaping = { shift: [0, 0], turn: 0, stretch: [1, 1] };
const degrees = ([x, y]: Point) => (Math.atan2(y, x) * 180) / Math.PI;

/** Half the width and height of a box about the item's centre that holds it. */
function reachOf({ size, radius, rings }: Outline): Point {
  const corners = rings.flat();
  const reach = (axis: 0 | 1) => Math.max(size[axis] / 2 + radius, ...corners.map((corner) => Math.abs(corner[axis])));
  return [reach(0), reach(1)];
}

function changeFor(handle: Handle, { centre, axis }: Outline, from: Point, to: Point, keepsShape: boolean): Reshaping {
  const inItem = ([x, y]: Point): Point => [
    (x - centre[0]) * axis[0] + (y - centre[1]) * axis[1],
    (y - centre[1]) * axis[0] - (x - centre[0]) * axis[1],
  ];
  const [start, end] = [inItem(from), inItem(to)];
  if (handle === "move") return { ...STILL, shift: [to[0] - from[0], to[1] - from[1]] };
  if (handle === "turn") return { ...STILL, turn: Math.round(degrees(end) - degrees(start)) };
  const factor = (k: 0 | 1) =>
    Math.max(keepsShape ? Math.hypot(...end) / Math.hypot(...start) : Math.abs(end[k] / start[k]), 0.02);
  return { ...STILL, stretch: [factor(0), factor(1)] };
}

function changeForKey(key: string, stride: number): Reshaping | undefined {
  const sign = (more: string, less: string) => Number(more.split(" ").includes(key)) - Number(key === less);
  const growth = 1.1 ** sign("+ =", "-");
  const change: Reshaping = {
    shift: [stride * sign("ArrowRight", "ArrowLeft"), stride * sign("ArrowUp", "ArrowDown")],
    turn: 5 * sign("[", "]"),
    stretch: [growth, growth],
  };
  return JSON.stringify(change) === JSON.stringify(STILL) ? undefined : change;
}

function Body({ outline, scale }: { outline: Outline; scale: number }) {
  const closed = (ring: Point[]) => `M${ring.map(([x, y]) => `${scale * x},${-scale * y}`).join(" ")}z`;
  if (outline.rings.length > 0) return <path class="body" d={outline.rings.map(closed).join("")} />;
  const [x = 0, y = 0] = reachOf(outline).map((half) => Math.max(scale * half, SMALLEST));
  return <rect class="body" x={-x} y={-y} width={2 * x} height={2 * y} rx={outline.size[1] > 0 ? 0 : y} />;
}

export function Outlines({ lab, selected, onSelect, onDelete }: Props) {
  const { schema, document, size, depth } = useScene(lab);
  const { picture, stage } = useReport(lab, () => lab.core.controls(), 0);
  const outlines = useReport(lab, () => lab.core.outlines(), 0);
  const drag = useRef<(to: Point) => void>(undefined);
  if (!picture || !stage) return null;

  const scale = picture.height / size[1];
  function inScene({ clientX, clientY }: PointerEvent, { x, y, height }: Rect): Point {
    const corner = canvas.getBoundingClientRect();
    return [(clientX - corner.x - x) / scale, (y + height - clientY + corner.y) / scale];
  }
  function reshape(text: string, index: number, change: Reshaping) {
    try {
      lab.replace(lab.core.reshape(text, index, change));
    } catch {
      // The item stays as it was.
    }
  }
  const grab = (index: number, outline: Outline, handle: Handle) => (event: PointerEvent) => {
    const [text, from] = [JSON.stringify(lab.scene.document), inScene(event, picture)];
    const keepsShape = depth > 0 || !/^(box|capsule)$/i.test(String(itemsOf(document)[index]?.shape));
    drag.current = (to) => reshape(text, index, changeFor(handle, outline, from, to, keepsShape));
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    onSelect(index);
  };
  const press = (index: number) => (event: KeyboardEvent) => {
    const change = changeForKey(event.key, size[1] / 50);
    if (event.ctrlKey || event.metaKey) return;
    if (change) reshape(JSON.stringify(lab.scene.document), index, change);
    else if (/^(Delete|Backspace)$/.test(event.key)) onDelete(index);
    else return;
    event.preventDefault();
  };

  return (
    <svg
      class="outlines"
      role="toolbar"
      aria-label="Items"
      style={{ left: `${stage.x}px`, width: `${stage.width}px`, height: `${stage.height}px` }}
      onPointerMove={(event) => drag.current?.(inScene(event, picture))}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    >
      {itemsOf(document).map((item, index) => {
        const [outline, keys = []] = [outlines[index], schema.shapes[String(item.shape).toLowerCase()]];
        if (!outline || keys.length === 0) return null;
        const [x = 0, y = 0] = reachOf(outline).map((half) => Math.max(scale * half, SMALLEST));
        const canTurn = keys.some((key) => /width|length|points|chord|mesh|depth/.test(key));
        const place = `translate(${picture.x - stage.x + scale * outline.centre[0]} ${picture.y + picture.height - scale * outline.centre[1]}) rotate(${-degrees(outline.axis)})`;
        return (
          <g key={index} transform={place} class={index === selected ? "selected" : ""}>
            {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
            <g
              role="button"
              tabindex={0}
              aria-label={nameOf(item, index)}
              aria-pressed={index === selected}
              onPointerDown={grab(index, outline, "move")}
              onFocus={() => onSelect(index)}
              onKeyDown={press(index)}
            >
              <Body outline={outline} scale={scale} />
            </g>
            {index === selected && canTurn && <path d={`M0,${-y}v${-TURN_HANDLE_GAP}`} />}
            {index === selected && canTurn && (
              <circle
                class="handle"
                data-control="handle:turn"
                cy={-y - TURN_HANDLE_GAP}
                r="8"
                onPointerDown={grab(index, outline, "turn")}
              />
            )}
            {index === selected && (canTurn || keys.includes("radius")) && (
              <rect
                class="handle"
                data-control="handle:resize"
                x={x - 7}
                y={y - 7}
                width="14"
                height="14"
                rx="3"
                onPointerDown={grab(index, outline, "resize")}
              />
            )}
          </g>
        );
      })}
    </svg>
  );
}
