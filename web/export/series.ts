// Every Nth step from the start, as `eddy run --every` writes them, in one zip.
import { strToU8, Zip, ZipPassThrough } from "fflate";
import { type Field, InputError } from "../../src/bridge/contract.js";
import { fieldsFor, filesOfFrame, SERIES_INDEX, type SeriesFormat } from "../../src/bridge/series.js";
import type { Lab } from "../lab.js";
import type { Watching } from "../page_api.js";
import { checkRange } from "./picture.js";

export interface SeriesOptions extends Watching {
  steps: number;
  every: number;
  format: SeriesFormat;
}

/** The limits of a zip file without Zip64. */
const MOST = { files: 65_000, bytes: 4e9 };

export async function exportSeries(
  lab: Lab,
  { steps, every, format, onProgress, signal }: SeriesOptions,
): Promise<Blob> {
  const stride = Math.floor(checkRange("The gap between frames", every, 1, 1e9));
  const frames = 1 + Math.floor(checkRange("The number of steps", steps, 0, 1e9) / stride);
  // Each piece becomes a blob at once, which the browser keeps outside the page and may move to disk.
  const pieces: Blob[] = [];
  const zip = new Zip((_, piece) => pieces.push(new Blob([piece as BlobPart])));
  function add(name: string, bytes: Uint8Array) {
    const file = new ZipPassThrough(name);
    zip.add(file);
    file.push(bytes, true);
  }

  fieldsFor(format, await lab.fieldNames());
  await lab.rewind();
  add("link.txt", strToU8(`${await lab.linkToRun({ isAtFrame: false })}\n`));
  const { name: indexName, head, foot } = SERIES_INDEX[format];
  let index = head;
  for (let frame = 0; frame < frames; frame++) {
    signal?.throwIfAborted();
    while (lab.moment.step < frame * stride) await lab.api.step();
    const { step, time, dx, grid } = lab.moment;
    const fields = new Map<string, Field>();
    for (const name of fieldsFor(format, await lab.fieldNames())) fields.set(name, await lab.api.field(name));
    const { files, entry } = await filesOfFrame({ step, time, width: dx * grid[0], fields }, format);
    const bytes = files.reduce((sum, [, contents]) => sum + contents.length, 0);
    if (frames * files.length > MOST.files || frames * bytes > MOST.bytes)
      throw new InputError(
        "The number of steps gives more than the 4 GB or 65,000 files that a zip holds. Use eddy run --every.",
      );
    for (const [name, contents] of files) add(`series/${name}`, contents);
    index += entry;
    onProgress?.((frame + 1) / frames);
  }
  add(`series/${indexName}`, strToU8(index + foot));
  zip.end();
  return new Blob(pieces, { type: "application/zip" });
}
