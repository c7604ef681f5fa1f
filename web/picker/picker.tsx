// Every preset, with its picture, on shelves that can be searched.
import x from "lucide-static/icons/x.svg";
import { render } from "preact";
import { useState } from "preact/hooks";
import { canvas } from "../elements.js";
import { type Lab, shown } from "../lab.js";
import { Icon } from "../shell/icon.js";
import SHELVES from "./shelves.json" with { type: "json" };

type Preset = Record<"name" | "title" | "caption", string>;

/** Without case or accents, so that "benard" finds Bénard. */
const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function shelvesFor(query: string, presets: Preset[]): { title: string; scenes: Preset[] }[] {
  const words = folded(query)
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  const says = (text: string) =>
    words.every((word) => ` ${folded(text).replace(/[^\p{L}\p{N}]/gu, " ")}`.includes(` ${word}`));
  const shelves = SHELVES.map(({ title, words: more, scenes }) => ({
    title,
    scenes: scenes
      .flatMap((name) => presets.filter((preset) => preset.name === name))
      .filter((preset) => says([preset.name, preset.title, preset.caption, title, more].join(" ")))
      .sort((a, b) => Number(says(b.title)) - Number(says(a.title))),
  })).filter(({ scenes }) => scenes.length > 0);
  // A title that matches comes before a mention elsewhere.
  const hasTitle = ({ scenes }: { scenes: Preset[] }) => Number(says(scenes[0]?.title ?? ""));
  return shelves.sort((a, b) => hasTitle(b) - hasTitle(a));
}

/** The arrow keys go to the nearest card in their direction. */
function moveFocus(event: KeyboardEvent): void {
  const [across, down] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  const cards = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".card")];
  const index = cards.indexOf(event.target as HTMLElement);
  if (across === undefined || down === undefined || (index < 0 && down <= 0)) return;
  event.preventDefault();
  const from = cards[index]?.getBoundingClientRect();
  const distance = (card: Element) => {
    const { x, y } = card.getBoundingClientRect();
    return from && down * (y - from.y) > 1 ? 10 * Math.abs(y - from.y) + Math.abs(x - from.x) : Number.NaN;
  };
  const [nearest] = cards.filter((card) => distance(card) > 0).sort((a, b) => distance(a) - distance(b));
  const search = (event.currentTarget as Element).querySelector("input");
  if (!from || across !== 0) cards[from ? index + across : 0]?.focus();
  else (nearest ?? (down < 0 ? search : undefined))?.focus();
}

function Picker({ lab, close }: { lab: Lab; close(): void }) {
  const [query, setQuery] = useState("");
  const [presets] = useState(() => {
    const captions = lab.core.captions();
    return lab.core.presets().map((preset) => ({ ...preset, caption: captions[preset.name] ?? "" }));
  });
  const shelves = shelvesFor(query, presets);
  function choose(name?: string) {
    if (!name) return;
    // A presentation goes on, and so does the dock that stands in for the panel.
    const kept =
      (lab.value("present") === 1 ? "&eddy.present=1" : "") +
      (lab.value("dock") === "controls" ? "&eddy.dock=controls" : "");
    lab.open(`#scene=${name}${kept}`).catch(shown);
    close();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only passes the focus between its buttons
    <div class="sheet" onKeyDown={moveFocus}>
      <div class="row">
        <input
          type="search"
          class="wide"
          aria-label="Search the scenes"
          placeholder={`Search ${presets.length} scenes`}
          enterkeyhint="go"
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            if (query) choose(shelves[0]?.scenes[0]?.name);
          }}
        />
        <button type="button" class="quiet" aria-label="Close" onClick={close}>
          <Icon of={x} />
        </button>
      </div>
      <div class="shelves" key={query}>
        {shelves.map(({ title, scenes }) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            <div>
              {scenes.map(({ name, title: label, caption }) => (
                <button
                  type="button"
                  key={name}
                  class="card"
                  title={caption}
                  data-control={`preset:${name}`}
                  aria-current={name === lab.scene.preset}
                  onClick={() => choose(name)}
                >
                  <img src={`lessons/images/${name}.webp`} alt="" width="480" height="300" loading="lazy" />
                  {label}
                </button>
              ))}
            </div>
          </section>
        ))}
        {shelves.length === 0 && <p role="status">No scene matches “{query}”.</p>}
      </div>
    </div>
  );
}

export function showPicker(lab: Lab): void {
  if (document.querySelector("#picker")) return;
  const dialog = Object.assign(document.createElement("dialog"), { id: "picker", ariaLabel: "Scenes" });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    render(null, dialog);
    dialog.remove();
    canvas.focus({ focusVisible: false } as FocusOptions);
  });
  render(<Picker lab={lab} close={() => dialog.close()} />, document.body.appendChild(dialog));
  dialog.showModal();
  // A phone's keyboard would cover the pictures.
  if (matchMedia("(pointer: coarse)").matches) dialog.querySelector("button")?.focus();
}
