import { TypeinError } from "../errors.ts";
import type { Article, Claim, Exhibit, ScriptText } from "../exhibits/exhibit.ts";
import { originalFrom, requirePrograms } from "../intake/exhibit/original.ts";
import { openSource } from "../intake/open-source.ts";
import type { Source } from "../intake/source.ts";
import type { Picture } from "../machines/machine.ts";
import type { ReadingOptions } from "../reader/page.ts";
import { SECONDS_WITH_STEPS } from "../session/headless.ts";
import { parseScript } from "../session/script/parse-script.ts";
import { ScriptRunner, StepFailure } from "../session/script/script-runner.ts";
import type { Definition, Step } from "../session/script/steps.ts";
import type { Session } from "../session/session.ts";
import { Witness } from "./witness.ts";

export type { Article };

/** What one run of a claim's scripts came to. */
export interface TrialOutcome {
  result: "passed" | "failed" | "not-reached";
  /** After a failed test: whether the machine did what the exhibit says it does instead. */
  asFound: boolean;
  /** What the machine did, in plain words. */
  evidence: string;
  /** The same in the script's terms: the step that failed, with its place, or else the check that settled it. */
  steps: string;
  /** The screen at the moment that settled the claim. */
  picture?: Picture;
  /** The screen after `instead`, if that ran the machine on. */
  sequel?: Picture;
}

export function machinesOf(exhibit: Exhibit, claim: Claim): string[] {
  return claim.machines ?? [exhibit.machine];
}

/** The program that a claim is tried on, or `undefined` if that is an article which is not at hand. */
export async function sourceForClaim(
  exhibit: Exhibit,
  claim: Claim,
  machine: string,
  { article, reader }: { article?: Article; reader?: ReadingOptions },
): Promise<Source | undefined> {
  if (claim.basis === "original") {
    requirePrograms(exhibit);
    const original = originalFrom(exhibit, article);
    return original && openSource(original.bytes, { ...original, machine, reader, fixBugs: claim.fixBugs });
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

function isCheck(step: Step): boolean {
  if (step.kind === "call") return step.definition.body.some(isCheck);
  return step.kind === "expect" || step.kind === "wait" || (step.kind !== "define" && "body" in step);
}

/** Plays a claim's scripts on a session whose program has started; its driver runs a frame for each `yield`. */
export function* playTrial(session: Session, claim: Claim, takePictures = false): Generator<void, TrialOutcome, void> {
  const definitions = new Map<string, Definition>();
  const parse = (script?: ScriptText): Step[] =>
    script ? parseScript(script, session.source.machine, definitions) : [];
  const [setup, test, instead] = [claim.setup, claim.test, claim.instead].map(parse);
  const look = (): Picture | undefined => (takePictures ? session.picture() : undefined);
  const lastCheck = test.findLast(isCheck);
  let picture: Picture | undefined;
  const runner: ScriptRunner = new ScriptRunner(session, {
    onStepBegun: (step) => witness.begin(step),
    onStepDone(step) {
      witness.end(step);
      if (step === lastCheck) picture = look();
    },
  });
  const witness = new Witness(session, runner.observer);

  function* play(script: Step[]): Generator<void, { hasPassed: boolean; evidence: string; steps: string }, void> {
    witness.startScript();
    try {
      yield* runner.run(script, SECONDS_WITH_STEPS);
      const last = script.findLast(isCheck);
      const steps = last ? `Every step passed, up to ${last.place}: ${last.written}.` : "Every step passed.";
      return { hasPassed: true, evidence: witness.account(), steps };
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      return { hasPassed: false, evidence: witness.accountOfFailure(error), steps: `Failed at ${error.message}.` };
    }
  }

  const approach = yield* play(setup);
  if (!approach.hasPassed) {
    const evidence = `The run never came to the point at issue. ${approach.evidence}`;
    return { result: "not-reached", asFound: false, evidence, steps: approach.steps, picture: look() };
  }
  const { hasPassed, evidence, steps } = yield* play(test);
  if (hasPassed) return { result: "passed", asFound: true, evidence, steps, picture: picture ?? look() };
  const failure: TrialOutcome = { result: "failed", asFound: true, evidence, steps, picture: look() };
  if (instead.length === 0) return failure;
  const failedAt = session.seconds;
  const rest = yield* play(instead);
  const surprise = rest.hasPassed ? "" : "Nor did it do what is on record.";
  return {
    ...failure,
    asFound: rest.hasPassed,
    evidence: [evidence, surprise, rest.evidence].filter(Boolean).join(" "),
    steps: `${steps} Then in "instead": ${rest.steps}`,
    sequel: session.seconds > failedAt ? look() : undefined,
  };
}
