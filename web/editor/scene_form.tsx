// All of a scene but its items.
import x from "lucide-static/icons/x.svg";
import { useState } from "preact/hooks";
import type { Lab } from "../lab.js";
import { Icon } from "../shell/icon.js";
import { TextInput } from "../shell/text_input.js";
import { Field, Problem, setAt } from "./field.js";
import { hasDraft, SceneText } from "./scene_text.js";
import { Side } from "./side_form.js";

function Variables({ lab }: { lab: Lab }) {
  const [problem, setProblem] = useState("");
  function declare(name: string, input: HTMLInputElement) {
    const key = name.trim().toLowerCase();
    const isTaken = Object.keys(lab.scene.document.variables ?? {}).includes(key);
    const message = isTaken
      ? `There is already a variable ${key}.`
      : lab.edit((document) => setAt(document, ["variables", key], { value: 1, min: 0, max: 2 }));
    setProblem(message);
    if (!message) input.value = "";
  }
  return (
    <>
      {Object.entries(lab.scene.document.variables ?? {}).map(([name, variable]) => (
        <div key={name}>
          <div class="row spread">
            <strong>{name}</strong>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${name}`}
              onClick={() => setProblem(lab.edit((document) => setAt(document, ["variables", name], undefined)))}
            >
              <Icon of={x} />
            </button>
          </div>
          {typeof variable === "object" ? (
            ["value", "min", "max", "label"].map((key) => (
              <Field
                key={key}
                lab={lab}
                path={["variables", name, key]}
                label={`${name} ${key}`}
                isText={key === "label"}
              />
            ))
          ) : (
            <Field lab={lab} path={["variables", name]} />
          )}
        </div>
      ))}
      <div class="field">
        <label for="new-variable">New variable</label>
        <TextInput id="new-variable" placeholder="its name" text="" onCommit={declare} />
      </div>
      {problem && <Problem message={problem} />}
      <p class="hint">Each gets a slider and a key in the link, and any formula can use it.</p>
    </>
  );
}

export function SceneForm({ lab }: { lab: Lab }) {
  const { sides, initial, curves } = lab.scene.schema;
  const [showsText, setShowsText] = useState(hasDraft(lab));
  const fields = (parent: string, keys: string[]) =>
    keys.map((key) => <Field key={key} lab={lab} path={[parent, key]} />);
  return (
    <div>
      <details>
        <summary>Title and caption</summary>
        <Field lab={lab} path={["title"]} isText />
        <Field lab={lab} path={["caption"]} isText />
      </details>
      <details>
        <summary>Domain</summary>
        <p class="hint">Another size or type of side, or giving a side a temperature, restarts the run.</p>
        {fields("domain", [
          "width",
          "height",
          ...(lab.scene.depth > 0 || /^(mac|spectral)$/.test(lab.scene.engine) ? ["depth"] : []),
        ])}
        {Object.keys(sides).map((side) => (
          <Side key={side} lab={lab} side={side} />
        ))}
      </details>
      <details>
        <summary>At the start</summary>
        <p class="hint">Changing these restarts the run.</p>
        {fields("initial", initial)}
      </details>
      {curves.length > 0 && (
        <details open>
          <summary>Curves</summary>
          {fields("curves", curves)}
        </details>
      )}
      <details>
        <summary>Variables</summary>
        <Variables lab={lab} />
      </details>
      <details open={showsText} onToggle={(event) => setShowsText(event.currentTarget.open)}>
        <summary>As text</summary>
        {showsText && <SceneText lab={lab} />}
      </details>
    </div>
  );
}
