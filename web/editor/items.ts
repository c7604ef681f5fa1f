// What a new item starts as.
import type { EngineInfo, JsonObject, SceneInfo } from "../../src/bridge/contract.js";

export const rounded = (value: number): number => Number(value.toPrecision(4));
export const itemsOf = (document: JsonObject): JsonObject[] => (document.items ?? []) as JsonObject[];
export const nameOf = (item: JsonObject, index: number): string =>
  `${index + 1}. ${item.name ?? item.role} (${item.shape})`;

/** Keeps the item's place and its role's values. */
export function withShape(item: JsonObject, shape: string, { size, depth, schema }: SceneInfo): JsonObject {
  const unit = rounded(Math.min(...size, depth || Infinity) / 10);
  const usual: JsonObject = {
    x: item.x ?? rounded(size[0] / 2),
    y: item.y ?? rounded(size[1] / 2),
    z: item.z ?? rounded(depth / 2),
    depth: item.depth ?? 2 * unit,
    angle: item.angle,
    angle_x: item.angle_x,
    angle_y: item.angle_y,
    axis: item.axis,
    radius: shape === "disc" || shape === "sphere" ? unit : unit / 4,
    width: rounded(3 * unit),
    height: 2 * unit,
    length: 4 * unit,
    chord: 4 * unit,
    naca: "2412",
    points:
      shape === "airfoil"
        ? undefined
        : [
            [-unit, -unit],
            [2 * unit, -unit],
            [-unit, 2 * unit],
          ],
    outlines: undefined,
    size: undefined,
    file: undefined,
    mesh: undefined,
  };
  const kept = Object.entries(item).filter(([key]) => !(key in usual));
  return Object.fromEntries([
    ...kept,
    ["shape", shape],
    ...(schema.shapes[shape] ?? []).map((key) => [key, usual[key]]),
  ]);
}

export function newItem(role: string, scene: SceneInfo, pace: number): JsonObject {
  // About half the height in a second of play.
  const speed = rounded(scene.size[1] / pace / 2);
  const starts: Record<string, JsonObject> = {
    source: { smoke: 1, v: speed },
    force: { ax: rounded(speed / pace) },
    tap: { v: -speed },
  };
  const shape =
    { probe: "point", rake: "line", liquid: "box", force: "box", drain: "box" }[role] ??
    (scene.depth > 0 ? "sphere" : "disc");
  return withShape({ role, ...starts[role] }, shape, scene);
}

/** For the same engine, if that takes items. */
export function newScene({ name, roles, sides }: EngineInfo, hasDepth: boolean): JsonObject {
  const engine = roles.source && !(hasDepth && name === "stam") ? name : "mac";
  if (hasDepth)
    return { engine, title: "New scene", domain: { depth: 1 }, parameters: { dt: "2 / resolution", dock: "edit" } };
  const domain = { width: sides.left && !sides.left.open ? 1 : 1.5 };
  return { engine, title: "New scene", domain, parameters: { resolution: 128, dt: "2 / resolution", dock: "edit" } };
}
