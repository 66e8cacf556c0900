import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Exhibit } from "../../../src/exhibits/exhibit.ts";
import { missingProgram, needsArticle } from "../../../src/intake/exhibit/original.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { atDesk } from "../desk.ts";
import { articleOf, originalOf, reconstructionInput } from "../exhibits.ts";
import { FileButton } from "../file-button.tsx";
import { replayed, run } from "../machine.ts";
import { reportProblem } from "../notices.tsx";
import { openAsListing, openFiles } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { MachinePanel, showScreen } from "../panels/machine-panel.tsx";
import { ExhibitClaims } from "./exhibit-claims.tsx";
import { ExhibitErrata } from "./exhibit-errata.tsx";
import { OwnExhibitButtons } from "./own-exhibit-buttons.tsx";

type Version = "original" | "fixed" | "reconstruction";

const VERSIONS: Readonly<Record<Version, { label: string; explanation: string }>> = {
  original: { label: "Original", explanation: "This is the published program, with any errata below applied." },
  fixed: {
    label: "Original, bugs fixed",
    explanation: "This is the published program, with the author's bugs fixed too.",
  },
  reconstruction: {
    label: "Reconstruction",
    explanation: "This is a reconstruction, written from the article's prose. It is not the published program.",
  },
};

const NO_ARTICLE = "This program is printed in its article, which is not here. Add your copy, or drop it on this page.";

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
  const article = needsArticle(exhibit) ? articleOf(exhibit) : undefined;
  const original = useMemo(() => originalOf(exhibit, article), [exhibit, article]);
  const available: Record<Version, unknown> = {
    original,
    fixed: original && exhibit.errata.some(({ kind }) => kind === "author"),
    reconstruction: exhibit.reconstruction,
  };
  const versions = (Object.keys(VERSIONS) as Version[]).filter((name) => available[name]);
  const [choice, setChoice] = useState<{ version?: Version }>({});
  // An article can come and go while the page is open.
  const version = versions.find((name) => name === choice.version) ?? versions.at(0);
  const [printed, setPrinted] = useState<string[]>([]);
  const input = useMemo(
    () =>
      original && version !== "reconstruction"
        ? { ...original, fixBugs: version === "fixed" }
        : reconstructionInput(exhibit),
    [exhibit, original, choice],
  );
  usePageTitle(exhibit.title);
  useEffect(() => {
    if (input) void run(input);
    showScreen();
  }, [input]);
  useEffect(() => {
    if (original && exhibit.errata.length > 0)
      atDesk((desk) => desk.inspect(original)).then((it) => setPrinted(it.printed), reportProblem);
  }, [exhibit, original]);

  const shown = replayed.value ? undefined : version;
  const missing = missingProgram(exhibit);
  const lacksArticle = !input && needsArticle(exhibit) && !article;
  const listingName = `${exhibit.title}${version === "reconstruction" ? " (reconstruction)" : ""}`;
  return (
    <div class="split">
      <MachinePanel
        name={exhibit.name}
        absence={lacksArticle ? NO_ARTICLE : undefined}
        label={shown ? VERSIONS[shown].label : replayed.value && `Claim, on the ${replayed.value.basis}`}
      />
      <article>
        <Heading exhibit={exhibit} />
        <div class="row">
          {versions.map((name) => (
            <button key={name} type="button" aria-pressed={name === shown} onClick={() => setChoice({ version: name })}>
              {VERSIONS[name].label}
            </button>
          ))}
          {needsArticle(exhibit) && !article && (
            <FileButton onFiles={openFiles}>Add your copy of the article</FileButton>
          )}
          {input && (
            <button type="button" onClick={() => openAsListing(input, listingName).catch(reportProblem)}>
              Edit the listing
            </button>
          )}
          <OwnExhibitButtons name={exhibit.name} />
        </div>
        <p class="aside">
          {shown && VERSIONS[shown].explanation}
          {!exhibit.printsListing && " The article prints no listing."}
        </p>
        {missing && (
          <p class="warning">
            The original cannot run: the exhibit names the file {missing}, which is not in its folder.
          </p>
        )}
        {exhibit.howToPlay && (
          <section>
            <h2 class="ruled">How to play</h2>
            <p class="lines">{exhibit.howToPlay}</p>
          </section>
        )}
      </article>
      <div class="scholarship">
        {exhibit.errata.length > 0 && <ExhibitErrata errata={exhibit.errata} printed={printed} />}
        <ExhibitClaims exhibit={exhibit} />
      </div>
    </div>
  );
}
