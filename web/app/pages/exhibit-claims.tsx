import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Basis, Claim, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { missingProgram } from "../../../src/intake/exhibit/original.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { CATALOGUE } from "../../../src/node/exhibits/catalogue.generated.ts";
import { CATALOGUE_WITHOUT_CLAIMS } from "../../../src/node/exhibits/unclaimed.generated.ts";
import type { ReplayResult } from "../../player/protocol.ts";
import { articleOf, originalOf } from "../exhibits.ts";
import { failure, replay } from "../machine.ts";
import { tell } from "../notices.tsx";
import { showScreen } from "../panels/machine-panel.tsx";
import { Evidence } from "./claim-evidence.tsx";

const BASES: Readonly<Record<Basis, string>> = {
  original: "the original listing",
  firmware: "a probe program",
  reconstruction: "the reconstruction",
};

const PROGRESS = {
  playing: "Replaying… Any key hands the machine over to you.",
  interrupted: "The replay was interrupted, so it gives no verdict.",
  failed: "The replay could not be run, so it gives no verdict.",
};

/** On a phone, watching the screen has taken the claim out of view. */
function pointTo(entry: HTMLElement, { verdict }: ReplayResult): void {
  if (entry.getBoundingClientRect().top < innerHeight) return;
  tell(`Verdict: ${verdict}.`, { label: "Show the evidence", act: () => entry.scrollIntoView() });
}

function ClaimEntry({ exhibit, claim }: { exhibit: Exhibit; claim: Claim }): JSX.Element {
  const [result, setResult] = useState<ReplayResult | keyof typeof PROGRESS>();
  const entry = useRef<HTMLLIElement>(null);
  const replays = useRef(0);
  const lacksOriginal = claim.test !== undefined && claim.basis === "original" && !originalOf(exhibit);
  const play = async (machine?: string): Promise<void> => {
    const mine = ++replays.current;
    setResult("playing");
    showScreen();
    const ending = await replay({ exhibit, claim, article: articleOf(exhibit), machine });
    if (mine !== replays.current) return;
    setResult(ending ?? (failure.value ? "failed" : "interrupted"));
    if (ending && entry.current) pointTo(entry.current, ending);
  };
  const outcome = typeof result === "object" ? result : undefined;
  const verdict = outcome?.verdict ?? claim.recorded;
  const otherMachines = outcome ? (claim.machines ?? []).filter((name) => name !== outcome.machine) : [];
  return (
    <li ref={entry}>
      <p class="kicker">
        <span class={`badge ${verdict}`}>{verdict}</span> {outcome ? "just now" : "on record"}
        {claim.test && `, on ${BASES[claim.basis]}`}
        {outcome && otherMachines.length > 0 && `, on the ${machineNamed(outcome.machine).title}`}
        {claim.pace === "period" && machineNamed(exhibit.machine).hasPaces && ", at the period pace"}
        {verdict !== claim.recorded && `; the record has ${claim.recorded}`}
      </p>
      {claim.test && !lacksOriginal ? (
        <button type="button" class="claim" onClick={() => play()}>
          {claim.says} <span>▶ Replay</span>
        </button>
      ) : (
        <p class="claim">{claim.says}</p>
      )}
      <p class="aside" hidden={outcome?.evidence === claim.found}>
        {(verdict !== claim.recorded || outcome?.asFound === false) && "On record: "}
        {claim.found} {lacksOriginal && !missingProgram(exhibit) && "Drop the article on this page to replay it."}
      </p>
      {typeof result === "string" && (
        <p class="evidence settled" role="status">
          {PROGRESS[result]}
        </p>
      )}
      {claim.test && <Evidence claim={claim} outcome={outcome} />}
      {otherMachines.map((name) => (
        <button key={name} type="button" onClick={() => play(name)}>
          Try it on the {machineNamed(name).title}
        </button>
      ))}
    </li>
  );
}

export function ExhibitClaims({ exhibit }: { exhibit: Exhibit }): JSX.Element | null {
  // The front page has the packaged exhibits without their claims.
  const { claims } = CATALOGUE[CATALOGUE_WITHOUT_CLAIMS.indexOf(exhibit)] ?? exhibit;
  if (claims.length === 0) return null;
  return (
    <section>
      <h2 class="ruled">What the article says</h2>
      <ul class="claims">
        {claims.map((claim) => (
          <ClaimEntry key={JSON.stringify(claim)} exhibit={exhibit} claim={claim} />
        ))}
      </ul>
    </section>
  );
}
