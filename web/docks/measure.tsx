// The instruments: the numbers that say what a flow is, its plots, and a way to reach a later time.
import downloadIcon from "lucide-static/icons/download.svg";
import { useState } from "preact/hooks";
import { brief } from "../../src/bridge/brief.js";
import type { Moment, Reading } from "../../src/bridge/contract.js";
import { type Lab, shown } from "../lab.js";
import { saveTable } from "../shell/download.js";
import { useAnswer, useMoment } from "../shell/hooks.js";
import { Icon } from "../shell/icon.js";
import { Figure } from "./figure.js";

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

const valueText = ({ value }: Reading) => (value === null ? "–" : brief(value));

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

async function saveHistory({ api }: Lab) {
  const { columns, rows } = await api.history();
  const named = rows.map((row) => Object.fromEntries(columns.map((column, k) => [column, row[k]])));
  await saveTable("measures", columns, named);
}

function Readings({
  readings,
  plotted,
  onPlot,
}: {
  readings: Reading[];
  plotted: string[];
  onPlot(names: string[]): void;
}) {
  const toggle = (name: string) =>
    onPlot(plotted.includes(name) ? plotted.filter((other) => other !== name) : [...plotted, name]);
  return (
    <table>
      <caption>Tick a measure to plot it.</caption>
      <tbody>
        {readings.map((reading) => (
          <tr key={reading.name}>
            <th scope="row">
              <label>
                <input type="checkbox" checked={plotted.includes(reading.name)} onChange={() => toggle(reading.name)} />{" "}
                {reading.name.replaceAll("_", " ")}
              </label>
            </th>
            <td>{valueText(reading)}</td>
            <td class="unit">{reading.unit}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function Measure({ lab }: { lab: Lab }) {
  const moment = useMoment(lab);
  const [chosen, setChosen] = useState<string[]>([]);
  const plotted = chosen.filter((name) => moment.measures.some((reading) => reading.name === name));
  const plots = useAnswer(async () => {
    const own = await lab.api.plots(plotted);
    return own.length > 0
      ? own
      : lab.api.plots(
          moment.measures.filter(({ name }) => /^(kinetic_energy|mass_erupted)$/.test(name)).map(({ name }) => name),
        );
  }, [moment, chosen]);
  const headlines = Object.keys(HEADLINES).flatMap((name) =>
    moment.measures.filter((reading) => reading.name === name),
  );
  return (
    <>
      <section>
        <dl class="headlines">
          {headlines.map((reading) => (
            <div key={reading.name}>
              <dt>{HEADLINES[reading.name]}</dt>
              <dd>{valueText(reading)}</dd>
            </div>
          ))}
        </dl>
        {moment.notice && (
          <p class="warning" role="status">
            {moment.notice}
          </p>
        )}
        <RunUntil lab={lab} moment={moment} />
      </section>
      {plots?.map((plot) => (
        <Figure key={plot.title} plot={plot} />
      ))}
      <section>
        <Readings readings={moment.measures} plotted={plotted} onPlot={setChosen} />
        <button type="button" onClick={() => saveHistory(lab)}>
          <Icon of={downloadIcon} />
          All measures as CSV
        </button>
      </section>
    </>
  );
}
