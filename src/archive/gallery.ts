import { type Content, html, type Markup } from "../html.ts";
import { pagesNamed } from "../intake/picture/wording.ts";
import { counted } from "../intake/wording.ts";
import type { IndexFile } from "./indexes.ts";
import { type Item, type ItemFile, itemPath, type ProgramRecord, type Result } from "./item.ts";

const STYLE = `:root { color-scheme: light dark; --soft: light-dark(#5d574c, #b0a999); --rule: light-dark(#d8d0be, #3c3932); }
body { margin: 0; font: 1rem/1.45 system-ui, sans-serif; color: light-dark(#221f1a, #ece7dc);
  background: light-dark(#faf7ef, #191816); }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1.5rem;
  padding: .75rem 1.25rem; background: inherit; border-bottom: 1px solid var(--rule); }
h1 { margin: 0; font: 700 1.4rem Georgia, serif; }
h2 { margin: .6rem 0 .1rem; font-size: 1.05rem; }
input { flex: 1 1 14rem; max-width: 32rem; padding: .5rem .75rem; font: inherit; border: 1px solid var(--soft); border-radius: .4rem; }
a { color: inherit; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)); gap: 2rem 1.5rem; padding: 1.25rem; }
article { min-width: 0; overflow-wrap: anywhere; content-visibility: auto; contain-intrinsic-size: auto 22rem; }
article p, footer, output { margin: .2rem 0; color: var(--soft); font-size: .85rem; }
article p a { display: inline-block; padding: .2rem .3rem .2rem 0; }
footer { padding: 1.25rem; }
.blank { display: grid; place-items: center; aspect-ratio: 4 / 3; color: var(--soft); border: 1px dashed var(--rule); border-radius: .4rem; }
`;

const SEARCH_SCRIPT = `const search = document.querySelector("input");
const cards = [...document.querySelectorAll("article")].map((card) => [card, card.textContent.toLowerCase()]);
function filter() {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const [card, text] of cards) card.hidden = !words.every((word) => text.includes(word));
  document.querySelector("output").value = cards.filter(([card]) => !card.hidden).length + " of " + cards.length;
}
search.addEventListener("input", filter);
filter();
`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M4 1h8v14H4z" fill="#d8402a"/></svg>\n`;

/** Kept out of the page, so that it works under a strict content security policy. */
export const GALLERY_ASSETS: Readonly<Record<string, string>> = {
  "gallery.css": STYLE,
  "gallery.js": SEARCH_SCRIPT,
  "gallery.svg": ICON,
};

function link({ id }: Item, { path, role }: ItemFile): Markup {
  const label = path.endsWith(".read.txt")
    ? "as read"
    : role === "image"
      ? `rebuilt ${path.slice(path.lastIndexOf(".") + 1)}`
      : role;
  return html`<a href="${itemPath(id, path)}" download>${label}</a> `;
}

function screen({ id, title, settings }: Item, result: Result, program?: ProgramRecord): Content {
  if (!program?.plays || !program.screenshot) return html`<div class="blank">${result.outcome}</div>`;
  const { plays, screenshot, machine } = program;
  const optional = { file: plays.file, video: settings.video, ram: settings.ramKb };
  const attributes = Object.entries(optional).map(([name, value]) => value !== undefined && html` ${name}="${value}"`);
  return html`<type-in src="${itemPath(id, plays.path)}" machine="${machine}" label="${title}"
poster="${itemPath(id, screenshot)}"${attributes}></type-in>`;
}

function card(item: Item, program?: ProgramRecord): Markup {
  const result = program ?? item;
  const { machine, outcome, line, message } = result;
  const files = item.files.filter(({ path, role }) => role === "source" || program?.files.includes(path));
  const facts = [machine, line === null ? outcome : `${outcome} at line ${line}`, message].filter(Boolean);
  if (program?.pages) facts.push(pagesNamed(program.pages), counted(program.doubts?.length ?? 0, "doubt"));
  return html`<article>${screen(item, result, program)}
<h2>${item.title}${item.programs.length > 1 && `: ${program?.name}`}</h2>
<p>${item.origin}</p>
<p>${facts.join(" · ")}</p>
<p>${files.map((file) => link(item, file))}<a href="${itemPath(item.id, "item.json")}">record</a></p></article>
`;
}

export const GALLERY: IndexFile = {
  name: "index.html",
  mark: /<title>Type-in archive<\/title><link rel="icon" href="gallery.svg">/,
  head: `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Type-in archive</title><link rel="icon" href="gallery.svg"><link rel="stylesheet" href="gallery.css">
<script src="type-in.js" defer></script><script src="gallery.js" defer></script></head>
<body><header><h1>Type-in archive</h1>
<input type="search" aria-label="Search" placeholder="Search by name, machine or outcome"><output></output></header>
<main>
`,
  rows: (item) =>
    html`${item.programs.length ? item.programs.map((program) => card(item, program)) : card(item)}`.source,
  tail: `</main><footer>Rebuilt images were made by typein and are not original dumps. Programs play when this folder is
served over HTTP. <a href="roms/TERMS.txt">Firmware terms</a></footer></body></html>
`,
};
