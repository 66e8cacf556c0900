import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatErrata, parseErrata } from "../../../src/exhibits/errata-file.ts";
import { placesOfRepair, repairSource } from "../../../src/intake/repair/repair-source.ts";
import { open, SAMPLES } from "../samples.ts";

const rows = (text: string) => `${text.replaceAll(" / ", "\n")}\n`;
const repair = async (machine: string, text: string) => repairSource(await open(rows(text), { machine }));
/** A line that shows the listing to be a scan, and what it becomes. */
const [SCANNED, MENDED] = ["1 PR1NT / ", "1 PRINT / "];

describe("repair", () => {
  it.each([
    ["a letter for a digit", "atari800", "10 X=1O", "10 X=10"],
    ["keywords", "spectrum48", "10 G0 T0 20 / 20 PRINI 1: 8EEP 1,1", "10 GO TO 20 / 20 PRINT 1: BEEP 1,1"],
    ["a line number with a letter", "zx81", "10 CLS / 4O CLS / SO STOP", "10 CLS / 40 CLS / 50 STOP"],
  ])("mends %s", async (_, machine, scanned, mended) => {
    expect((await repair(machine, scanned)).listing).toBe(rows(mended));
  });

  it.each([
    [
      "a number out of order",
      "atari800",
      "10 GOSUB 300 / 290 END / 380 ? / 310 RETURN",
      "10 GOSUB 300 / 290 END / 300 ? / 310 RETURN",
    ],
    ["a jump's target", "cpc6128", "20 GOTO 108 / 100 END", "20 GOTO 100 / 100 END"],
    ["a name by its family", "atari800", "10 NO=0:N1=1:N2=2:? NO,NO,N1,N2", "10 N0=0:N1=1:N2=2:? N0,N0,N1,N2"],
    ["a name by where it is set", "atari800", "10 LO=1 / 20 ? L0,L0,L0", "10 LO=1 / 20 ? LO,LO,LO"],
    ["a character read twice", "cpc6128", "10 a$=CHRS$(1):b=1l*2:PRINT a$,b", "10 a$=CHR$(1):b=1*2:PRINT a$,b"],
    [
      "a name read as a number",
      "spectrum48",
      "10 LET 1=0 / 20 IF 1>5 THEN PRINT l",
      "10 LET l=0 / 20 IF l>5 THEN PRINT l",
    ],
    ["a quote", "spectrum48", '10 POKE USR ""e"+1,0', '10 POKE USR "e"+1,0'],
    ["decimal DATA", "atari800", "10 DATA 10,2O,30,40,l5,6,7,8", "10 DATA 10,20,30,40,15,6,7,8"],
    ["hexadecimal DATA", "cpc6128", "10 DATA 3E,O1,CD,5A,BB", "10 DATA 3E,01,CD,5A,BB"],
  ])("in a scan mends %s", async (_, machine, scanned, mended) => {
    expect((await repair(machine, SCANNED + scanned)).listing).toBe(rows(MENDED + mended));
  });

  it("only suggests where nothing shows the listing to be a scan", async () => {
    const { applied, suggested } = await repair("cpc6128", "10 MODE O");
    expect([applied, suggested]).toMatchObject([[], [{ line: 10, reason: "O is never set." }]]);
  });

  it("marks a fault that it cannot read, and does not hide it in a remark", async () => {
    const { listing, suggested } = await repair("atari800", `${SCANNED}10 )))=((( ]]] ,,, ===`);
    expect(listing).toContain("10 )))=((( ]]]");
    expect(suggested).toMatchObject([{ line: 10, reason: expect.stringContaining("No likely reading") }]);
  });

  it("says where each repair lies in the file", async () => {
    const source = await open("<pre>10 IF A&lt;1O THEN G0SUB 2O\n20 A=1:RETURN</pre>", { machine: "atari800" });
    const places = [...placesOfRepair(source, repairSource(source))];
    expect(places.map(([erratum, { start, end }]) => [erratum.with, start.column, end.column])).toEqual([
      ["10", 17, 19],
      ["GOSUB", 25, 30],
      ["20", 31, 33],
    ]);
  });

  it.each(Object.entries(SAMPLES))(
    "of a listing for the %s gives errata that give the same listing",
    async (machine, lines) => {
      const MISREAD = { O: "0", "0": "O", "1": "l", S: "5", B: "8", I: "1", ":": ";", $: "S" };
      const clean = lines.join("\n");
      const places = [...clean].flatMap((character, index) => (character in MISREAD ? [index] : []));
      await fc.assert(
        fc.asyncProperty(fc.subarray(places, { minLength: 1, maxLength: 3 }), async (chosen) => {
          const text = [...clean].map((it, index) => (chosen.includes(index) ? MISREAD[it] : it)).join("");
          const { listing, applied, suggested } = repairSource(await open(text, { machine }));
          const again = await open(text, { machine, errata: parseErrata(formatErrata(applied), "e.yaml") });
          expect([again.errata.length, `${again.listing?.corrected.join("\n")}\n`]).toEqual([applied.length, listing]);
          for (const erratum of suggested)
            expect((await open(text, { machine, errata: [...applied, erratum] })).errata).toContain(erratum);
        }),
        { seed: 3, numRuns: 3 },
      );
    },
  );
});
