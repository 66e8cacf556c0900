import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Basis, Claim, Exhibit } from "../../../src/exhibits/exhibit.ts";
import type { ReplayResult } from "../../player/protocol.ts";
import { originalOf } from "../exhibits.ts";
import { replay } from "../machine.ts";
import { showScreen } from "../panels/machine-panel.tsx";

const BASES: Readonly<Record<Basis, string>> = {
  original: "the original listing",
  firmware: "a probe program",
  reconstruction: "the reconstruction",
};

interface ClaimProps {
  exhibit: Exhibit;
  claim: Claim;
  onReplay(claim: Claim): void;
}

function ClaimEntry({ exhibit, claim, onReplay }: ClaimProps): JSX.Element {
  const [result, setResult] = useState<ReplayResult | "playing">();
  const article = originalOf(exhibit);
  const needsArticle = claim.test !== undefined && claim.basis === "original" && !article;
  const play = async (): Promise<void> => {
    setResult("playing");
    onReplay(claim);
    showScreen();
    setResult(await replay({ exhibit, claim, article }));
  };
  const outcome = typeof result === "object" ? result : undefined;
  const verdict = outcome?.verdict ?? claim.recorded;
  return (
    <li>
      <p class="kicker">
        <span class={`badge ${verdict}`}>{verdict}</span> {outcome ? "just now" : "on record"}
        {claim.test && `, on ${BASES[claim.basis]}`}
      </p>
      {claim.test && !needsArticle ? (
        <button type="button" class="claim" onClick={play}>
          {claim.says} <span>▶ Replay</span>
        </button>
      ) : (
        <p class="claim">{claim.says}</p>
      )}
      <p class="aside">
        {claim.found} {needsArticle && "Drop the article on this page to replay it."}
      </p>
      {result && (
        <p class="evidence" role="status">
          {outcome?.evidence ?? "Replaying…"}
        </p>
      )}
    </li>
  );
}

export function ExhibitClaims({ exhibit, onReplay }: Omit<ClaimProps, "claim">): JSX.Element {
  return (
    <section>
      <h2 class="ruled">What the article says</h2>
      <ul class="claims">
        {exhibit.claims.map((claim) => (
          <ClaimEntry key={claim.says} exhibit={exhibit} claim={claim} onReplay={onReplay} />
        ))}
      </ul>
    </section>
  );
}
