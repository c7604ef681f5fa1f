// One value of the scene's document, as a text field that shows what is wrong with it.
import { useEffect, useId, useState } from "preact/hooks";
import type { Json, JsonObject } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { TextInput } from "../shell/text_input.js";

export type Path = (string | number)[];

export const valueAt = (document: Json | undefined, path: Path): Json | undefined =>
  path.reduce<Json | undefined>(
    (part, key) => (typeof part === "object" ? (part as JsonObject | null)?.[key] : undefined),
    document,
  );

/** An undefined value removes the key. */
export function setAt(document: JsonObject, path: Path, value: Json | undefined): void {
  let parent = document;
  for (const key of path.slice(0, -1)) {
    // A side can be just its type.
    const part = parent[key];
    if (typeof part !== "object" || part === null)
      parent[key] = path[0] === "domain" && key !== "domain" ? { type: part ?? "free-slip" } : {};
    parent = parent[key] as JsonObject;
  }
  parent[path.at(-1) ?? ""] = value;
}

/** A number, a list such as keyframes, or else a formula. */
function parse(typed: string): Json | undefined {
  const text = typed.trim();
  if (text === "") return undefined;
  if (text.startsWith("[")) return JSON.parse(text);
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : text;
}

export function Problem({ id, message, text = "" }: { id?: string; message: string; text?: string }) {
  const at = Number(/at (?:character|position) (\d+)/.exec(message)?.[1] ?? 0) - (message.includes("JSON") ? 0 : 1);
  return (
    <p id={id} class="warning" role="alert">
      {at >= 0 && text && (
        <code>
          {text.slice(0, at)}
          <mark>{text[at] ?? " "}</mark>
          {text.slice(at + 1)}
        </code>
      )}
      {message}
    </p>
  );
}

export function Field({
  lab,
  path,
  label,
  isText = false,
}: {
  lab: Lab;
  path: Path;
  label?: string;
  isText?: boolean;
}) {
  const id = useId() + path.join("-");
  const value = valueAt(lab.scene.document, path) ?? "";
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  const [problem, setProblem] = useState<{ message: string; text: string }>();
  useEffect(() => setProblem(undefined), [text]);
  function commit(typed: string) {
    // One such as 008000 looks like a number.
    const isHexColor = path.at(-1) === "color" && /^\d/.test(typed);
    let message: string;
    try {
      message = lab.edit((document) => setAt(document, path, isText || isHexColor ? typed || undefined : parse(typed)));
    } catch (error) {
      message = `That is not a list such as [[0, 1], [2, 3]]. ${(error as Error).message}`;
    }
    setProblem(message ? { message, text: typed.trim() } : undefined);
  }
  return (
    <div class="field">
      <label for={id}>{label ?? path.at(-1)}</label>
      <TextInput
        id={id}
        text={text}
        onCommit={commit}
        aria-invalid={!!problem}
        aria-describedby={problem && `${id}-problem`}
      />
      {problem && <Problem id={`${id}-problem`} {...problem} />}
    </div>
  );
}
