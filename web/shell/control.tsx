// The labelled control that a row of the parameter table calls for.
import { useId, useState } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import type { Setting, Value } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { TextInput } from "./text_input.js";

interface Props {
  lab: Lab;
  setting: Setting;
  onChange(value: Value): void;
}

const POSITIONS = 100;

function Slider({ lab, setting, onChange, id }: Props & { id: string }) {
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
      <TextInput id={id} class="number" text={brief(value)} onCommit={onChange} />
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

export function Control({ lab, setting, onChange }: Props) {
  const id = useId() + setting.key;
  const { kind, label, unit, help, choices, value } = setting;
  return (
    <div class="control" title={help}>
      <label for={id}>
        {label} {unit && <small>{unit}</small>}
      </label>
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
      {(kind === "number" || kind === "integer") && <Slider lab={lab} id={id} setting={setting} onChange={onChange} />}
    </div>
  );
}

/** For those of these keys that the scene has a use for. */
export function Controls({ lab, keys }: { lab: Lab; keys: string[] }) {
  const settings = keys.flatMap((key) => lab.setting(key) ?? []).filter(({ applies }) => applies);
  return (
    <>
      {settings.map((setting) => (
        <Control key={setting.key} lab={lab} setting={setting} onChange={(value) => lab.set(setting.key, value)} />
      ))}
    </>
  );
}
