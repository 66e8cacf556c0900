import { describe, expect, it } from "vitest";
import { chooseReadings } from "../../../src/intake/repair/choose-readings.ts";
import { machineNamed } from "../../../src/machines/registry.ts";

/** `[8 3 30]` is a cell read as 8, with 3 as its runner-up at 30 per cent. `_` is a speck. */
const cellsOf = (line: string) =>
  Array.from(line.matchAll(/\[(.) (.) ([\d.]+)\]|./g), ([plain, best, other, percent]) =>
    best
      ? [
          { text: best.replace("_", ""), probability: 1 - Number(percent) / 100 },
          { text: other.replace("_", ""), probability: Number(percent) / 100 },
        ]
      : [{ text: plain, probability: 1 }],
  );
const choose = (machine: string, text: string, codes = "") =>
  chooseReadings(
    machineNamed(machine),
    text.split(" / ").map((line, index) => ({ cells: cellsOf(line), code: codes.split(" ")[index] || undefined })),
  );
const textOf = (lines) => lines.map(({ text }) => text).join(" / ");
const doubted = (lines) => lines.flatMap(({ text, doubts }) => doubts.map(({ start, end }) => text.slice(start, end)));

describe("the choice among a recogniser's runners-up", () => {
  it.each([
    ["the grammar", "zx81", "10 F[0 O 20]R I=1 TO 9 / 20 NEXT [1 I 10]", "10 FOR I=1 TO 9 / 20 NEXT I"],
    ["line order", "zx81", "110 CLS / 120 CLS / 1[8 3 20]0 CLS / 140 CLS", "110 CLS / 120 CLS / 130 CLS / 140 CLS"],
    ["the other names", "zx81", "10 LET SX=2 / 20 PRINT S[K X 30]", "10 LET SX=2 / 20 PRINT SX"],
    ["a speck's being no BASIC", "spectrum48", "10 STOP[. _ 30]", "10 STOP"],
    ["the letters around it", "zx81", '10 PRINT "W[0 O 45]RD"', '10 PRINT "WORD"'],
  ])("is made by %s, and leaves no doubt", (_, machine, seen, printed) => {
    const lines = choose(machine, seen);
    expect([textOf(lines), doubted(lines)]).toEqual([printed, []]);
  });

  it("leaves a digit in doubt where both readings are lawful", () => {
    const [line] = choose("zx81", "10 PRINT 4[8 3 25]7");
    expect(line).toMatchObject({
      text: "10 PRINT 487",
      doubts: [{ cell: 10, start: 10, end: 11, alternatives: ["3"] }],
    });
  });

  it("doubts a letter that only makes a line lawful, and that no line sets", () => {
    const line = "20 LET B=40+[* X 3]";
    expect(doubted(choose("zx81", `10 LET A=1 / ${line}`))).toEqual(["X"]);
    expect(doubted(choose("zx81", `10 LET X=1 / ${line}`))).toEqual([]);
  });

  it("doubts a name that is one letter from a function, unless a line sets it", () => {
    expect(doubted(choose("spectrum48", "20 LET x=INT (RWD*34)"))).toEqual(["W"]);
    expect(doubted(choose("spectrum48", "10 LET RWD=1 / 20 LET x=INT (RWD*34)"))).toEqual([]);
  });

  it("takes a 1 among a remark's small letters for an l, and says that it may not be", () => {
    const lines = choose("spectrum48", "10 REM Higher or [1 l 8]ower");
    expect([textOf(lines), doubted(lines)]).toEqual(["10 REM Higher or lower", ["l"]]);
  });

  it("keeps a clear misprint, and points at it", () => {
    const lines = choose("cpc6128", "10 FOR i=1 TO 2:FOR k=1 TO 2 / 20 NEXT k,1");
    expect([lines[1].text, doubted(lines)]).toEqual(["20 NEXT k,1", ["1"]]);
  });

  it("doubts an operator that a fault follows", () => {
    expect(doubted(choose("spectrum48", "10 BEEP .0/,12"))).toEqual(["/", ","]);
  });

  it("keeps what is plainly printed in a string that is not prose", () => {
    expect(textOf(choose("spectrum48", '10 PRINT "9[~ - 5]9"'))).toBe('10 PRINT "9~9"');
  });

  it("doubts a character that is none that is known", () => {
    expect(doubted(choose("spectrum48", '10 PRINT "\uFFFD"'))).toEqual(["\uFFFD"]);
  });

  it("settles a digit of DATA by the line's checksum", () => {
    const seen = '10 GRAPHICS 0:T=0 / 30 PRINT "TOTAL ";T / 40 DATA 104,1[6 8 30]9,[8 3 10]8,96';
    const lines = choose("atari800", seen, "EF UH UC");
    expect([lines[2].text, doubted(lines)]).toEqual(["40 DATA 104,169,38,96", []]);
  });
});
