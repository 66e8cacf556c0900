import { expect, it } from "vitest";
import type { Claim, Exhibit } from "../../src/exhibits/exhibit.ts";
import { parseExhibit } from "../../src/exhibits/exhibit-files.ts";
import { checkSource } from "../../src/intake/check/check-source.ts";
import { repairSource } from "../../src/intake/repair/repair-source.ts";
import { verifyClaim } from "../../src/verify/verdicts.ts";
import { describeWithShared, sharedText } from "./requirements.ts";
import { play, sessionOf, testRoms } from "./sessions.ts";

export const articleOf = (exhibit: Exhibit) => sharedText("articles", `${exhibit.name}.txt`);

export const reconstructionOf = (exhibit: Exhibit) => exhibit.reconstruction ?? "";

export function exhibitWithProbe(machine, claim) {
  const entry = { says: "It is so.", verdict: "confirmed", found: "It is.", basis: "firmware", ...claim };
  const exhibit = parseExhibit("mine", {
    description: { file: "exhibit.yaml", text: `version: 1\ntitle: Mine\nmachine: ${machine}` },
    claims: { file: "claims.yaml", text: JSON.stringify({ version: 1, claims: [entry] }) },
  });
  return { exhibit, claim: exhibit.claims[0] };
}

export function claimAbout(exhibit: Exhibit, words: string) {
  const claims = exhibit.claims.filter(({ says }) => says.includes(words));
  if (claims.length !== 1) throw new Error(`${claims.length} claims of ${exhibit.name} say "${words}"`);
  return claims[0];
}

/** Throws if there is nothing to change, so that a test cannot pass on the unchanged text. */
export function altered(text: string, from: string, to: string) {
  if (!text.includes(from)) throw new Error(`there is no "${from}" to change`);
  return text.replaceAll(from, () => to);
}

function verify(exhibit: Exhibit, claim: Claim, articleText?: string) {
  const article = articleText ? { file: "article.txt", bytes: new TextEncoder().encode(articleText) } : undefined;
  return verifyClaim(exhibit, claim, { roms: testRoms, article, howToSupply: "" });
}

/** Verifies a claim after a change to the program that it is tried on, whichever that is. */
export function verifyAltered(exhibit: Exhibit, words: string, from: string, to: string) {
  const claim = claimAbout(exhibit, words);
  if (claim.basis === "original") return verify(exhibit, claim, altered(articleOf(exhibit), from, to));
  if (!claim.listing)
    return verify({ ...exhibit, reconstruction: altered(reconstructionOf(exhibit), from, to) }, claim);
  return verify(exhibit, { ...claim, listing: { ...claim.listing, text: altered(claim.listing.text, from, to) } });
}

export function itGivesRecordedVerdicts(exhibit: Exhibit) {
  const check = (claim: Claim) =>
    it(`is ${claim.recorded}: ${claim.says}`, async () => {
      const article = claim.basis === "original" ? articleOf(exhibit) : undefined;
      const { verdict, differs, evidence } = await verify(exhibit, claim, article);
      expect({ verdict, differs }, evidence).toEqual({ verdict: claim.recorded, differs: false });
    });
  const testable = exhibit.claims.filter(({ test }) => test);
  const needingArticle = testable.filter(({ basis }) => basis === "original");
  for (const claim of testable) if (claim.basis !== "original") check(claim);
  if (needingArticle.length > 0) describeWithShared("on the original", () => needingArticle.forEach(check));

  it("shows what happens instead of each contradicted claim", () => {
    expect(exhibit.claims.filter(({ recorded, instead }) => recorded === "contradicted" && !instead)).toEqual([]);
  });
}

export function itHasASoundReconstruction(exhibit: Exhibit) {
  it("gives check and repair nothing to say", async () => {
    const { source } = await sessionOf(reconstructionOf(exhibit));
    expect(checkSource(source)).toEqual([]);
    expect(repairSource(source)).toMatchObject({ applied: [], suggested: [] });
  });

  it("is labelled as a reconstruction, in a REM and on its poster", async () => {
    expect(reconstructionOf(exhibit)).toMatch(/REM .*reconstruction/i);
    const { screen } = play(await sessionOf(reconstructionOf(exhibit)), exhibit.poster?.text ?? "");
    expect(screen.join("\n")).toMatch(/reconstruction/i);
  });
}
