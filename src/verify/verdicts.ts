import type { Erratum } from "../exhibits/erratum.ts";
import type { Claim, Exhibit, Verdict } from "../exhibits/exhibit.ts";
import type { Pace } from "../machines/definition.ts";
import type { Picture } from "../machines/machine.ts";
import { errorsIn, formatDiagnostic } from "../session/runnable.ts";
import { type FirmwareSource, Session } from "../session/session.ts";
import { type Article, machinesOf, playTrial, sourceForClaim, type TrialOutcome } from "./trial.ts";

export interface ClaimRun extends TrialOutcome {
  machine: string;
  firmware: string[];
  pace: Pace;
  errata: Erratum[];
  picture?: Picture;
}

export interface ClaimResult {
  claim: Claim;
  verdict: Verdict;
  evidence: string;
  /** The claim ran, and did not come out as the exhibit records. */
  differs: boolean;
  runs: ClaimRun[];
}

export interface ExhibitResult {
  exhibit: Exhibit;
  claims: ClaimResult[];
}

export interface VerifyContext {
  roms: FirmwareSource;
  /** For the claims that name none. */
  pace?: Pace;
  article?: Article;
  /** Ends the sentence that says an article is needed. */
  howToSupply: string;
  takePictures?: boolean;
}

/** A reconstruction was written from the claim, so it can show the claim but never settle it. */
export function verdictOf({ basis }: Claim, outcomes: readonly TrialOutcome[]): Verdict {
  if (outcomes.some(({ result }) => result === "not-reached")) return "untested";
  const passed = outcomes.every(({ result }) => result === "passed");
  if (basis === "reconstruction") return passed ? "illustrated" : "untested";
  return passed ? "confirmed" : "contradicted";
}

export function untested(claim: Claim, evidence: string): ClaimResult {
  return { claim, verdict: "untested", evidence, differs: false, runs: [] };
}

function finish(session: Session, claim: Claim): TrialOutcome {
  session.finishLoading();
  const trial = playTrial(session, claim);
  for (;;) {
    const next = trial.next();
    if (next.done) return next.value;
    session.advance();
  }
}

export async function verifyClaim(exhibit: Exhibit, claim: Claim, context: VerifyContext): Promise<ClaimResult> {
  if (!claim.test) return untested(claim, claim.found);
  const runs: ClaimRun[] = [];
  for (const machine of machinesOf(exhibit, claim)) {
    const source = await sourceForClaim(exhibit, claim, machine, context.article);
    if (!source) return untested(claim, `This needs the article's own listing: ${context.howToSupply}.`);
    const [error] = errorsIn(source.diagnostics);
    if (error) return { ...untested(claim, `The listing does not build: ${formatDiagnostic(error)}`), differs: true };
    const session = await Session.open(source, context.roms, { seed: claim.seed, pace: claim.pace ?? context.pace });
    const outcome = finish(session, claim);
    const picture = context.takePictures ? session.picture() : undefined;
    runs.push({ ...outcome, machine, firmware: session.firmware, pace: session.pace, errata: source.errata, picture });
  }
  const verdict = verdictOf(claim, runs);
  return {
    claim,
    verdict,
    evidence: runs
      .map(({ machine, firmware, pace, evidence }) => {
        const setting = pace === "period" ? [...firmware, "at the period pace"] : firmware;
        return `On ${machine} (${setting.join(", ")}): ${evidence}.`;
      })
      .join(" "),
    differs: verdict !== claim.recorded || runs.some(({ asFound }) => !asFound),
    runs,
  };
}
