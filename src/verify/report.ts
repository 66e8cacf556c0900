import { fromUint8Array } from "js-base64";
import type { Erratum } from "../exhibits/erratum.ts";
import type { Basis, Exhibit, ProgramChoice, Verdict } from "../exhibits/exhibit.ts";
import { type Content, html, type Markup } from "../html.ts";
import { choosesOriginal } from "../intake/exhibit/original.ts";
import type { Picture } from "../machines/machine.ts";
import { machineNamed } from "../machines/registry.ts";
import { pictureAsPng } from "../session/screenshot.ts";
import { VERSION } from "../version.ts";
import { scriptsOf } from "./claim-scripts.ts";
import { type ClaimResult, type ClaimRun, detailsOf, type ExhibitResult } from "./verdicts.ts";

const VERDICTS: readonly Verdict[] = ["confirmed", "contradicted", "illustrated", "untested"];

const BASES: Readonly<Record<Basis, string>> = {
  original: "the published program",
  firmware: "a small probe program on the firmware",
  reconstruction: "a reconstruction written from the prose, which cannot settle the claim",
};

const STYLE = html`
:root { color-scheme: light dark; --ink: light-dark(#221f1a, #ece7dc); --soft: light-dark(#5d574c, #b0a999);
  --rule: light-dark(#d8d0be, #3c3932); }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 62rem; font: 1rem/1.5 system-ui, sans-serif;
  color: var(--ink); background: light-dark(#faf7ef, #191816); }
h1, h2, h3 { font-family: Georgia, serif; line-height: 1.25; }
h2 { margin: 3.5rem 0 0; font-size: 1.8rem; }
h3 { margin: .4rem 0; }
a { color: inherit; }
table { border-collapse: collapse; }
th, td { padding: .3rem 1.2rem .3rem 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule); }
article { display: flex; flex-wrap: wrap; gap: 1rem 2rem; padding: 1.25rem 0; border-top: 1px solid var(--rule); }
article > div:first-child { flex: 1 1 22rem; min-width: 0; overflow-wrap: anywhere; }
article > div { max-width: 100%; }
figure { margin: 0 0 .5rem; width: 20rem; max-width: 100%; }
img { width: 100%; border-radius: .3rem; }
p, h2, td:last-child { overflow-wrap: anywhere; }
pre { margin-top: 0; white-space: pre-wrap; font-size: .85rem; }
h4 { margin: .8rem 0 .2rem; color: var(--soft); font-size: .875rem; }
figcaption, .aside, summary { color: var(--soft); font-size: .875rem; }
.verdict { padding: .15rem .6rem; border-radius: 1rem; font-size: .8rem; font-weight: 600; color: #fff; background: #5d574c; }
.confirmed { background: #1d6b3a; } .contradicted { background: #a8281c; } .illustrated { background: #22589e; }
@media (max-width: 40rem) {
  th, td { padding-right: .5rem; }
  main > table tr:first-child th { vertical-align: bottom; }
  main > table th span { writing-mode: vertical-rl; rotate: 180deg; }
}
`;

function figure(picture: Picture | undefined, caption: string): Content {
  return (
    picture &&
    html`<figure><img alt="The screen. ${caption}" src="data:image/png;base64,${fromUint8Array(pictureAsPng(picture))}">
<figcaption>${caption}</figcaption></figure>`
  );
}

function figures({ picture, sequel, machine }: ClaimRun): Content {
  const { title } = machineNamed(machine);
  return [figure(picture, `${title}, at that moment`), figure(sequel, `${title}, afterwards`)];
}

function method({ claim, runs }: ClaimResult): Markup {
  return html`<p class="aside">Tried on ${BASES[claim.basis]}.</p>
${claim.listing && html`<pre>${claim.listing.text}</pre>`}
<details><summary>The script</summary>
${scriptsOf(claim).map(({ title, text }) => html`<h4>${title}</h4><pre>${text}</pre>`)}
${runs.map((run) => html`<p class="aside">${detailsOf(run)} Errata applied: ${run.errata.length}.</p>`)}</details>`;
}

function claimSection(result: ClaimResult): Markup {
  const { claim, verdict, evidence, differs, runs } = result;
  const ran = runs.length > 0;
  return html`<article><div>
<span class="verdict ${verdict}">${verdict}</span>
${differs && html`<strong>This differs from the record: ${claim.recorded}.</strong>`}
<h3>${claim.says}</h3>
<p>${evidence}</p>
${ran && claim.found !== evidence && html`<p>On record: ${claim.found}</p>`}
${ran && method(result)}
</div><div>${runs.map(figures)}</div></article>`;
}

function errataTable(errata: readonly Erratum[]): Content {
  const rows = errata.map(
    ({ line, kind, reason }) => html`<tr><td>${line}</td><td>${kind}</td><td>${reason}</td></tr>`,
  );
  return (
    rows.length > 0 &&
    html`<details><summary>Errata used: ${rows.length}</summary>
<table><tr><th>Line</th><th>Kind</th><th>Reason</th></tr>${rows}</table></details>`
  );
}

function citationOf({ citation: { author, publication, date, url } }: Exhibit): string {
  return [author, publication, date, url].filter(Boolean).join(", ");
}

function describeChoice({ program = "the article", file, pages }: ProgramChoice): string {
  return [file && `program "${file}" of`, pages && `pages ${pages} of`, program].filter(Boolean).join(" ");
}

function originalOf(exhibit: Exhibit): Content {
  const overlays = (exhibit.overlays ?? []).map(describeChoice).join(", then ");
  const laidOver = overlays && `, with ${overlays} laid over it`;
  return (
    choosesOriginal(exhibit) &&
    html`<p class="aside">The published program is ${describeChoice(exhibit)}${laidOver}.</p>`
  );
}

function exhibitSection({ exhibit, claims }: ExhibitResult): Markup {
  const errata = new Set(claims.flatMap(({ runs }) => runs.flatMap((run) => run.errata)));
  return html`<section id="${exhibit.name}"><h2>${exhibit.title}</h2>
<p class="aside">${citationOf(exhibit)}</p><p>${exhibit.summary}</p>
${originalOf(exhibit)}${errataTable([...errata])}${claims.map(claimSection)}</section>`;
}

function summaryRow({ exhibit, claims }: ExhibitResult): Markup {
  const counts = VERDICTS.map(
    (verdict) => html`<td>${claims.filter((claim) => claim.verdict === verdict).length}</td>`,
  );
  return html`<tr><th><a href="#${exhibit.name}">${exhibit.title}</a></th>${counts}</tr>`;
}

/** One page that needs no other file. */
export function reportPage(results: readonly ExhibitResult[]): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>The articles against the machines</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>The articles against the machines</h1>
<p>Each heading is something that an article says, in the exhibit's words. Its verdict was computed by typein ${VERSION},
by running a script on the emulated machine.</p>
<table><tr><th>Exhibit</th>${VERDICTS.map((verdict) => html`<th><span>${verdict}</span></th>`)}</tr>${results.map(summaryRow)}</table>
${results.map(exhibitSection)}</main></body></html>
`.source;
}
