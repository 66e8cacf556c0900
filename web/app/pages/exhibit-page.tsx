import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Claim, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { atDesk } from "../desk.ts";
import { originalInput, originalOf, reconstructionInput } from "../exhibits.ts";
import { FileButton } from "../file-button.tsx";
import { run } from "../machine.ts";
import { reportProblem } from "../notices.tsx";
import { openAsListing, openFiles } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { MachinePanel, showScreen } from "../panels/machine-panel.tsx";
import { ExhibitClaims } from "./exhibit-claims.tsx";
import { ExhibitErrata } from "./exhibit-errata.tsx";

type Version = "original" | "fixed" | "reconstruction";

const VERSIONS: Readonly<Record<Version, { label: string; explanation: string }>> = {
  original: { label: "Original", explanation: "This is the article's own listing, with the errata below applied." },
  fixed: {
    label: "Original, bugs fixed",
    explanation: "This is the article's own listing, with the author's bugs fixed too.",
  },
  reconstruction: {
    label: "Reconstruction",
    explanation: "This is a reconstruction, written from the article's prose. It is not the published program.",
  },
};

function Heading({ exhibit: { title, machine, citation, summary } }: { exhibit: Exhibit }): JSX.Element {
  const source = [citation.author, citation.publication, citation.date].filter(Boolean).join(", ");
  return (
    <header>
      <p class="kicker">{machineNamed(machine).title}</p>
      <h1>{title}</h1>
      <p class="aside">{citation.url ? <a href={citation.url}>{source || citation.url}</a> : source}</p>
      <p class="standfirst">{summary}</p>
    </header>
  );
}

export function ExhibitPage({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const article = originalOf(exhibit);
  const available: Record<Version, unknown> = {
    original: article,
    fixed: article && exhibit.errata.some(({ kind }) => kind === "author"),
    reconstruction: exhibit.reconstruction,
  };
  const versions = (Object.keys(VERSIONS) as Version[]).filter((name) => available[name]);
  const [choice, setChoice] = useState<{ version?: Version }>({ version: versions[0] });
  const [replayed, setReplayed] = useState<Claim>();
  const [printed, setPrinted] = useState<string[]>([]);
  const input = useMemo(
    () =>
      article && choice.version !== "reconstruction"
        ? originalInput(exhibit, article, choice.version === "fixed")
        : reconstructionInput(exhibit),
    [exhibit, article, choice],
  );
  usePageTitle(exhibit.title);
  useEffect(() => {
    setReplayed(undefined);
    if (input) void run(input);
    showScreen();
  }, [input]);
  useEffect(() => {
    if (article)
      atDesk((desk) => desk.inspect(originalInput(exhibit, article))).then(
        (it) => setPrinted(it.printed),
        reportProblem,
      );
  }, [exhibit, article]);

  const shown = replayed ? undefined : choice.version;
  const listingName = `${exhibit.title}${choice.version === "reconstruction" ? " (reconstruction)" : ""}`;
  return (
    <div class="split">
      <MachinePanel
        name={exhibit.name}
        label={shown ? VERSIONS[shown].label : replayed && `Claim, on the ${replayed.basis}`}
      />
      <article>
        <Heading exhibit={exhibit} />
        <div class="row">
          {versions.map((version) => (
            <button key={version} type="button" aria-pressed={version === shown} onClick={() => setChoice({ version })}>
              {VERSIONS[version].label}
            </button>
          ))}
          {exhibit.printsListing && !article && (
            <FileButton onFiles={openFiles}>Add your copy of the article</FileButton>
          )}
          {input && (
            <button type="button" onClick={() => openAsListing(input, listingName).catch(reportProblem)}>
              Edit the listing
            </button>
          )}
        </div>
        <p class="aside">
          {shown && VERSIONS[shown].explanation}
          {!exhibit.printsListing && " The article prints no listing."}
        </p>
        {exhibit.howToPlay && (
          <section>
            <h2 class="ruled">How to play</h2>
            <p class="lines">{exhibit.howToPlay}</p>
          </section>
        )}
      </article>
      <div class="scholarship">
        {exhibit.errata.length > 0 && <ExhibitErrata errata={exhibit.errata} printed={printed} />}
        {exhibit.claims.length > 0 && <ExhibitClaims exhibit={exhibit} onReplay={setReplayed} />}
      </div>
    </div>
  );
}
