// The link, as text, as a QR code and as an iframe.
import { useState } from "preact/hooks";
import { LONGEST_SAFE_LINK } from "../address.js";
import type { Lab } from "../lab.js";
import { copy } from "../shell/clipboard.js";
import { Controls, Restarts } from "../shell/control.js";
import { saveScene } from "../shell/download.js";
import { useScene } from "../shell/hooks.js";
import { QrCode } from "./qr_code.js";

const CHROME = { minimal: "Toolbar and chosen sliders", full: "All of Eddy", none: "The picture alone" };

function snippetFor(link: string, title: string): string {
  const frame = Object.assign(document.createElement("iframe"), { title, width: "800", height: "520" });
  // As an attribute of an element outside the page, this loads nothing and is escaped by the browser.
  for (const [name, value] of Object.entries({
    src: link,
    style: "border: 0; max-width: 100%",
    loading: "lazy",
    allow: "fullscreen; clipboard-write",
  }))
    frame.setAttribute(name, value);
  return frame.outerHTML;
}

function Embed({ lab, link }: { lab: Lab; link: string }) {
  const { controls, settings, title } = lab.scene;
  const [ui, setUi] = useState("minimal");
  const [sliders, setSliders] = useState(controls);
  const chosen =
    ui === "minimal" && String(sliders) !== String(controls) ? `&controls=${sliders.join() || "none"}` : "";
  const keyOf = (name: string) => lab.setting(`eddy.${name}`)?.key;
  const snippet = snippetFor(`${link}&${keyOf("dock")}=none&${keyOf("ui")}=${ui}${chosen}`, title);
  const toggle = (key: string) =>
    setSliders(sliders.includes(key) ? sliders.filter((other) => other !== key) : [...sliders, key]);
  return (
    <section>
      <h2>Embed</h2>
      <label class="control">
        Show
        <select value={ui} onChange={(event) => setUi(event.currentTarget.value)}>
          {Object.entries(CHROME).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {ui === "minimal" && (
        <details>
          <summary>Sliders</summary>
          {settings
            .filter(({ key, group, applies }) => (group && applies) || controls.includes(key))
            .map(({ key, label }) => (
              <label key={key} class="control">
                {label}
                <input type="checkbox" checked={sliders.includes(key)} onChange={() => toggle(key)} />
              </label>
            ))}
        </details>
      )}
      <textarea
        aria-label="Embed code"
        readOnly
        rows={4}
        value={snippet}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" onClick={() => copy("Embed code", snippet)}>
        Copy embed code
      </button>
    </section>
  );
}

export default function Share({ lab }: { lab: Lab }) {
  const scene = useScene(lab);
  const link = lab.plainLink;
  const recorded = [scene.document.strokes, scene.document.past].flatMap((part) => part ?? []).length;
  const clear = () => lab.edit((document) => Object.assign(document, { strokes: undefined, past: undefined }));
  return (
    <>
      <section>
        <div class="row">
          <input
            class="wide"
            aria-label="Link to share"
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <button type="button" class="primary" onClick={() => copy("Link", link)}>
            Copy
          </button>
        </div>
        {link.length > LONGEST_SAFE_LINK && (
          <p class="warning" role="status">
            This link is {link.length.toLocaleString("en")} characters long, and mail and course tools often cut one
            over {LONGEST_SAFE_LINK.toLocaleString("en")}. Send the scene file instead.
          </p>
        )}
        <button type="button" onClick={() => saveScene(lab)}>
          Save the scene file
        </button>
        <Controls lab={lab} keys={["eddy.record"]} />
        <p class="hint">Unless it records, the link holds the set-up as it is now, and not what was done on the way.</p>
        {recorded > 0 && (
          <div class="row spread">
            <span class="hint">{recorded} changes and pieces of stroke are in the link.</span>
            <Restarts />
            <button type="button" onClick={clear}>
              Clear
            </button>
          </div>
        )}
        <QrCode text={link} />
      </section>
      <Embed lab={lab} link={link} />
    </>
  );
}
