// The instruments: the numbers that say what a flow is, its plots, and a way to reach a later time.
import downloadIcon from "lucide-static/icons/download.svg";
import { useState } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import { type Lab, type Moment, shown } from "../lab.js";
import { saveTable } from "../shell/download.js";
import { useAnswer, useMoment } from "../shell/hooks.js";
import { Icon } from "../shell/icon.js";
import { nameOfPane, PaneChooser } from "../shell/pane_chooser.js";
import { Figure } from "./figure.js";
import { Readings, valueText } from "./readings.js";

const HEADLINES: Record<string, string> = {
  reynolds: "Reynolds",
  rayleigh: "Rayleigh",
  nusselt: "Nusselt",
  cfl: "CFL",
  cells_per_diameter: "Cells/diam.",
  blockage: "Blockage",
  drag_coefficient: "Drag coeff.",
  strouhal: "Strouhal",
  strouhal_cycles: "Cycles used",
};

function RunUntil({ lab, moment }: { lab: Lab; moment: Moment }) {
  const [goal, setGoal] = useState<number>();
  const suggested = brief(Math.max(2 * moment.time, 2000 * moment.dt), 1);
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (goal !== undefined) return lab.api.pause();
    const time = Number(new FormData(event.target as HTMLFormElement).get("time") || suggested);
    setGoal(time);
    await lab.api.runUntil(time).catch(shown);
    setGoal(undefined);
  }
  return (
    <form class="row" onSubmit={submit}>
      <label class="row">
        Run to time <input name="time" type="number" min="0" step="any" placeholder={suggested} />
      </label>
      <button type="submit">{goal === undefined ? "Run" : "Stop"}</button>
      {goal !== undefined && <progress aria-label="Progress of the run" max={goal || 1} value={moment.time} />}
    </form>
  );
}

async function saveHistory(lab: Lab) {
  const { panes } = lab.moment;
  const runs = await Promise.all(
    panes.map(async ({ label }, k) => {
      const { columns, rows } = await lab.api.history(k + 1);
      const pane = nameOfPane(label, k);
      const named = rows.map((row) => ({
        pane,
        ...Object.fromEntries(columns.map((column, at) => [column, row[at]])),
      }));
      return { columns, rows: named, link: await lab.linkToRun({ pane: k + 1 }) };
    }),
  );
  await saveTable(
    "measures",
    [...(panes.length > 1 ? ["pane"] : []), ...new Set(runs.flatMap(({ columns }) => columns))],
    runs,
  );
}

function cautionsIn({ panes, isOnGpu, replaysUntil }: Moment): string[] {
  const notices = panes.map(({ notice }) => notice);
  const areAlike = new Set(notices).size === 1;
  return [
    ...(areAlike ? notices.slice(0, 1) : notices.map((notice, k) => notice && `Pane ${k + 1}: ${notice}`)),
    isOnGpu ? "Measuring would stall the GPU, so this run keeps no history. Run it on the CPU for plots." : "",
    replaysUntil === undefined ? "" : `This link replays changes. The settings shown hold from step ${replaysUntil}.`,
  ].filter(Boolean);
}

export default function Measure({ lab }: { lab: Lab }) {
  const moment = useMoment(lab);
  const [chosen, setChosen] = useState<string[]>([]);
  const plotted = chosen.filter((name) =>
    moment.panes.some(({ measures }) => measures.some((each) => each.name === name)),
  );
  const toggle = (name: string) =>
    setChosen(plotted.includes(name) ? plotted.filter((other) => other !== name) : [...plotted, name]);
  const surfaces = moment.measures.flatMap(({ name }) => /^(.*)_pressure_force_x$/.exec(name)?.[1] ?? []);
  const [surface, setSurface] = useState("");
  const plots = useAnswer(async () => {
    const own = await lab.api.plots(surfaces.includes(surface) ? [...plotted, `surface_${surface}`] : plotted);
    return own.length > 0
      ? own
      : lab.api.plots(
          moment.measures.filter(({ name }) => /^(kinetic_energy|mass_erupted)$/.test(name)).map(({ name }) => name),
        );
  }, [moment, chosen, surface]);
  const headlines = Object.keys(HEADLINES).flatMap((name) =>
    moment.measures.filter((reading) => reading.name === name),
  );
  return (
    <>
      <section>
        <PaneChooser lab={lab} moment={moment} />
        <dl class="headlines">
          {headlines.map((reading) => (
            <div key={reading.name}>
              <dt>{HEADLINES[reading.name]}</dt>
              <dd>{valueText(reading)}</dd>
            </div>
          ))}
        </dl>
        {cautionsIn(moment).map((caution) => (
          <p key={caution} class="warning" role="status">
            {caution}
          </p>
        ))}
        <RunUntil lab={lab} moment={moment} />
      </section>
      {plots?.map((plot) => (
        <section key={plot.title}>
          <Figure lab={lab} plot={plot} />
          {plot.note && <p class="hint">{plot.note}</p>}
        </section>
      ))}
      <section>
        {surfaces.length > 0 && (
          <label class="field">
            Cp and Cf
            <select value={surface} onChange={(event) => setSurface(event.currentTarget.value)}>
              <option value="">Choose a solid or a wall</option>
              {surfaces.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
        <Readings
          panes={moment.panes}
          caption="Tick a measure to plot it."
          lead={(name) => <input type="checkbox" checked={plotted.includes(name)} onChange={() => toggle(name)} />}
        />
        <button type="button" onClick={() => saveHistory(lab)}>
          <Icon of={downloadIcon} />
          All measures as CSV
        </button>
      </section>
    </>
  );
}
