import { describe, expect, it } from "vitest";
import { checksumNote, checksumSchemeOf } from "../../../src/intake/checksums/verify.ts";

const LINES = [
  "10 GRAPHICS 0:T=0",
  "20 FOR I=1 TO 4:READ V:T=T+V:NEXT I",
  '30 PRINT "TOTAL ";T',
  "40 DATA 104,169,38,96",
];
const coded = (codes: string, lines = LINES) => lines.map((text, index) => ({ text, code: codes.split(" ")[index] }));

describe("checksums", () => {
  it.each([
    ["EF OO UH UC", "TYPO II: all 4 agree"],
    ["NN OF EH BB", "Proofreader: all 4 agree"],
    ["EF 0O UH UG", "TYPO II: 2 of 4 differ"],
    ["AB CD EF GH", "set aside unchecked"],
  ])("%s", (codes, note) => {
    expect(checksumNote(coded(codes))).toContain(note);
  });

  it("are those of the line as LIST shows it", () => {
    expect(checksumSchemeOf(coded("EF OO", ["10 GR.0: T = 0", LINES[1]]))?.agreeing).toBe(2);
  });

  it("are not believed for one agreement among many", () => {
    const lines = Array.from({ length: 40 }, (_, index) => ({ text: `${index + 11} END`, code: "ZZ" }));
    expect(checksumSchemeOf([...coded("EF"), ...lines])).toBeUndefined();
  });
});
