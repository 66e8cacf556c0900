import { dequal } from "dequal";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Exhibit } from "../../../src/exhibits/exhibit.ts";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import { counted } from "../../../src/intake/wording.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import type { Expectation } from "../../../src/making/expectation.ts";
import type { ClaimEntry } from "../../../src/making/folder.ts";
import type { Settled } from "../../../src/making/settle.ts";
import { messageOf } from "../../player/failures.ts";
import { articleOf, originalOf, SITE } from "../exhibits.ts";
import { player, restart, started } from "../machine.ts";
import { reportProblem, tell } from "../notices.tsx";
import { usePageTitle } from "../page-title.ts";
import { Evidence } from "../pages/claim-evidence.tsx";
import { MachinePanel, showScreen } from "../panels/machine-panel.tsx";
import { ArticleView } from "./article-view.tsx";
import { ExhibitRecord } from "./exhibit-record.tsx";
import { atStudio, changeExhibit, originOf } from "./exhibit-work.ts";
import { ExpectationForm } from "./expectation-form.tsx";
import { stopHere, useRecording } from "./recording.ts";
import { notedPoint, notedSays, notePoint, noteSays } from "./unfinished.ts";
import "./making.css";

type Outcome = "replaying" | { problem: string } | Settled;

function goToPart(id: string, block: ScrollLogicalPosition = "start"): void {
  const part = document.getElementById(id);
  part?.focus({ preventScroll: true });
  part?.scrollIntoView({ block });
}

/** In one column the buttons are just above the screen, and must stay in reach. */
function goToMachine(): void {
  showScreen();
  const isOneColumn = !matchMedia("(min-width: 60rem)").matches;
  document.getElementById("playing")?.scrollIntoView({ block: isOneColumn ? "start" : "nearest" });
}

/** The same object until the program changes, so that adding a claim does not end the game. */
function useOriginal(exhibit: Exhibit): ReturnType<typeof originalOf> {
  const origin = useRef(originOf(exhibit));
  if (!dequal(origin.current, originOf(exhibit))) origin.current = originOf(exhibit);
  const article = needsArticle(exhibit) ? articleOf(exhibit) : undefined;
  return useMemo(() => originalOf(exhibit), [origin.current, article]);
}

function useShortcut(act: () => void): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    };
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, [act]);
}

function Heading({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { title, machine, program, errata } = exhibit;
  const repairs = errata.length > 0 ? `, with ${counted(errata.length, "change")} kept as errata` : "";
  return (
    <header>
      <p class="kicker">Making an exhibit · {machineNamed(machine).title}</p>
      <h1>{title}</h1>
      <p class="aside">
        Its program is {program ? `${program}, which goes in its folder` : "the article's listing"}
        {repairs}.
      </p>
    </header>
  );
}

function Verdict({ settled: { claim, run } }: { settled: Settled }): JSX.Element {
  return (
    <>
      <p>
        <span class={`badge ${claim.recorded}`}>{claim.recorded}</span> <span class="claim">{claim.says}</span>
      </p>
      <Evidence claim={claim} outcome={{ evidence: run.evidence, steps: run.steps }} />
      <div class="row">
        <button type="button" onClick={() => goToPart("choosing")}>
          Make another claim
        </button>
        <span class="aside">This one is kept.</span>
      </div>
    </>
  );
}

export function MakingPage({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { name } = exhibit;
  const [says, setSays] = useState(() => notedSays(name));
  const [point, setPoint] = useState(() => notedPoint(name));
  const [outcome, setOutcome] = useState<Outcome>();
  const isNewPoint = useRef(false);
  const statement = useRef<HTMLTextAreaElement>(null);
  const original = useOriginal(exhibit);
  usePageTitle(`Making ${exhibit.title}`);
  useRecording(original);
  useEffect(() => noteSays(name, says), [says]);
  useEffect(() => void (isNewPoint.current && goToPart("expecting")), [point]);
  useEffect(() => void (typeof outcome === "object" && goToPart("verdict", "nearest")), [outcome]);

  const play = (): void => {
    player.tell((engine) => engine.resume());
    goToMachine();
  };
  const playAgain = (): void => {
    restart();
    goToMachine();
  };
  const stop = async (): Promise<void> => {
    if (document.fullscreenElement) await document.exitFullscreen();
    const reached = await stopHere().catch((error) => void reportProblem(error));
    if (!reached) return;
    isNewPoint.current = true;
    notePoint(name, reached);
    setPoint(reached);
    setOutcome(undefined);
  };
  useShortcut(stop);
  const hasStatement = (): boolean => {
    statement.current?.setCustomValidity(says.trim() ? "" : "Choose a sentence, or type what the article says.");
    return statement.current?.reportValidity() ?? false;
  };
  const keep = async (entry: ClaimEntry): Promise<void> => {
    await changeExhibit(name, (studio, folder) => studio.withClaim(folder, entry));
    // Unless the next statement has been chosen meanwhile.
    if (notedSays(name).trim() === entry.says) noteSays(name, "");
    setSays((latest) => (latest.trim() === entry.says ? "" : latest));
  };
  const judge = async (expectation: Expectation): Promise<void> => {
    if (!point || !hasStatement()) return;
    setOutcome("replaying");
    try {
      const made = { ...point, says: says.trim(), expectation };
      const settled = await atStudio((studio) => studio.settle(exhibit, articleOf(exhibit), made, SITE.href));
      await keep(settled.entry);
      setOutcome(settled);
    } catch (error) {
      setOutcome({ problem: messageOf(error) });
    }
  };
  const keepUntested = (): void => {
    if (!hasStatement()) return;
    const entry: ClaimEntry = { says: says.trim(), verdict: "untested", found: "No run can show that." };
    keep(entry).then(() => tell("The statement is kept as untested."), reportProblem);
  };

  return (
    <div class="split making">
      <div>
        <Heading exhibit={exhibit} />
        <h2 id="choosing" class="ruled" tabIndex={-1}>
          1. Select a sentence
        </h2>
        <ArticleView exhibit={exhibit} onChoose={setSays} onDone={play} />
        <div class="making-form">
          <label>
            The article says
            <textarea ref={statement} rows={2} value={says} onInput={(event) => setSays(event.currentTarget.value)} />
          </label>
        </div>
        <button type="button" onClick={keepUntested}>
          No run can show it
        </button>
        <h2 class="ruled">2. Play to the point</h2>
        <p class="aside">
          {original ? "Your keys are being recorded. Ctrl+Enter stops too." : "The program is not at hand."}
        </p>
        <div id="playing" class="row">
          <button type="button" class="primary" disabled={!started.value} title="Ctrl+Enter" onClick={stop}>
            Stop here
          </button>
          <button type="button" disabled={!started.value} onClick={play}>
            Play on
          </button>
          <button type="button" disabled={!original} onClick={playAgain}>
            Start again
          </button>
        </div>
      </div>
      <MachinePanel name={name} label={original && "Recording"} />
      <div class="concluding">
        <h2 id="expecting" class="ruled" tabIndex={-1}>
          3. Say what should be so
        </h2>
        {point && says.trim() && <blockquote class="claim">{says}</blockquote>}
        {point ? (
          <ExpectationForm key={point} moment={point.moment} isBusy={outcome === "replaying"} onSubmit={judge} />
        ) : (
          <p class="aside">Once you stop, point at text on the screen, a variable or a colour.</p>
        )}
        {typeof outcome === "object" && (
          <section id="verdict" aria-label="Verdict" tabIndex={-1}>
            {"problem" in outcome ? (
              <p class="error" role="alert">
                {outcome.problem}
              </p>
            ) : (
              <Verdict settled={outcome} />
            )}
          </section>
        )}
        <ExhibitRecord exhibit={exhibit} />
      </div>
    </div>
  );
}
