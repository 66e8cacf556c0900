import { dequal } from "dequal";
import { TypeinError } from "../errors.ts";
import type { Claim, Exhibit, ScriptText } from "../exhibits/exhibit.ts";
import type { Picture } from "../machines/machine.ts";
import { machineNamed } from "../machines/registry.ts";
import type { Moment } from "../session/recorder/moment.ts";
import { type ClaimRun, type VerifyContext, verifyClaim } from "../verify/verdicts.ts";
import { checkOf, type Expectation } from "./expectation.ts";
import type { ClaimEntry } from "./folder.ts";

export interface Statement {
  says: string;
  moment: Moment;
  /** Of the run that was played. */
  seed: number;
  expectation: Expectation;
}

export interface Settled {
  entry: ClaimEntry;
  claim: Claim;
  run: ClaimRun;
}

function scriptOf(text: string): ScriptText | undefined {
  return text ? { text, file: "recording", line: 1 } : undefined;
}

function coloursOf({ pixels, palette }: Picture): Uint32Array {
  return Uint32Array.from(pixels, (index) => palette[index]);
}

/** The verdict is that of a fresh run, as `verify` will make it, and not of the run that was played. */
export async function settle(
  exhibit: Exhibit,
  { says, moment, seed, expectation }: Statement,
  context: VerifyContext,
): Promise<Settled> {
  const { test, instead } = checkOf(expectation, moment);
  const setting = { seed, pace: machineNamed(exhibit.machine).hasPaces ? moment.pace : undefined };
  const scripts = { setup: scriptOf(moment.setup), test: scriptOf(test) };
  const claim: Claim = { says, recorded: "confirmed", found: "", basis: "original", ...setting, ...scripts };
  const { verdict, evidence, runs } = await verifyClaim(exhibit, claim, { ...context, takePictures: true });
  const [run] = runs;
  if (verdict === "untested") throw new TypeinError("input", `There is no verdict. ${evidence}`);
  if (!run.picture || !dequal(coloursOf(run.picture), coloursOf(moment.picture))) {
    const advice = "so there is no verdict. Play it from the start again.";
    throw new TypeinError("input", `A replay of your play does not end on the screen that you saw, ${advice}`);
  }
  const entry: ClaimEntry = {
    says,
    verdict,
    found: evidence,
    ...setting,
    setup: moment.setup ? `${moment.setup}\n` : undefined,
    test,
    instead: verdict === "contradicted" ? instead : undefined,
  };
  return { entry, claim: { ...claim, recorded: verdict, found: evidence }, run };
}
