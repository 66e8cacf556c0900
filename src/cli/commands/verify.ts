import { join } from "node:path";
import { TypeinError } from "../../errors.ts";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import type { Pace } from "../../machines/definition.ts";
import { Shelf } from "../../node/exhibits/shelf.ts";
import { HOW_TO_SUPPLY } from "../../node/inputs.ts";
import { readingOptions } from "../../node/reading-options.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { scriptsOf } from "../../verify/claim-scripts.ts";
import { reportPage } from "../../verify/report.ts";
import {
  type ClaimResult,
  detailsOf,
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
  scripts?: boolean;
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

function linesBelow({ claim, verdict, evidence, differs, runs }: ClaimResult, withScripts = false): string[] {
  if (runs.length === 0) return [evidence];
  const record =
    (verdict === "contradicted" || differs) && claim.found !== evidence ? [`On record: ${claim.found}`] : [];
  const probe = claim.listing ? [{ title: "The probe program", text: claim.listing.text.trimEnd() }] : [];
  const scripts = [...probe, ...scriptsOf(claim)].flatMap(({ title, text }) => [
    `${title}:`,
    ...text.split("\n").map((line) => `  ${line}`),
  ]);
  return [evidence, ...record, ...(withScripts ? scripts : []), ...(withScripts || differs ? runs.map(detailsOf) : [])];
}

function printResult({ exhibit, claims }: ExhibitResult, withScripts?: boolean): void {
  print(`${exhibit.title} (${exhibit.name})`);
  for (const result of claims) {
    print(`  ${result.verdict.padEnd(12)}  ${result.claim.basis.padEnd(14)}  ${result.claim.says}`);
    for (const line of linesBelow(result, withScripts)) print(" ".repeat(32) + line);
  }
}

function asJson({ claim: { says, basis }, verdict, evidence, runs }: ClaimResult): object {
  return { says, verdict, basis, evidence: [evidence, ...runs.map(detailsOf)].join(" ") };
}

export async function verify(names: string[], options: VerifyOptions): Promise<void> {
  const shelf = await Shelf.open(options.library);
  const roms = new RomStore(options.roms, say);
  if (names.length === 0) for (const fault of shelf.faults) say(`left out: ${fault}`);
  const exhibits = names.length > 0 ? await eachReporting(names, (name) => shelf.exhibit(name)) : shelf.exhibits;
  const results = await eachReporting(exhibits, async (shelved) => {
    const exhibit = await shelf.withPrograms(shelved);
    const article = await shelf.articleOf(exhibit);
    const takePictures = options.html !== undefined;
    const result = await verifyExhibit(exhibit, {
      roms,
      article,
      reader: readingOptions({}),
      pace: options.pace,
      howToSupply: HOW_TO_SUPPLY,
      takePictures,
    });
    if (!options.json) printResult(result, options.scripts);
    for (const { claim, verdict } of result.claims.filter(({ differs }) => differs)) {
      say(`${exhibit.name}: differs from the record (${claim.recorded}; now ${verdict}): ${claim.says}`);
      failWith(EXIT.listing);
    }
    return result;
  });
  if (options.json) {
    printJson(results.map(({ exhibit, claims }) => ({ exhibit: exhibit.name, claims: claims.map(asJson) })));
  }
  if (options.html !== undefined) writeOutput(join(options.html, "index.html"), reportPage(results));
}
