import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Exhibit } from "../../../src/exhibits/exhibit.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { articleOf, exhibits, originalOf } from "../exhibits.ts";
import { FileButton } from "../file-button.tsx";
import { openFiles, openText } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { addressOf } from "../route.ts";
import { usePaintedCanvas } from "../use-painted-canvas.ts";
import { drawPosters, posterOf } from "./posters.ts";

function ExhibitCard({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { name, title, machine, summary, reconstruction } = exhibit;
  const poster = posterOf(exhibit);
  const kind = originalOf(exhibit) ? "original" : reconstruction !== undefined && "reconstruction";
  const canvas = usePaintedCanvas(typeof poster === "object" ? poster : undefined);
  return (
    <li>
      <a class="card" href={addressOf("exhibit", name)}>
        <div class="poster">{typeof poster === "object" ? <canvas ref={canvas} /> : <span>{poster}</span>}</div>
        <p class="kicker">
          {machineNamed(machine).title}
          {kind && <span class="kind"> {kind}</span>}
        </p>
        <h3>{title}</h3>
        <p>{summary}</p>
      </a>
    </li>
  );
}

/** Outside the box, so that it outlasts a visit to another page. */
const pasted = signal("");

function PasteBox(): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    void openText(pasted.value);
  };
  return (
    <form class="printout" onSubmit={submit}>
      <textarea
        aria-label="Paste a listing or an article"
        placeholder={
          '10 REM Paste a listing or a whole article here,\n20 REM or drop a scanned page, a tape or a disk.\n30 PRINT "It runs at once."'
        }
        spellcheck={false}
        autocapitalize="off"
        required
        value={pasted.value}
        onInput={(event) => {
          pasted.value = event.currentTarget.value;
        }}
      />
      <div class="row">
        <button type="submit" class="primary">
          Run
        </button>
        <FileButton onFiles={openFiles}>Open a file</FileButton>
        <span class="aside">Nothing leaves this browser.</span>
      </div>
    </form>
  );
}

export function FrontPage(): JSX.Element {
  usePageTitle("Magazine BASIC, running again");
  useEffect(drawPosters, [exhibits.value, ...exhibits.value.map(articleOf)]);
  return (
    <div class="front">
      <section class="hero">
        <div>
          <h1>
            Magazine BASIC, <em>running again.</em>
          </h1>
          <p>
            Bring a listing for the ZX Spectrum, ZX81, Atari 800 or Amstrad CPC, scanning errors and all. It runs
            unmodified on the machine's firmware, hardware tricks included.
          </p>
        </div>
        <PasteBox />
      </section>
      <h2 class="ruled">The exhibits</h2>
      <ul class="cards">
        {exhibits.value.map((exhibit) => (
          <ExhibitCard key={exhibit.name} exhibit={exhibit} />
        ))}
      </ul>
      <p class="aside">
        The articles belong to their authors and are not here. A reconstruction is a program written from its article's
        prose. Drop your copy of an article on this page to run the original.
      </p>
    </div>
  );
}
