// The JSON that src/session/reports.cpp writes.
import type { Point } from "../src/bridge/contract.js";

export interface Reading {
  name: string;
  /** Null if it is not finite. */
  value: number | null;
  unit: string;
}

export type Sides = [left: number, right: number, bottom: number, top: number];

export interface Cell {
  i: number;
  j: number;
  flow: Sides;
  isStaggered: boolean;
  divergence: number;
  pressure: number;
  smoke: number;
  departure: Point;
  stencil: { i: number; j: number; weight: number; value: number }[];
  neighbours: Sides;
  centre: number;
}

/** The frame on show. */
export interface Moment {
  step: number;
  /** How many stages of the next step are done, over all of its parts. */
  stage: number;
  iteration: number;
  stages: string[];
  substeps: number;
  time: number;
  dt: number;
  notice: string;
  measures: Reading[];
  cell: Cell | null;
}

export interface Setting {
  key: string;
  label: string;
  group: string;
  kind: "number" | "integer" | "toggle" | "choice" | "color";
  /** Its value in this scene. */
  default: number | string;
  min: number | null;
  max: number | null;
  slider: [low: number, high: number];
  logarithmic: boolean;
  choices: string[] | null;
  labels: string[];
  unit: string;
  help: string;
  effect: "live" | "restart" | "view";
  applies: boolean;
}

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export interface SceneInfo {
  link: string;
  title: string;
  caption: string;
  engine: string;
  preset: string;
  size: Point;
  grid: Point;
  hasLiquid: boolean;
  hasHeat: boolean;
  tools: string[];
  controls: string[];
  settings: Setting[];
  document: JsonObject;
}

/** Where an item is, in the scene's units. Corners are in its own frame. */
export interface Outline {
  centre: Point;
  axis: Point;
  size: Point;
  radius: number;
  corners: Point[];
}
