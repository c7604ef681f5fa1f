// What `eddy run --out` writes.
import { dirname, join } from "node:path";
import { encode as encodePng } from "fast-png";
import { toCsv } from "../bridge/csv.js";
import { encodeNpy } from "../bridge/npy.js";
import { fieldsFor, filesOfFrame, SERIES_INDEX, type SeriesFormat } from "../bridge/series.js";
import type { Simulation, Status } from "./api.js";
import { fingerprintOf } from "./earlier_run.js";
import { GrowingFile, prepareFolder, writeWhole } from "./files.js";
import { MeasuresFile } from "./measures_file.js";

export interface SeriesChoice {
  every?: number;
  format?: SeriesFormat;
}

/** For a run that has not reached its end. */
export interface Unfinished {
  status: "running" | "failed" | "interrupted";
  error?: string;
}

export type RunStatus = Omit<Status, "short_link" | "reruns">;

/** The command line changes nothing on the way, so it has only one link to tell of. */
export function statusOf(simulation: Simulation, pane?: number): RunStatus {
  const { short_link: _short, reruns: _reruns, ...status } = simulation.status(pane);
  return status;
}

const SURFACE_COLUMNS = ["x", "y", "cp", "cf"];

/** Of every solid, and of each wall that has friction. */
function surfacesIn(measures: Record<string, number>): string[] {
  return Object.keys(measures)
    .flatMap((key) => /^(.*)_viscous_force_x$/.exec(key)?.[1] ?? [])
    .filter(
      (name) =>
        `${name}_torque` in measures ||
        `${name}_torque_z` in measures ||
        measures[`${name}_viscous_force_x`] ||
        measures[`${name}_viscous_force_y`],
    )
    .map((name) => `surface_${name}`);
}

const asJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** Takes one more step, and writes the fields before and after each of its stages. */
export async function writeStages(folder: string, simulation: Simulation): Promise<void> {
  const { steps, time, link } = simulation.status();
  const files: [string, string | Uint8Array][] = [];
  simulation.stepByStages((stage, side, dt) => {
    const place = join(folder, "stages", stage, side);
    const meta = { stage, step: steps + 1, time: time + (simulation.dt - dt), dx: simulation.dx, dt, link };
    files.push([join(place, "meta.json"), asJson(meta)]);
    for (const name of simulation.stageFieldNames())
      files.push([join(place, `${name}.npy`), encodeNpy(simulation.field(name))]);
  });
  for (const [path, contents] of files) {
    await prepareFolder(dirname(path));
    await writeWhole(path, contents);
  }
}

/** The files of one pane, or of a run that has none. */
export class RunFolder {
  readonly #measures: MeasuresFile;
  readonly #index: GrowingFile;
  #lastStep = 0;
  #nextFrame = 0;

  constructor(
    readonly path: string,
    readonly simulation: Simulation,
    readonly series: SeriesChoice,
    readonly pane?: number,
  ) {
    this.#measures = new MeasuresFile(join(path, "measures.csv"), simulation.measures(pane));
    const { name, foot } = SERIES_INDEX[series.format ?? "npy"];
    this.#index = new GrowingFile(join(path, "series", name), foot);
  }

  async begin(): Promise<void> {
    await prepareFolder(this.path);
    await this.#writeMeta({ status: "running" });
    if (this.series.every === undefined) return;
    await prepareFolder(dirname(this.#index.path));
    await this.#index.add(SERIES_INDEX[this.series.format ?? "npy"].head);
    await this.#writeFrame(0, 0);
  }

  async afterStep(): Promise<void> {
    const measures = this.simulation.measures(this.pane);
    const { step = 0, time = 0 } = measures;
    // A pane with longer steps than the leader's does not take one each time.
    if (step === this.#lastStep) return;
    this.#lastStep = step;
    await this.#measures.add(measures);
    await this.#writeFrame(step, time);
  }

  async finish(unfinished?: Unfinished): Promise<void> {
    const { simulation, pane } = this;
    await this.#measures.close();
    await this.#index.close();
    for (const name of simulation.fieldNames(pane))
      await writeWhole(join(this.path, `${name}.npy`), encodeNpy(simulation.fieldOfPane(name, pane)));
    for (const name of surfacesIn(simulation.measures(pane))) {
      const { data } = simulation.fieldOfPane(name, pane);
      const rows = Array.from({ length: data.length / 4 }, (_, k) =>
        Object.fromEntries(SURFACE_COLUMNS.map((column, i) => [column, Number(data[4 * k + i]?.toPrecision(8))])),
      );
      await writeWhole(join(this.path, `${name}.csv`), toCsv(SURFACE_COLUMNS, rows));
    }
    // The picture is the slowest of them, and can be made again from the fields.
    if (unfinished?.status !== "interrupted")
      await writeWhole(
        join(this.path, `${simulation.layout(pane).view}.png`),
        encodePng({ ...simulation.picture(pane), channels: 3 }),
      );
    await this.#writeMeta(unfinished);
  }

  #writeMeta(unfinished?: Unfinished): Promise<void> {
    const { dx, dt } = this.simulation.layout(this.pane);
    const scene_sha256 = fingerprintOf(this.simulation.sceneFile());
    return writeWhole(
      join(this.path, "meta.json"),
      asJson({ ...unfinished, ...statusOf(this.simulation, this.pane), dx, dt, scene_sha256 }),
    );
  }

  async #writeFrame(step: number, time: number): Promise<void> {
    const { simulation, pane } = this;
    const { every, format = "npy" } = this.series;
    if (every === undefined || step < this.#nextFrame) return;
    this.#nextFrame = every * (Math.floor(step / every) + 1);
    const fields = new Map(
      fieldsFor(format, simulation.fieldNames(pane)).map((name) => [name, simulation.fieldOfPane(name, pane)]),
    );
    const { files, entry } = await filesOfFrame({ step, time, width: simulation.layout(pane).width, fields }, format);
    for (const [name, bytes] of files) await writeWhole(join(this.path, "series", name), bytes);
    await this.#index.add(entry);
  }
}
