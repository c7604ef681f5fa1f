// Every setting and the state of the run, as real controls and text: the drawn panel is invisible to a screen reader.
import { brief } from "../../src/bridge/brief.js";
import { type Lab, shown } from "../lab.js";
import { Controls } from "../shell/control.js";
import { useIsPlaying, useMoment, useScene } from "../shell/hooks.js";
import { Readings } from "./readings.js";

function Transport({ lab }: { lab: Lab }) {
  const { step, time, measures, notice, panes, chosen } = useMoment(lab, 500);
  const isPlaying = useIsPlaying(lab);
  const { api } = lab;
  const speed = measures.find(({ name }) => name === "max_speed")?.value;
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => (isPlaying ? api.pause() : api.play())}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <button type="button" onClick={() => api.back().catch(shown)}>
          Back
        </button>
        <button type="button" onClick={() => api.forward().catch(shown)}>
          Step
        </button>
        <button type="button" onClick={() => api.reset().catch(shown)}>
          Reset
        </button>
      </div>
      <p role="status" aria-live={isPlaying ? "off" : "polite"}>
        {panes.length > 1 && `Pane ${chosen + 1}. `}
        Step {step}, time {brief(time)}
        {typeof speed === "number" && `, top speed ${brief(speed, 3)}`}. {notice}
      </p>
    </>
  );
}

function AllReadings({ lab }: { lab: Lab }) {
  return (
    <details>
      <summary>Readings</summary>
      <Readings panes={useMoment(lab, 500).panes} />
    </details>
  );
}

export default function AllControls({ lab }: { lab: Lab }) {
  const { caption, preset, title, groups } = useScene(lab);
  const presets = lab.core.presets();
  return (
    <>
      <section>
        <select
          aria-label="Preset"
          value={preset}
          onChange={(event) => lab.open(`#scene=${event.currentTarget.value}&eddy.dock=controls`).catch(shown)}
        >
          {preset === "custom" && <option value="custom">{title}</option>}
          {presets.map((each) => (
            <option key={each.name} value={each.name}>
              {each.title}
            </option>
          ))}
        </select>
        <p class="hint">{caption}</p>
        {preset !== "custom" && (
          <button type="button" onClick={() => lab.restoreDefaults()}>
            Restore defaults
          </button>
        )}
        <Transport lab={lab} />
        <Controls lab={lab} keys={["eddy.tool", ...(groups.find(({ name }) => !name)?.keys ?? [])]} />
      </section>
      {groups
        .filter(({ name }) => name)
        .map(({ name, startsOpen, keys }) => (
          <details key={name} open={startsOpen}>
            <summary>{name}</summary>
            <Controls lab={lab} keys={keys} />
          </details>
        ))}
      <AllReadings lab={lab} />
    </>
  );
}
