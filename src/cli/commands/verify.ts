import { join } from "node:path";
import { TypeinError } from "../../errors.ts";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import type { Pace } from "../../machines/definition.ts";
import { Shelf } from "../../node/exhibits/shelf.ts";
import { HOW_TO_SUPPLY } from "../../node/inputs.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { reportPage } from "../../verify/report.ts";
import {
  type ClaimResult,
  type ExhibitResult,
  untested,
  type VerifyContext,
  verifyClaim,
} from "../../verify/verdicts.ts";
import { EXIT, eachReporting, failWith, print, printJson, reportFailure, say } from "../messages.ts";
import type { LibraryOptions, RomOptions } from "../options.ts";
import { writeOutput } from "../outputs.ts";

interface VerifyOptions extends LibraryOptions, RomOptions {
  html?: string;
  pace: Pace;
  json?: boolean;
}

/** A claim that cannot be run, for a mistake in its script or for want of firmware, does not stop the others. */
async function verifyExhibit(exhibit: Exhibit, context: VerifyContext): Promise<ExhibitResult> {
  const claims: ClaimResult[] = [];
  const reported = new Set<string>();
  for (const claim of exhibit.claims) {
    try {
      claims.push(await verifyClaim(exhibit, claim, context));
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      if (!reported.has(error.message)) reportFailure(error);
      reported.add(error.message);
      claims.push(untested(claim, error.message.split("\n")[0]));
    }
  }
  return { exhibit, claims };
}

function printResult({ exhibit, claims }: ExhibitResult): void {
  print(`${exhibit.title} (${exhibit.name})`);
  for (const { claim, verdict, evidence, differs } of claims) {
    print(`  ${verdict.padEnd(12)}  ${claim.basis.padEnd(14)}  ${claim.says}`);
    if (differs || verdict === "untested") print(`${" ".repeat(32)}${evidence}`);
    else if (verdict === "contradicted") print(`${" ".repeat(32)}${claim.found}`);
  }
}

export async function verify(names: string[], options: VerifyOptions): Promise<void> {
  const shelf = await Shelf.open(options.library);
  const roms = new RomStore(options.roms, say);
  const exhibits = names.length > 0 ? await eachReporting(names, (name) => shelf.exhibit(name)) : shelf.exhibits;
  const results = await eachReporting(exhibits, async (exhibit) => {
    const article = await shelf.articleOf(exhibit);
    const takePictures = options.html !== undefined;
    const result = await verifyExhibit(exhibit, {
      roms,
      article,
      pace: options.pace,
      howToSupply: HOW_TO_SUPPLY,
      takePictures,
    });
    if (!options.json) printResult(result);
    for (const { claim, verdict } of result.claims.filter(({ differs }) => differs)) {
      say(`${exhibit.name}: differs from the record (${claim.recorded}; now ${verdict}): ${claim.says}`);
      failWith(EXIT.listing);
    }
    return result;
  });
  if (options.json) {
    printJson(
      results.map(({ exhibit, claims }) => ({
        exhibit: exhibit.name,
        claims: claims.map(({ claim: { says, basis }, verdict, evidence }) => ({ says, verdict, basis, evidence })),
      })),
    );
  }
  if (options.html !== undefined) writeOutput(join(options.html, "index.html"), reportPage(results));
}
