import { proxy } from "comlink";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CatalogueEntry } from "../../../src/intake/source.ts";
import { PAGES_FORM, parsePages } from "../../../src/reader/choice.ts";
import type { Box, ReadingProgress } from "../../../src/reader/page.ts";
import { messageOf } from "../../player/failures.ts";
import { reportProblem } from "../notices.tsx";
import { usePageTitle } from "../page-title.ts";
import { inPageWords } from "../page-wording.ts";
import { keepListing } from "./keep-listing.ts";
import type { PagesInHand } from "./open-pages.ts";
import { type StartedReader, startReader } from "./reader.ts";
import { RegionPicker } from "./region-picker.tsx";
import "./proof.css";

type Outcome = { progress: ReadingProgress } | { found: CatalogueEntry[] } | { problem: string };

/** The last of the work leaves a core free. */
const NEARLY_READ = 0.9;

/** A failure is reported when they are needed. */
function fetchWhatFollows(): Promise<unknown> {
  return Promise.allSettled([import("../pages/workbench-page.tsx"), import("./listing-proof.tsx")]);
}

/** Shows the reading's progress, and then what was found, with the means to read a hard page again. */
export function ReadingPage({ inHand }: { inHand: PagesInHand }): JSX.Element {
  const { files } = inHand;
  const started = useRef<StartedReader>(undefined);
  const [outcome, setOutcome] = useState<Outcome>();
  const [pages, setPages] = useState("");
  const [regions, setRegions] = useState<ReadonlyMap<number, Box>>(new Map());
  const reader = (): StartedReader => {
    started.current ??= startReader(files);
    return started.current;
  };
  const stop = (): void => {
    started.current?.terminate();
    started.current = undefined;
  };
  const open = (number: number): Promise<void> => keepListing(reader(), files, number).catch(reportProblem);
  const read = async (): Promise<void> => {
    try {
      const choice = { pages: pages.trim() ? parsePages(pages) : undefined, regions };
      setOutcome(undefined);
      const found = await (await reader().reader).read(
        choice,
        proxy((progress) => setOutcome((now) => (now && !("progress" in now) ? now : { progress }))),
      );
      const programs = found.filter(({ isBasic }) => isBasic);
      const opens = inHand.opensAtOnce && programs.length === 1;
      // Coming back to this page must not open the listing again.
      inHand.opensAtOnce = false;
      if (opens) await open(programs[0].number);
      setOutcome({ found });
    } catch (error) {
      setOutcome({ problem: inPageWords(messageOf(error)).text });
    }
  };
  usePageTitle("Reading");
  useEffect(() => {
    void read();
    return stop;
  }, []);

  const isNearlyRead = outcome !== undefined && "progress" in outcome && outcome.progress.done > NEARLY_READ;
  useEffect(() => void (isNearlyRead && fetchWhatFollows()), [isNearlyRead]);

  const heading = <h1>{files.map(({ file }) => file).join(", ")}</h1>;
  if (!outcome || "progress" in outcome) {
    const { page = 1, pages: count, done = 0 } = outcome?.progress ?? {};
    const interrupt = (): void => {
      stop();
      setOutcome({ problem: "The reading was stopped. You can choose the pages to read." });
    };
    return (
      <div class="reading">
        {heading}
        <p role="status">{count ? `Reading page ${page} of ${count}…` : "Fetching the reader…"}</p>
        <div class="row">
          <progress class="grows" aria-label="Reading" value={done} />
          <button type="button" onClick={interrupt}>
            Stop
          </button>
        </div>
        <p class="aside">The pages are read in this browser, and go nowhere else.</p>
      </div>
    );
  }
  const readAgain = (event: Event): void => {
    event.preventDefault();
    if (pages.trim() && !parsePages(pages)) reportProblem(`Pages must be ${PAGES_FORM}.`);
    else void read();
  };
  return (
    <div class="reading">
      {heading}
      {"problem" in outcome ? (
        <p role="alert" class="error">
          {outcome.problem}
        </p>
      ) : (
        <div class="choices">
          {outcome.found.map(({ number, description }) => (
            <button key={number} type="button" onClick={() => open(number)}>
              Open the {description}
            </button>
          ))}
        </div>
      )}
      <h2 class="ruled">Read again</h2>
      <form class="row" onSubmit={readAgain}>
        <label>
          Pages{" "}
          <input value={pages} placeholder="all, or 3,5-7" onInput={(event) => setPages(event.currentTarget.value)} />
        </label>
        <button type="submit" class="primary">
          Read
        </button>
        <span class="aside">
          Drag around a listing to read only that part of its page. A click takes the whole page again.
        </span>
      </form>
      <RegionPicker reader={reader} regions={regions} change={setRegions} />
    </div>
  );
}
