// Pictures, video and fields.
import { useRef, useState } from "preact/hooks";
import type { VideoOptions } from "../../src/bridge/contract.js";
import { packFields } from "../export/fields.js";
import type { Lab } from "../lab.js";
import { showNotice } from "../notices.js";
import { download, slug } from "../shell/download.js";

const EXTENSIONS: Record<string, string> = {
  "video/mp4": "mp4",
  "video/webm": "webm",
  "application/zip": "zip",
  "image/png": "png",
};

function optionsIn(form: HTMLFormElement | null): VideoOptions {
  const data = new FormData(form ?? undefined);
  const [width, height, seconds, fps] = ["width", "height", "seconds", "fps"].map((name) => Number(data.get(name)));
  return {
    width,
    height,
    seconds,
    fps,
    legend: data.has("legend"),
    clock: data.has("clock"),
    format: data.get("format") as VideoOptions["format"],
  };
}

function NumberField({ name, label, value }: { name: string; label: string; value: number }) {
  return (
    <label class="control">
      {label}
      <input name={name} type="number" step="any" defaultValue={String(value)} />
    </label>
  );
}

export default function Save({ lab }: { lab: Lab }) {
  const form = useRef<HTMLFormElement>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  const stopper = useRef(new AbortController());
  const [share, setShare] = useState(0);
  const save = (making: Promise<Blob>, extension?: string) =>
    making.then(
      (blob) => download(`${slug(lab.scene.title)}.${extension ?? EXTENSIONS[blob.type]}`, blob, blob.type),
      (error: Error) => error.name !== "AbortError" && showNotice(error.message),
    );
  async function record() {
    stopper.current = new AbortController();
    setShare(0);
    dialog.current?.showModal();
    await save(lab.api.video({ ...optionsIn(form.current), onProgress: setShare, signal: stopper.current.signal }));
    dialog.current?.close();
  }
  return (
    <form ref={form} class="contents" onSubmit={(event) => event.preventDefault()}>
      <section>
        <h2>Picture</h2>
        <NumberField name="width" label="Width" value={1280} />
        <NumberField name="height" label="Height" value={720} />
        <label class="control">
          Legend
          <input name="legend" type="checkbox" />
        </label>
        <label class="control">
          Clock
          <input name="clock" type="checkbox" />
        </label>
        <button type="button" class="primary" onClick={() => save(lab.api.picture(optionsIn(form.current)))}>
          Save a PNG
        </button>
      </section>
      <section>
        <h2>Video</h2>
        <p class="hint">
          From the start of the run, at the size above. Every frame is there, however slow the machine.
        </p>
        <NumberField name="seconds" label="Seconds" value={10} />
        <NumberField name="fps" label="Frames a second" value={30} />
        <label class="control">
          Format
          <select name="format">
            <option value="mp4">MP4</option>
            <option value="webm">WebM</option>
            <option value="zip">Zip of PNGs</option>
          </select>
        </label>
        <button type="button" class="primary" onClick={record}>
          Record a video
        </button>
      </section>
      <section>
        <h2>Fields</h2>
        <div class="buttons">
          <button type="button" onClick={() => save(packFields(lab, "npy"), "npz")}>
            Save as NPY
          </button>
          <button type="button" onClick={() => save(packFields(lab, "csv"))}>
            Save as CSV
          </button>
        </div>
        <p class="hint">Each file carries the link that made it.</p>
      </section>
      <dialog ref={dialog} aria-label="Recording" onClose={() => stopper.current.abort()}>
        <div class="row">
          Recording <progress aria-label="Progress of the video" value={share} />
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </div>
      </dialog>
    </form>
  );
}
