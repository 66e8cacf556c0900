import type { JSX } from "preact";
import { exhibits, ownExhibits } from "./exhibits.ts";
import { lazy } from "./lazy.tsx";
import { askWhichMachine } from "./machine-choice.tsx";
import { Notices } from "./notices.tsx";
import { FrontPage } from "./pages/front-page.tsx";
import { LibraryPage } from "./pages/library-page.tsx";
import { AbsentListingPage, MissingPage, SharedPage } from "./pages/passing-pages.tsx";
import { pagesInHand } from "./proof/open-pages.ts";
import { QuestionDialog } from "./question.tsx";
import { arrivals, goTo, route } from "./route.ts";
import { addListing, listings } from "./store/library.ts";
import { toggleTheme } from "./theme.ts";

const ExhibitPage = lazy(async () => (await import("./pages/exhibit-page.tsx")).ExhibitPage);
const WorkbenchPage = lazy(async () => (await import("./pages/workbench-page.tsx")).WorkbenchPage);
const ComparePage = lazy(async () => (await import("./compare/compare-page.tsx")).ComparePage);
const ReadingPage = lazy(async () => (await import("./proof/reading-page.tsx")).ReadingPage);
const MakingPage = lazy(async () => (await import("./making/making-page.tsx")).MakingPage);

function Page(): JSX.Element {
  const [kind, name = "", data = ""] = route.value;
  const exhibit = exhibits.value.find((candidate) => candidate.name === name);
  if (kind === "") return <FrontPage />;
  if (kind === "library") return <LibraryPage />;
  if (kind === "read" && pagesInHand.value) return <ReadingPage inHand={pagesInHand.value} />;
  if (kind === "compare") return <ComparePage a={name} b={data} />;
  if (kind === "share") return <SharedPage version={name} data={data} />;
  if (kind === "exhibit" && exhibit) return <ExhibitPage exhibit={exhibit} />;
  if (kind === "make" && exhibit && ownExhibits.value.includes(exhibit)) return <MakingPage exhibit={exhibit} />;
  if (kind === "listing" && listings.find(name)) return <WorkbenchPage id={name} />;
  if (kind === "listing") return <AbsentListingPage id={name} />;
  return <MissingPage reason="Nothing in this browser is at that address." />;
}

async function newListing(): Promise<void> {
  const machine = await askWhichMachine("Each machine has its own BASIC.");
  if (machine) goTo("listing", addListing({ name: "Untitled", machine, text: '10 PRINT "HELLO"\n' }));
}

export function App(): JSX.Element {
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          typein
        </a>
        <nav aria-label="Site">
          <a href="#/">Exhibits</a>
          <a href="#/library">Library</a>
          <a href="#/compare" class="if-room">
            Compare
          </a>
          <button type="button" class="quiet" onClick={newListing}>
            New listing
          </button>
          <button
            type="button"
            class="quiet"
            aria-label="Switch between the light and dark themes"
            onClick={toggleTheme}
          >
            ◐
          </button>
        </nav>
      </header>
      <main>
        <Page key={`${route.value.join("/")} ${arrivals.value}`} />
      </main>
      <Notices />
      <QuestionDialog />
    </>
  );
}
