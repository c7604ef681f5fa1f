// The scene as text. What is typed there is added to whatever else has been done meanwhile.
import { useState } from "preact/hooks";
import type { JsonObject } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { Problem } from "./field.js";
import { merged } from "./merge.js";

/** Text that the scene has not yet taken, with the document that it was begun from. */
interface Draft {
  text: string;
  base: JsonObject;
  problem?: string;
}

/** By preset. They outlast the dock and the scene, and a reload wherever the browser lets a page store anything. */
const drafts: Record<string, Draft | undefined> = withStorage((storage) => JSON.parse(storage.drafts ?? "{}")) ?? {};

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export const hasDraft = ({ scene }: Lab): boolean => !!drafts[scene.preset];

function apply(lab: Lab, text: string, base: JsonObject): string {
  try {
    return lab.replace(JSON.stringify(merged(base, lab.core.parse(text), lab.scene.document)));
  } catch (error) {
    return (error as Error).message;
  }
}

export function SceneText({ lab }: { lab: Lab }) {
  const [, redraw] = useState({});
  const { document, preset } = lab.scene;
  const own = drafts[preset];
  function keep(next?: Draft) {
    drafts[preset] = next;
    withStorage((storage) => storage.setItem("drafts", JSON.stringify(drafts)));
    redraw({});
  }
  function commit() {
    const draft = drafts[preset];
    const problem = draft && apply(lab, draft.text, draft.base);
    keep(draft && problem ? { ...draft, problem } : undefined);
  }
  return (
    <>
      <textarea
        aria-label="The scene file"
        aria-invalid={!!own?.problem}
        rows={14}
        spellcheck={false}
        value={own?.text ?? JSON.stringify(document, null, 1)}
        onInput={(event) => keep({ base: document, ...own, text: event.currentTarget.value })}
        onBlur={commit}
      />
      {own?.problem && (
        <section>
          <Problem message={own.problem} />
          <button type="button" onClick={() => keep(undefined)}>
            Discard this text
          </button>
        </section>
      )}
    </>
  );
}
