// One side of the domain: its type and values, or those of each of its stretches.
import x from "lucide-static/icons/x.svg";
import { useState } from "preact/hooks";
import type { Json, JsonObject } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { Icon } from "../shell/icon.js";
import { Field, type Path, Problem, setAt, valueAt } from "./field.js";

const OPPOSITE: Record<string, string> = {
  left: "right",
  right: "left",
  bottom: "top",
  top: "bottom",
  back: "front",
  front: "back",
};
const INWARD: Record<string, JsonObject> = {
  left: { u: 0.5 },
  right: { u: -0.5 },
  bottom: { v: 0.5 },
  top: { v: -0.5 },
  back: { w: 0.5 },
  front: { w: -0.5 },
};

/** A side that is all of one type is one stretch. */
function stretchesOf(document: JsonObject, side: string): JsonObject[] {
  const asObject = (part: Json) => (typeof part === "object" ? part : { type: part }) as JsonObject;
  return [valueAt(document, ["domain", side]) ?? "wall"].flat().map(asObject);
}

const kindOf = (stretch?: JsonObject) =>
  String(stretch?.type ?? "wall")
    .trim()
    .toLowerCase()
    .replace("wall", "free-slip");
const has = (document: JsonObject, side: string, kind: string) =>
  stretchesOf(document, side).map(kindOf).includes(kind);

/** A periodic side takes its opposite with it, and an inflow is given a way out. */
function setKind(document: JsonObject, path: Path, type: string, hasLiquid: boolean): void {
  const side = String(path[1]);
  const other = OPPOSITE[side] ?? "";
  if (type === "periodic" || has(document, other, "periodic"))
    setAt(document, ["domain", other], { type: type === "periodic" ? type : "free-slip" });
  const [from, to] = ["from", "to"].map((key) => valueAt(document, [...path, key]));
  const liquid = side === "left" || side === "right" ? "height / 4 - y" : 1;
  setAt(document, path, {
    type,
    from,
    to,
    ...(type === "inflow" && { ...INWARD[side], ...(hasLiquid && { liquid }) }),
  });
  if (type === "inflow" && !Object.keys(OPPOSITE).some((each) => has(document, each, "open")))
    setAt(document, ["domain", other], "open");
}

/** The last stretch gives up its far half. */
function split(document: JsonObject, side: string): void {
  const stretches = stretchesOf(document, side);
  const last = stretches.at(-1) ?? {};
  const from = last.from ?? stretches.at(-2)?.to ?? 0;
  const to = last.to ?? (side === "left" || side === "right" ? "height" : "width");
  last.to = from === 0 ? `(${to}) / 2`.replace(/\((\w+)\)/, "$1") : `(${from} + ${to}) / 2`;
  setAt(document, ["domain", side], [...stretches, { type: "free-slip", to }]);
}

/** Its neighbours stay where they are. */
function remove(document: JsonObject, side: string, index: number): void {
  const stretches = stretchesOf(document, side);
  const [before, gone, after] = [-1, 0, 1].map((step) => stretches[index + step]);
  if (before) before.to ??= gone?.from;
  if (after) after.from ??= gone?.to;
  stretches.splice(index, 1);
  setAt(
    document,
    ["domain", side],
    stretches.length > 1 ? stretches : { ...stretches[0], from: undefined, to: undefined },
  );
}

export function Side({ lab, side }: { lab: Lab; side: string }) {
  const { document, schema, hasLiquid } = lab.scene;
  const [problem, setProblem] = useState("");
  const kinds = schema.sides[side] ?? {};
  if (Object.keys(kinds).length < 2) return null;
  const stretches = stretchesOf(document, side);
  const isList = Array.isArray(valueAt(document, ["domain", side]));
  const edit = (change: (changed: JsonObject) => void) => setProblem(lab.edit(change));
  const form = (stretch: JsonObject, index: number) => {
    const path = isList ? ["domain", side, index] : ["domain", side];
    const name = isList ? `${side} ${index + 1}` : side;
    return (
      <div key={index}>
        <label class="field">
          {name}
          <select
            value={kindOf(stretch)}
            onChange={({ currentTarget: { value } }) => edit((changed) => setKind(changed, path, value, hasLiquid))}
          >
            {Object.keys(kinds).map((kind) => !(isList && kind === "periodic") && <option key={kind}>{kind}</option>)}
          </select>
        </label>
        <div class="nested">
          {[...(isList ? ["from", "to"] : []), ...(kinds[kindOf(stretch)] ?? [])].map((key) => (
            <Field key={key} lab={lab} path={[...path, key]} label={`${name} ${key}`} />
          ))}
          {isList && (
            <button type="button" class="quiet" onClick={() => edit((changed) => remove(changed, side, index))}>
              <Icon of={x} /> Remove {name}
            </button>
          )}
        </div>
      </div>
    );
  };
  return (
    <>
      {stretches.map(form)}
      {stretches.length < schema.mostStretches && !has(document, side, "periodic") && (
        <div class="nested">
          <button type="button" class="quiet" onClick={() => edit((changed) => split(changed, side))}>
            Split the {side} side
          </button>
        </div>
      )}
      {problem && <Problem message={problem} />}
    </>
  );
}
