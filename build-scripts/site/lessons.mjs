// The lessons, from Markdown, and the gallery that leads to them and to every preset.
//
// In a lesson, ![Caption](#link) is a live simulation, and [text](#link "Caption") takes its place.
// Other images are drawings, which are put in the page itself so that they follow its colours.
import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import markedKatex from "marked-katex-extension";
import { h } from "preact";
import { render } from "preact-render-to-string";

const FOLDER = "web/lessons";
const SHELVES = JSON.parse(readFileSync("web/picker/shelves.json", "utf8"));

const escaped = (text) => render(h("i", null, text)).slice(3, -4);
const embedded = (link) => escaped(`../index.html${link}&ui=minimal${link.includes("dock=") ? "" : "&dock=none"}`);

function page(title, body) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="version" content="%version%">
<title>${escaped(title)} · Eddy</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../%lesson%">
<script type="module" src="../%reader%"></script>
</head>
<body>
<header>
<a class="brand" href="index.html"><img src="../icon.svg" alt="" width="24" height="24">Eddy</a>
<button id="present" type="button" aria-pressed="false">Present</button>
<a class="button primary" href="../index.html">Open the lab</a>
</header>
${body}
</body>
</html>
`;
}

function toHtml(markdown) {
  let simulations = 0;
  const renderer = {
    paragraph({ tokens: [only, ...rest] }) {
      if (only.type !== "image" || rest.length > 0) return false;
      if (!only.href.startsWith("#"))
        return `<figure class="drawing">${readFileSync(`${FOLDER}/${only.href}`, "utf8")}<figcaption>${escaped(only.text)}</figcaption></figure>`;
      const frame = `<iframe name="live-${++simulations}" title="${escaped(only.text)}" src="${embedded(only.href)}" loading="lazy"></iframe>`;
      return `<figure class="live${/dock=/.test(only.href) ? " docked" : ""}">${frame}<figcaption>${escaped(only.text)}</figcaption></figure>`;
    },
    link({ href, tokens, title }) {
      if (href.startsWith("#") && !title)
        throw new Error(`The link ${href} needs a caption, as in [text](#link "Caption").`);
      return (
        href.startsWith("#") &&
        `<a href="${embedded(href)}" target="live-${simulations}"${/dock=/.test(href) ? " data-docked" : ""} data-caption="${escaped(title)}">${this.parser.parseInline(tokens)}</a>`
      );
    },
  };
  return new Marked(markedKatex({ throwOnError: true, nonStandard: true }), { renderer })
    .parse(markdown)
    .replaceAll('class="katex-display"', '$& tabindex="0"');
}

function readLessons() {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(".md"))
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
    .map((file) => {
      const markdown = readFileSync(`${FOLDER}/${file}`, "utf8");
      const [, title, caption] = /^# (.*?)\n\n(.*?)\n\n/s.exec(markdown);
      return {
        title,
        caption,
        markdown,
        href: file.replace(/^\d+-|md$/g, "").concat("html"),
        picture: /<!-- picture: (\S+) -->/.exec(markdown)[1],
      };
    });
}

const card = ({ href, picture, title, caption }) =>
  `<li><a href="${escaped(href)}"><img src="images/${picture}.webp" alt="" width="480" height="300" loading="lazy"><strong>${escaped(title)}</strong><span>${escaped(caption)}</span></a></li>`;
const shelf = (title, cards) => `<h2>${title}</h2>\n<ul class="cards">${cards.map(card).join("\n")}</ul>`;

function gallery(lessons, presets) {
  const unshelved = presets.find(({ name }) => !SHELVES.some(({ scenes }) => scenes.includes(name)));
  if (unshelved) throw new Error(`The preset ${unshelved.name} needs a place in web/picker/shelves.json.`);
  const cardOf = (name) => {
    const { title, caption } = JSON.parse(readFileSync(`web/scenes/${name}.json`, "utf8"));
    return {
      href: `../index.html#v=1&scene=${name}`,
      picture: name,
      title,
      caption: caption.replace(/(?<=\.) .*/, ""),
    };
  };
  const numbered = lessons.map((lesson, k) => ({ ...lesson, title: `${k + 1}. ${lesson.title}` }));
  const shelves = SHELVES.map(({ title, scenes }) => shelf(title, scenes.map(cardOf)));
  return `<main class="gallery"><h1>A fluid lab in a link</h1><p>Watch a flow, stir it, look inside its solver, and measure it.</p>${[shelf("Lessons", numbered), ...shelves].join("\n")}</main>`;
}

/** By their paths in the site. */
export async function lessonPages({ presets }) {
  const lessons = readLessons();
  const pages = lessons.map(({ href, title, markdown }, k) => {
    const next = lessons[k + 1] ?? { href: "index.html", title: "The gallery" };
    return [
      `lessons/${href}`,
      page(
        title,
        `<main class="lesson">${toHtml(markdown)}<p><a class="button" href="${next.href}">Next: ${escaped(next.title)}</a></p></main>`,
      ),
    ];
  });
  return Object.fromEntries([
    ...pages,
    ["lessons/index.html", page("Lessons and scenes", gallery(lessons, await presets()))],
  ]);
}
