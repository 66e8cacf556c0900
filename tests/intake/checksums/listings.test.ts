import { describe, expect, it } from "vitest";
import { checkSource } from "../../../src/intake/check/check-source.ts";
import { codesByNumber, withCodes } from "../../../src/intake/checksums/by-number.ts";
import { SCHEMES } from "../../../src/intake/checksums/schemes.ts";
import { repairSource } from "../../../src/intake/repair/repair-source.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";
import { open } from "../samples.ts";

const LISTING = '10 GRAPHICS 0:T=0\n20 FOR I=1 TO 4:READ V:T=T+V:NEXT I\n30 PRINT "TOTAL ";T\n40 DATA 104,169,38,96\n';
const [TYPO_II, PROOFREADER] = ["EF OO UH UC", "NN OF EH BB"];
const printed = (codes: string, listing = LISTING) => {
  const list = codes.split(" ");
  return open(listing.replace(/^(?=\d)/gm, () => `${list.shift()} `));
};
const checksums = (source) => checkSource(source).filter(({ code }) => code.startsWith("checksum"));

describe("a listing with checksums", () => {
  it.each([TYPO_II, PROOFREADER])("%s is the Atari's, and agrees", async (codes) => {
    const source = await printed(codes);
    expect([source.machine.name, checkSource(source)]).toEqual(["atari800", []]);
    expect(source.notes.join()).toContain("all 4 agree");
  });

  it("has its damaged lines named by check, and restored by repair", async () => {
    const source = await printed(TYPO_II, LISTING.replace("TO 4", "TO A").replace("38", "88"));
    expect(checksums(source)).toMatchObject([{ basicLine: 20, severity: "warning" }, { basicLine: 40 }]);
    expect(repairSource(source).listing).toBe(LISTING);
  });

  it("keeps them by line number while its text is edited", async () => {
    const codes = codesByNumber(await printed(TYPO_II));
    const edited = await open(`5 REM NEW\n${LISTING.replace("38", "88")}`, { machine: "atari800", isEditorText: true });
    expect(checksums(withCodes(edited, codes))).toMatchObject([{ basicLine: 40, line: 5 }]);
  });

  it("is not bent to fit a misread code", async () => {
    const source = await printed("EF 0O UH UG");
    expect(checksums(source)).toMatchObject([
      { basicLine: 20, severity: "note", code: "checksum-misread" },
      { basicLine: 40, message: expect.stringContaining("the code itself may be misread") },
    ]);
    expect(repairSource(source).applied).toEqual([]);
  });

  it("gets only a suggestion where several readings give the code", async () => {
    const { applied, suggested } = repairSource(await printed(PROOFREADER, LISTING.replace("96", "98")));
    expect([applied, suggested]).toMatchObject([[], [{ line: 40 }]]);
  });

  it("is told where a space was lost", async () => {
    const listing = `${LISTING}60 ? "  THE END"\n`;
    const [{ message }] = checksums(
      await printed(`${TYPO_II} ${SCHEMES[0].codeOf(listing.split("\n")[4].replace("  ", "    "))}`, listing),
    );
    expect(message).toContain("2 more spaces before THE END");
  });
});

describeWithShared("the coded lines of two magazines", () => {
  it("are verified, or their difference is shown", async () => {
    let coded = 0;
    const differing = [];
    for (const name of sharedFiles("samples/documents/atari").filter((it) => /^(speedcalc\.|atari_1030)/.test(it))) {
      const bytes = sharedBytes("samples/documents/atari", name);
      for (const { number } of (await open(bytes)).catalogue) {
        const source = await open(bytes, { choice: String(number), candidates: ["atari800"] });
        coded += source.listing.trace.codes?.filter(Boolean).length ?? 0;
        differing.push(...checksums(source).map(({ basicLine, message }) => `${basicLine}: ${message}`));
      }
    }
    expect([coded, differing]).toEqual([
      82,
      [expect.stringMatching(/^40: .* GA is printed .* \[ESC\] may stand for a key/)],
    ]);
  });
});
