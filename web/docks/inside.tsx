// Inside a step: its stages, a way through them, one cell's workings, and the pressure solvers side by side.
import chevronLeft from "lucide-static/icons/chevron-left.svg";
import chevronRight from "lucide-static/icons/chevron-right.svg";
import { useEffect } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import type { Plot } from "../../src/bridge/contract.js";
import { type Lab, type Moment, shown } from "../lab.js";
import { STRIDES } from "../page_api.js";
import { Controls } from "../shell/control.js";
import { useAnswer, useIsPlaying, useMoment, useScene } from "../shell/hooks.js";
import { Icon } from "../shell/icon.js";
import { PaneChooser } from "../shell/pane_chooser.js";
import { CellWorkings } from "./cell.js";
import { Figure } from "./figure.js";
import { noteOn, switchOf } from "./stage_notes.js";

const CELLS_IN_CLOSE_UP = 6;

function Stages({ lab, moment }: { lab: Lab; moment: Moment }) {
  const next = moment.stage % moment.stages.length;
  const name = moment.stages[next] ?? "";
  const note = noteOn(name, lab, moment);
  const residual = moment.measures.find((reading) => reading.name === "pressure_residual")?.value ?? 0;
  const part =
    moment.stage > 0 && moment.substeps > 1
      ? `, part ${Math.floor(moment.stage / moment.stages.length) + 1} of ${moment.substeps}`
      : "";
  return (
    <>
      <ol class="stages" aria-label="The stages of a step. Untick one to leave it out.">
        {moment.stages.map((stage, k) => {
          const { key, on } = switchOf(stage);
          return (
            <li key={stage} aria-current={k === next ? "step" : undefined} class={k < next ? "done" : ""}>
              <label>
                <input
                  type="checkbox"
                  checked={lab.value(key) === on}
                  onChange={(event) => lab.set(key, event.currentTarget.checked ? on : 1 - on)}
                />
                {stage}
              </label>
            </li>
          );
        })}
      </ol>
      <div class="note">
        <p class="where">
          Step {moment.step + 1}
          {part} ·{" "}
          {moment.iteration > 0
            ? `${name}, iteration ${moment.iteration}, residual ${brief(residual, 2)}`
            : `next: ${name}`}
        </p>
        <p class="equation">{note?.equation}</p>
        <p>{note?.meaning}</p>
        <p class="where">
          Δx = {brief(moment.dx)}, Δt = {brief(moment.dt / (moment.stage > 0 ? moment.substeps : 1))}
        </p>
      </div>
    </>
  );
}

function Strides({ lab: { api } }: { lab: Lab }) {
  return (
    <div class="strides">
      {STRIDES.map((stride) => (
        <div key={stride}>
          <button type="button" aria-label={`Back one ${stride}`} onClick={() => api.back(stride).catch(shown)}>
            <Icon of={chevronLeft} />
          </button>
          <button
            type="button"
            class="primary"
            aria-label={`On one ${stride}`}
            onClick={() => api.forward(stride).catch(shown)}
          >
            {stride}
            <Icon of={chevronRight} />
          </button>
        </div>
      ))}
    </div>
  );
}

function CellPicker({ lab, moment }: { lab: Lab; moment: Moment }) {
  const { cell, panes, chosen } = moment;
  const [nx, ny, nz] = moment.grid;
  const across = lab.value("slice_axis");
  const [columns, rows] = [across === "x" && nz ? nz : nx, across === "y" && nz ? nz : ny];
  function zoom() {
    if (nz) lab.set("show", "flat");
    const { i, j } = cell ?? { i: columns >> 1, j: rows >> 1 };
    const keys = {
      cell_i: i,
      cell_j: j,
      cells: 1,
      center_x: brief((i + 0.5) / columns, 5),
      center_y: brief((j + 0.5) / rows, 5),
      magnify: brief(Math.max(Math.max(columns, rows) / CELLS_IN_CLOSE_UP, 1), 3),
    };
    for (const [key, value] of Object.entries(keys)) lab.set(key, value);
  }
  return (
    <section>
      <h2>
        {cell ? `Cell ${cell.i}, ${cell.j}` : "One cell"}
        {panes.length > 1 && ` of pane ${chosen + 1}`}
      </h2>
      <div class="buttons">
        <button type="button" aria-pressed={lab.value("tool") === "inspect"} onClick={() => lab.set("tool", "inspect")}>
          Pick a cell
        </button>
        <button type="button" onClick={zoom}>
          Zoom to it
        </button>
        <button type="button" onClick={() => lab.set("magnify", 1)}>
          Zoom out
        </button>
      </div>
      {cell ? (
        <CellWorkings lab={lab} moment={moment} cell={cell} />
      ) : (
        <p class="hint">Pick a cell of the picture to see its faces, its backtrace and its row of the matrix.</p>
      )}
    </section>
  );
}

export default function Inside({ lab }: { lab: Lab }) {
  useScene(lab);
  const moment = useMoment(lab, 60);
  const isPlaying = useIsPlaying(lab);
  const race = useAnswer<Plot | undefined>(
    async () => (isPlaying ? undefined : lab.loop.request<Plot>(lab.core.race)),
    isPlaying ? [true, 0, 0] : [false, `${moment.step} ${moment.stage} ${moment.chosen}`, lab.physics],
  );
  useEffect(() => {
    if (lab.value("tool") !== "inspect") lab.set("tool", "inspect");
    return () => {
      if (lab.value("tool") === "inspect") lab.set("tool", lab.setting("eddy.tool")?.choices[0]?.[0] ?? "swirl");
    };
  }, []);
  return (
    <>
      <section>
        <PaneChooser lab={lab} moment={moment} />
        <Stages lab={lab} moment={moment} />
        <Strides lab={lab} />
        <Controls lab={lab} keys={["eddy.view", "eddy.pressure"]} />
      </section>
      <CellPicker lab={lab} moment={moment} />
      {(race?.series[0]?.points.length ?? 0) > 1 && race ? (
        <Figure lab={lab} plot={race} />
      ) : (
        <p class="hint">Pause where there is divergence to remove, and the four pressure solvers race here.</p>
      )}
    </>
  );
}
