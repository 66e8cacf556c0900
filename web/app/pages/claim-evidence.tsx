import type { JSX } from "preact";
import type { Claim } from "../../../src/exhibits/exhibit.ts";
import type { Picture } from "../../../src/machines/machine.ts";
import { scriptsOf } from "../../../src/verify/claim-scripts.ts";
import type { ReplayResult } from "../../player/protocol.ts";
import { usePaintedCanvas } from "../use-painted-canvas.ts";

function Moment({ picture, caption }: { picture: Picture; caption: string }): JSX.Element {
  const canvas = usePaintedCanvas(picture);
  return (
    <figure>
      <canvas ref={canvas} role="img" aria-label={`The screen. ${caption}`} />
      <figcaption class="aside">{caption}</figcaption>
    </figure>
  );
}

interface EvidenceProps {
  claim: Claim;
  /** Without it, there is only the way in which the claim is tried. */
  outcome?: Omit<ReplayResult, "verdict" | "machine" | "asFound">;
}

/** What the machine did, in plain words and in pictures, with the script behind it. */
export function Evidence({ claim, outcome }: EvidenceProps): JSX.Element {
  const probe = claim.listing && (
    <figure>
      <figcaption class="aside">The probe program</figcaption>
      <pre>{claim.listing.text}</pre>
    </figure>
  );
  return (
    <div class={outcome ? "evidence settled" : "evidence"}>
      {outcome && (
        <>
          <p role="status">{outcome.evidence}</p>
          <div class="moments">
            {outcome.picture && <Moment picture={outcome.picture} caption="At that moment" />}
            {outcome.sequel && <Moment picture={outcome.sequel} caption="Afterwards" />}
          </div>
          {probe}
        </>
      )}
      <details>
        <summary class="aside">{probe && !outcome ? "The probe and the script" : "The script"}</summary>
        {!outcome && probe}
        {scriptsOf(claim).map(({ title, text }) => (
          <figure key={title}>
            <figcaption class="aside">{title}</figcaption>
            <pre>{text}</pre>
          </figure>
        ))}
        {outcome && <p class="aside">{outcome.steps}</p>}
      </details>
    </div>
  );
}
