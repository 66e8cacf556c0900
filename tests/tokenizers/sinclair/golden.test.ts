import { expect, it } from "vitest";
import { spectrumBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { describeWithShared, sharedBytes, sharedText } from "../../support/requirements.ts";
import { bodyOf, built, firstError, hex } from "./support.ts";

const rows = (file: string) =>
  sharedText("golden/sinclair", file)
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));

describeWithShared("what the Sinclair ROMs stored", () => {
  it("gives each literal the ROM's five bytes", () => {
    for (const [literal, spectrum, zx81] of rows("numbers.tsv")) {
      expect(bodyOf(spectrumBasic, `1 PRINT ${literal}`).slice(-10), literal).toBe(spectrum);
      expect(bodyOf(zx81Basic, `1 PRINT ${literal}`).slice(-10), literal).toBe(zx81);
    }
  });

  it("stores or refuses each line", () => {
    for (const [machine, line, stored] of rows("lines.tsv")) {
      const dialect = machine === "48" ? spectrumBasic : zx81Basic;
      if (machine === "81" && line.includes('""')) {
        // Two keyed quotes are refused, but in print they are the quote image.
        expect(bodyOf(dialect, line)).toBe("f50b26c0270b");
      } else if (stored === "REJECTED") {
        expect(firstError(dialect, line), line).toBeDefined();
      } else {
        const slotsCleared = line.includes("DEF FN") ? stored.replace(/(78|24)0e.{10}/g, "$10e0000000000") : stored;
        expect(hex(built(dialect, line)), line).toBe(slotsCleared);
      }
    }
  });

  it.each([
    ["keystrokes", /1x:dt.*?bg5!"/, / (?=(?:[2-9]|10)[a-zB][^ ])/],
    ["typein", /1 CLEAR : DIM.*?bg5!"/, / (?=(?:[2-9]|10) (?:LET|PRINT|FOR|BEEP|POKE|NEXT))/],
  ])("reads Othello in the %s notation", (notation, listing, lineBreak) => {
    const lines = listing.exec(sharedText("articles/tenliner-othello.txt"))?.[0].split(lineBreak) ?? [];
    expect(spectrumBasic.detectNotation(lines).notation).toBe(notation);
    expect(hex(built(spectrumBasic, lines, notation))).toBe(hex(sharedBytes("golden/sinclair/othello.program.bin")));
  });
});
