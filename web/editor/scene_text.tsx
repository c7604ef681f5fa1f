// The scene as text. What is typed there is added to whatever else has been done meanwhile.
import { useState } from "preact/hooks";
import type { JsonObject } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { Problem } from "./field.js";
import { merged } from "./merge.js";

/** Text that the scene has not yet taken, with the document that it was begun from. It outlasts the dock. */
let draft: { text: string; base: JsonObject; openings: number; problem?: string } | undefined;

export const hasDraft = ({ scene }: Lab): boolean => draft?.openings === scene.openings;

function apply(lab: Lab, text: string, base: JsonObject): string {
  try {
    return lab.replace(JSON.stringify(merged(base, lab.core.parse(text), lab.scene.document)));
  } catch (error) {
    return (error as Error).message;
  }
}

export function SceneText({ lab }: { lab: Lab }) {
  const [, redraw] = useState({});
  const { document, openings } = lab.scene;
  const own = hasDraft(lab) ? draft : undefined;
  function keep(next: typeof draft) {
    draft = next;
    redraw({});
  }
  function commit() {
    if (!draft || !hasDraft(lab)) return;
    const problem = apply(lab, draft.text, draft.base);
    keep(problem ? { ...draft, problem } : undefined);
  }
  return (
    <>
      <textarea
        aria-label="The scene file"
        aria-invalid={!!own?.problem}
        rows={14}
        spellcheck={false}
        value={own?.text ?? JSON.stringify(document, null, 1)}
        onInput={(event) => keep({ base: document, openings, ...own, text: event.currentTarget.value })}
        onChange={commit}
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
