// What each kind of item is made of, and what a new one starts as.
import type { JsonObject, SceneInfo } from "../../src/bridge/contract.js";

export const SHAPE_KEYS: Record<string, string[]> = {
  disc: ["x", "y", "radius"],
  box: ["x", "y", "width", "height", "angle"],
  capsule: ["x", "y", "length", "radius", "angle"],
  polygon: ["x", "y", "angle", "points"],
  airfoil: ["x", "y", "naca", "chord", "angle"],
  point: ["x", "y"],
  line: ["x", "y", "length", "angle"],
  everywhere: [],
};

export const ROLE_KEYS: Record<string, string[]> = {
  solid: ["color", "temperature"],
  source: ["smoke", "u", "v", "temperature", "color", "rate", "softness"],
  liquid: [],
  force: ["ax", "ay", "softness"],
  probe: [],
  tap: ["u", "v"],
  drain: [],
  rake: [],
};

export const rounded = (value: number): number => Number(value.toPrecision(4));
export const itemsOf = (document: JsonObject): JsonObject[] => (document.items ?? []) as JsonObject[];
export const nameOf = (item: JsonObject, index: number): string =>
  `${index + 1}. ${item.name ?? item.role} (${item.shape})`;

export function rolesIn({ engine }: SceneInfo): string[] {
  if (engine === "mac") return Object.keys(ROLE_KEYS);
  return engine === "volcano" ? [] : [...(engine === "stam" ? ["solid"] : []), "source", "force", "probe", "rake"];
}

export function shapesFor(role: string): string[] {
  const isThin = (shape: string) => shape === "point" || shape === "line";
  return Object.keys(SHAPE_KEYS).filter((shape) => isThin(shape) === (role === "probe" || role === "rake"));
}

/** Keeps the item's place and its role's values. */
export function withShape(item: JsonObject, shape: string, { size }: SceneInfo): JsonObject {
  const unit = rounded(Math.min(...size) / 10);
  const usual: JsonObject = {
    x: item.x ?? rounded(size[0] / 2),
    y: item.y ?? rounded(size[1] / 2),
    angle: item.angle,
    radius: shape === "disc" ? unit : unit / 4,
    width: rounded(3 * unit),
    height: 2 * unit,
    length: 4 * unit,
    chord: 4 * unit,
    naca: "2412",
    points: [
      [-unit, -unit],
      [2 * unit, -unit],
      [-unit, 2 * unit],
    ],
  };
  const kept = Object.entries(item).filter(([key]) => !(key in usual));
  return Object.fromEntries([...kept, ["shape", shape], ...(SHAPE_KEYS[shape] ?? []).map((key) => [key, usual[key]])]);
}

export function newItem(role: string, scene: SceneInfo, pace: number): JsonObject {
  // About half the height in a second of play.
  const speed = rounded(scene.size[1] / pace / 2);
  const starts: Record<string, JsonObject> = {
    source: { smoke: 1, v: speed },
    force: { ax: rounded(speed / pace) },
    tap: { v: -speed },
  };
  const shape = { probe: "point", rake: "line", liquid: "box", force: "box", drain: "box" }[role] ?? "disc";
  return withShape({ role, ...starts[role] }, shape, scene);
}

export function newScene(engine: string): JsonObject {
  const domain = { width: engine === "spectral" ? 1 : 1.5 };
  return { engine, title: "New scene", domain, parameters: { resolution: 128, dt: "2 / resolution", dock: "edit" } };
}
