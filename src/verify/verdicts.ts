import type { Erratum } from "../exhibits/erratum.ts";
import type { Claim, Exhibit, Verdict } from "../exhibits/exhibit.ts";
import type { Pace } from "../machines/definition.ts";
import { machineNamed } from "../machines/registry.ts";
import type { ReadingOptions } from "../reader/page.ts";
import { errorsIn, formatDiagnostic } from "../session/runnable.ts";
import { type FirmwareSource, Session } from "../session/session.ts";
import { type Article, machinesOf, playTrial, sourceForClaim, type TrialOutcome } from "./trial.ts";

export interface ClaimRun extends TrialOutcome {
  machine: string;
  firmware: string[];
  pace: Pace;
  errata: Erratum[];
}

export interface ClaimResult {
  claim: Claim;
  verdict: Verdict;
  /** In plain words: what the machine did, or why the claim was not tried. */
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
  /** For an original that is in a picture or a PDF. */
  reader?: ReadingOptions;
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

function finish(session: Session, claim: Claim, takePictures?: boolean): TrialOutcome {
  session.finishLoading();
  const trial = playTrial(session, claim, takePictures);
  for (;;) {
    const next = trial.next();
    if (next.done) return next.value;
    session.advance();
  }
}

/** Machines are named only where they disagree. */
function evidenceOf(runs: readonly ClaimRun[]): string {
  if (runs.every(({ evidence }) => evidence === runs[0].evidence)) return runs[0].evidence;
  return runs.map(({ machine, evidence }) => `${machineNamed(machine).title}: ${evidence}`).join(" ");
}

/** What lies behind the evidence: the machine, its firmware and pace, and the step that settled the claim. */
export function detailsOf({ machine, firmware, pace, steps }: ClaimRun): string {
  const setting = pace === "period" ? [...firmware, "at the period pace"] : firmware;
  return `On ${machine} (${setting.join(", ")}): ${steps}`;
}

export async function verifyClaim(exhibit: Exhibit, claim: Claim, context: VerifyContext): Promise<ClaimResult> {
  if (!claim.test) return untested(claim, claim.found);
  const runs: ClaimRun[] = [];
  for (const machine of machinesOf(exhibit, claim)) {
    const source = await sourceForClaim(exhibit, claim, machine, context);
    if (!source) return untested(claim, `This needs the article's own listing: ${context.howToSupply}.`);
    const [error] = errorsIn(source.diagnostics);
    if (error) return { ...untested(claim, `The listing does not build: ${formatDiagnostic(error)}`), differs: true };
    const session = await Session.open(source, context.roms, { seed: claim.seed, pace: claim.pace ?? context.pace });
    const outcome = finish(session, claim, context.takePictures);
    runs.push({ ...outcome, machine, firmware: session.firmware, pace: session.pace, errata: source.errata });
  }
  const verdict = verdictOf(claim, runs);
  return {
    claim,
    verdict,
    evidence: evidenceOf(runs),
    differs: verdict !== claim.recorded || runs.some(({ asFound }) => !asFound),
    runs,
  };
}
