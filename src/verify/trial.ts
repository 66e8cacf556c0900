import { TypeinError } from "../errors.ts";
import type { Claim, Exhibit, ScriptText } from "../exhibits/exhibit.ts";
import { openSource } from "../intake/open-source.ts";
import type { Source } from "../intake/source.ts";
import { SECONDS_WITH_STEPS } from "../session/headless.ts";
import { describeStatus } from "../session/script/conditions.ts";
import { parseScript } from "../session/script/parse-script.ts";
import { ScriptRunner, StepFailure } from "../session/script/script-runner.ts";
import type { Definition, Step } from "../session/script/steps.ts";
import type { Session } from "../session/session.ts";

export interface Article {
  file: string;
  bytes: Uint8Array;
}

/** What one run of a claim's scripts came to. */
export interface TrialOutcome {
  result: "passed" | "failed" | "not-reached";
  /** After a failed test: whether the machine did what the exhibit says it does instead. */
  asFound: boolean;
  evidence: string;
}

export function machinesOf(exhibit: Exhibit, claim: Claim): string[] {
  return claim.machines ?? [exhibit.machine];
}

/** The program that a claim is tried on, or `undefined` if that is an article which is not at hand. */
export async function sourceForClaim(
  exhibit: Exhibit,
  claim: Claim,
  machine: string,
  article?: Article,
): Promise<Source | undefined> {
  if (claim.basis === "original") {
    return (
      article && openSource(article.bytes, { file: article.file, machine, exhibits: [exhibit], fixBugs: claim.fixBugs })
    );
  }
  if (!claim.listing && exhibit.reconstruction === undefined) {
    throw new TypeinError(
      "input",
      `${exhibit.name}: a claim has the basis reconstruction, but there is no reconstruction.bas`,
    );
  }
  const { text, file, line } = claim.listing ?? {
    text: exhibit.reconstruction ?? "",
    file: `${exhibit.name}/reconstruction.bas`,
    line: 1,
  };
  // The blank lines make diagnostics count as the claims file does.
  return openSource(new TextEncoder().encode("\n".repeat(line - 1) + text), { file, machine });
}

/** Plays a claim's scripts on a session whose program has started; its driver runs a frame for each `yield`. */
export function* playTrial(session: Session, claim: Claim): Generator<void, TrialOutcome, void> {
  const definitions = new Map<string, Definition>();
  const parse = (script?: ScriptText): Step[] =>
    script ? parseScript(script, session.source.machine, definitions) : [];
  const [setup, test, instead] = [claim.setup, claim.test, claim.instead].map(parse);
  const seen = new Set<string>();
  const runner = new ScriptRunner(session, { onExpectation: (_, found) => seen.add(found) });

  function* failureOf(steps: Step[]): Generator<void, string | undefined, void> {
    seen.clear();
    try {
      yield* runner.run(steps, SECONDS_WITH_STEPS);
      return undefined;
    } catch (error) {
      if (error instanceof StepFailure) return `"${error.step.written}" failed: ${error.reason}`;
      throw error;
    }
  }
  const observed = (): string => [...seen].join("; ") || describeStatus(session);

  const setupFailure = yield* failureOf(setup);
  if (setupFailure) return { result: "not-reached", asFound: false, evidence: `in the setup, ${setupFailure}` };
  const failure = yield* failureOf(test);
  if (!failure) return { result: "passed", asFound: true, evidence: observed() };
  if (instead.length === 0) return { result: "failed", asFound: true, evidence: failure };
  const surprise = yield* failureOf(instead);
  const sequel = surprise ? `Nor does it do what is on record: ${surprise}` : `Instead, ${observed()}`;
  return { result: "failed", asFound: !surprise, evidence: `${failure}. ${sequel}` };
}
