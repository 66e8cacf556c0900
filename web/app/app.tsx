import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exhibits } from "./exhibits.ts";
import { askWhichMachine } from "./machine-choice.tsx";
import { Notices, reportProblem } from "./notices.tsx";
import { ExhibitPage } from "./pages/exhibit-page.tsx";
import { FrontPage } from "./pages/front-page.tsx";
import { LibraryPage } from "./pages/library-page.tsx";
import { AbsentListingPage, MissingPage, SharedPage } from "./pages/passing-pages.tsx";
import { QuestionDialog } from "./question.tsx";
import { arrivals, goTo, route } from "./route.ts";
import { addListing, listings } from "./store/library.ts";
import { toggleTheme } from "./theme.ts";

/** The editor is the larger half of the app, and the front page does without it. */
function LazyWorkbench({ id }: { id: string }): JSX.Element | null {
  const [Workbench, setWorkbench] = useState<ComponentType<{ id: string }>>();
  useEffect(() => {
    import("./pages/workbench-page.tsx").then(({ WorkbenchPage }) => setWorkbench(() => WorkbenchPage), reportProblem);
  }, []);
  return Workbench ? <Workbench id={id} /> : null;
}

function Page(): JSX.Element {
  const [kind, name = "", data = ""] = route.value;
  const exhibit = exhibits.value.find((candidate) => candidate.name === name);
  if (kind === "") return <FrontPage />;
  if (kind === "library") return <LibraryPage />;
  if (kind === "share") return <SharedPage version={name} data={data} />;
  if (kind === "exhibit" && exhibit) return <ExhibitPage exhibit={exhibit} />;
  if (kind === "listing" && listings.find(name)) return <LazyWorkbench id={name} />;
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
