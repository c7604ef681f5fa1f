// The labelled control that a row of the parameter table calls for.
import { useEffect, useId, useState } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import type { Setting, Value } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { TextInput } from "./text_input.js";

interface Props {
  lab: Lab;
  setting: Setting;
  /** Gives what is wrong with the value, or "". */
  onChange(value: Value): string;
}

const POSITIONS = 100;

function Slider({ lab, setting, onChange, id, isWrong }: Props & { id: string; isWrong: boolean }) {
  const { key, label, unit } = setting;
  const value = Number(setting.value);
  const valueAt = (position: number) => lab.core.sliderValue(key, position / POSITIONS);
  // Several positions can give one value, and the knob must be able to pass through them.
  const [held, setHeld] = useState<{ position: number; over: number }>();
  const isHeld = held && (held.over === value || valueAt(held.position) === value);
  const position = isHeld ? held.position : POSITIONS * lab.core.sliderFraction(key, value);
  function slide(event: Event) {
    const next = (event.target as HTMLInputElement).valueAsNumber;
    setHeld({ position: next, over: value });
    if (event.type === "change" || setting.effect !== "restart") onChange(valueAt(next));
  }
  return (
    <>
      <TextInput
        id={id}
        class="number"
        text={brief(value)}
        onCommit={onChange}
        aria-invalid={isWrong}
        aria-describedby={isWrong ? `${id}-problem` : undefined}
      />
      <input
        type="range"
        max={POSITIONS}
        value={position}
        aria-label={`${label} slider`}
        aria-valuetext={`${brief(value)} ${unit}`}
        onInput={slide}
        onChange={slide}
      />
    </>
  );
}

export const Restarts = () => <small class="restarts">(restarts)</small>;

export function Control({ lab, setting, onChange: change }: Props) {
  const id = useId() + setting.key;
  const { kind, label, unit, help, choices, value } = setting;
  const [problem, setProblem] = useState("");
  useEffect(() => setProblem(""), [value]);
  function onChange(next: Value): string {
    const message = change(next);
    setProblem(message);
    return message;
  }
  return (
    <div class="control" title={help}>
      <label for={id}>
        {label} {unit && <small>{unit}</small>}
      </label>
      {setting.effect === "restart" && <Restarts />}
      {kind === "toggle" && (
        <input
          id={id}
          type="checkbox"
          checked={value !== 0}
          onChange={(event) => onChange(Number(event.currentTarget.checked))}
        />
      )}
      {kind === "color" && (
        <input
          id={id}
          type="color"
          value={`#${String(value).replace("#", "")}`}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      )}
      {kind === "choice" && (
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {choices.map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      )}
      {(kind === "number" || kind === "integer") && (
        <Slider lab={lab} id={id} setting={setting} onChange={onChange} isWrong={!!problem} />
      )}
      {problem && (
        <p id={`${id}-problem`} class="warning" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** For those of these keys, as a user would type them, that the scene has a use for. */
export function Controls({ lab, keys }: { lab: Lab; keys: string[] }) {
  const settings = keys.flatMap((key) => lab.setting(key) ?? []).filter(({ applies }) => applies);
  return (
    <>
      {settings.map((setting) => (
        <Control key={setting.key} lab={lab} setting={setting} onChange={(value) => lab.change(setting, value)} />
      ))}
    </>
  );
}
