import { type Content, html, type Markup } from "../html.ts";
import { pagesNamed } from "../intake/picture/wording.ts";
import { counted } from "../intake/wording.ts";
import { MACHINES } from "../machines/registry.ts";
import type { IndexFile } from "./indexes.ts";
import { type Item, type ItemFile, itemPath, type Outcome, type ProgramRecord, type Result } from "./item.ts";

const STYLE = `:root { color-scheme: light dark; --soft: light-dark(#5d574c, #b0a999); --rule: light-dark(#d8d0be, #3c3932); }
body { margin: 0; font: 1rem/1.45 system-ui, sans-serif; color: light-dark(#221f1a, #ece7dc);
  background: light-dark(#faf7ef, #191816); }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1.5rem;
  padding: .75rem 1.25rem; background: inherit; border-bottom: 1px solid var(--rule); }
h1 { margin: 0; font: 700 1.4rem Georgia, serif; }
h2 { margin: .6rem 0 .1rem; font-size: 1.05rem; }
input { flex: 1 1 14rem; max-width: 32rem; padding: .5rem .75rem; font: inherit; border: 1px solid var(--soft); border-radius: .4rem; }
::placeholder { color: var(--soft); }
a { color: inherit; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)); gap: 2rem 1.5rem; padding: 1.25rem; }
article { min-width: 0; overflow-wrap: anywhere; content-visibility: auto; contain-intrinsic-size: auto 22rem; }
article p, footer, output { margin: .2rem 0; color: var(--soft); font-size: .85rem; }
article p a { display: inline-block; padding: .2rem .3rem .2rem 0; }
summary { padding: .2rem 0; font-size: .85rem; cursor: pointer; }
pre { max-height: 24rem; margin: .2rem; padding: .5rem; overflow-y: auto; font-size: .8rem; white-space: pre-wrap;
  border: 1px solid var(--rule); border-radius: .4rem; }
footer { padding: 1.25rem; }
.blank { display: grid; place-items: center; aspect-ratio: 4 / 3; color: var(--soft); border: 1px dashed var(--rule); border-radius: .4rem; }
`;

const SCRIPT = `const search = document.querySelector("input");
const plain = (text) => text.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase();
const cards = [...document.querySelectorAll("article")].map((card) => [card, plain(card.textContent + " " + card.dataset.words)]);
function filter() {
  const words = plain(search.value).split(/\\s+/);
  for (const [card, text] of cards) card.hidden = !words.every((word) => text.includes(word));
  document.querySelector("output").value = cards.filter(([card]) => !card.hidden).length + " of " + cards.length;
}
search.addEventListener("input", filter);
filter();

// Where the folder is not served, nothing can be fetched, and the link to the listing stays.
document.addEventListener("toggle", async ({ target }) => {
  const link = target.querySelector("pre a");
  const response = link && location.protocol !== "file:" && (await fetch(link.href));
  if (response?.ok) link.replaceWith(await response.text());
}, true);
`;

const OUTCOMES: Readonly<Record<Outcome, string>> = {
  running: "running",
  input: "waiting for input",
  stopped: "stopped",
  error: "error",
  syntax: "syntax error",
  "not-basic": "not BASIC",
  unreadable: "unreadable",
};

/** What else people call each family. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  spectrum: "Sinclair Speccy",
  zx81: "Timex TS1000",
  cpc: "Schneider Locomotive",
  atari: "8-bit",
};
const PLAIN_TEXT = /\.(txt|bas|lst|asc|md)$/i;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M4 1h8v14H4z" fill="#d8402a"/></svg>\n`;

/** Kept out of the page, so that it works under a strict content security policy. */
export const GALLERY_ASSETS: Readonly<Record<string, string>> = {
  "gallery.css": STYLE,
  "gallery.js": SCRIPT,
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

/** A tape's files may have no name, or all the same one. */
function headingOf({ title, origin, programs }: Item, program?: ProgramRecord): string {
  const whole = title.trim() || origin;
  if (!program || programs.length === 1) return whole;
  const name = program.name.trim();
  if (name === "") return `${whole}: file ${program.number}`;
  const isShared = programs.some((other) => other !== program && other.name.trim() === name);
  return isShared ? `${whole}: ${name} (file ${program.number})` : `${whole}: ${name}`;
}

function screen(item: Item, result: Result, program?: ProgramRecord): Content {
  if (!program?.plays || !program.screenshot) return html`<div class="blank">${OUTCOMES[result.outcome]}</div>`;
  const { id, settings } = item;
  const { plays, screenshot, machine } = program;
  const optional = { file: plays.file, video: settings.video, ram: settings.ramKb };
  const attributes = Object.entries(optional).map(([name, value]) => value !== undefined && html` ${name}="${value}"`);
  return html`<type-in src="${itemPath(id, plays.path)}" machine="${machine}" label="${headingOf(item, program)}"
poster="${itemPath(id, screenshot)}"${attributes}></type-in>`;
}

/** A listing that does not build has only its source to show. */
function listing({ id }: Item, files: readonly ItemFile[]): Content {
  const file = files.findLast(({ role }) => role === "listing") ?? files.find(({ path }) => PLAIN_TEXT.test(path));
  return (
    file &&
    html`<details><summary>Read the listing</summary>
<pre tabindex="0"><a href="${itemPath(id, file.path)}">Open it as text</a></pre></details>`
  );
}

function card(item: Item, program?: ProgramRecord): Markup {
  const result = program ?? item;
  const { machine, outcome, line, message } = result;
  const model = MACHINES.find(({ name }) => name === machine);
  const files = item.files.filter(({ path, role }) => role === "source" || program?.files.includes(path));
  const ending = line === null ? OUTCOMES[outcome] : `${OUTCOMES[outcome]} at line ${line}`;
  const facts = [model?.title ?? machine, ending, message].filter(Boolean);
  if (program?.pages) facts.push(pagesNamed(program.pages), counted(program.doubts?.length ?? 0, "doubt"));
  const words = [machine, model && OTHER_NAMES[model.family], outcome, program?.name, item.creator, item.date];
  return html`<article data-words="${words.filter(Boolean).join(" ")}">${screen(item, result, program)}
<h2>${headingOf(item, program)}</h2>
<p>${item.origin}</p>
<p>${facts.join(" · ")}</p>
<p>${files.map((file) => link(item, file))}<a href="${itemPath(item.id, "item.json")}">record</a></p>
${program && listing(item, files)}</article>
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
<input type="search" aria-label="Search" placeholder="Name, machine or outcome"><output></output></header>
<main>
`,
  rows: (item) =>
    html`${item.programs.length ? item.programs.map((program) => card(item, program)) : card(item)}`.source,
  tail: `</main><footer>Rebuilt images were made by typein and are not original dumps. Programs play when this folder is
served over HTTP. <a href="roms/TERMS.txt">Firmware terms</a></footer></body></html>
`,
};
