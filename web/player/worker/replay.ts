/** A claim on the page's machine. It is loaded at the first replay. */
import { TypeinError } from "../../../src/errors.ts";
import { originalFrom } from "../../../src/intake/exhibit/original.ts";
import type { Source } from "../../../src/intake/source.ts";
import { machinesOf, playTrial, sourceForClaim } from "../../../src/verify/trial.ts";
import { verdictOf } from "../../../src/verify/verdicts.ts";
import type { Replay, ReplayResult } from "../protocol.ts";
import type { LiveRun } from "./live-run.ts";
import { readerFor } from "./reader-assets.ts";

export async function sourceForReplay({ exhibit, claim, article, site, machine }: Replay): Promise<Source> {
  const original = originalFrom(exhibit, article);
  const reader = site && original ? readerFor(site, original) : undefined;
  const source = await sourceForClaim(exhibit, claim, machine ?? machinesOf(exhibit, claim)[0], { article, reader });
  if (source) return source;
  throw new TypeinError("input", "This claim needs the article's own listing: drop the article on the page.");
}

export async function playReplay(run: LiveRun, { claim }: Replay): Promise<ReplayResult | undefined> {
  const outcome = await run.follow(playTrial(run.session, claim, true));
  return outcome && { ...outcome, machine: run.session.source.machine.name, verdict: verdictOf(claim, [outcome]) };
}
