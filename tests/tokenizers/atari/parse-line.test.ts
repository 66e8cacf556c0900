import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { errorsOf } from "./listings.ts";

const piecesOf = (text: string) =>
  atariBasic.parseLine(text).pieces.map((piece) => ({ ...piece, text: text.slice(piece.start, piece.end) }));

describe("pieces", () => {
  it("gives variables their roles", () => {
    const variables = piecesOf("10 DIM A(N),B$(9):FOR I=1 TO N:READ X:A(I)=X:NEXT I").filter(({ role }) => role);
    expect(variables.map(({ name, role }) => `${name} ${role}`).join(", ")).toBe(
      "A() dimension, N read, B$ dimension, I loop, N read, X assign, A() assign, I read, X read, I next",
    );
  });

  it("marks only whole targets as line references", () => {
    const pieces = piecesOf("10 TRAP 40000:TRAP 20:GOTO 30+A:ON A GOTO 40,50:RESTORE 60:IF A THEN 70");
    expect(pieces.filter(({ kind }) => kind === "lineReference").map(({ value }) => value)).toEqual([
      20, 40, 50, 60, 70,
    ]);
  });

  it("keeps spans in the source text across escapes and errors", () => {
    expect(
      piecesOf('10 ?"{3 LEFT}":X=1O:G.5')
        .map(({ text }) => text)
        .join(" "),
    ).toBe('10 ? "{3 LEFT}" : X = 1 O : G. 5');
  });

  it("covers any text with pieces in order", () => {
    const fragment = fc.constantFrom(
      ...'A|1|O| |:|(|)|"|$|=|,|.|IF |THEN|REM|NOT|{UP}|é|♥|ERROR- |1E99|#|\t'.split("|"),
    );
    const property = fc.property(fc.array(fragment, { maxLength: 20 }), (fragments) => {
      const text = `10 ${fragments.join("")}`;
      const { pieces, problems } = atariBasic.parseLine(text);
      expect(
        pieces
          .map(({ start, end }) => text.slice(start, end))
          .join("")
          .replaceAll(" ", ""),
      ).toBe(text.replaceAll(" ", ""));
      for (const { start, end } of problems) expect(start <= end && end <= text.length).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("errors", () => {
  it.each([
    ["10 X=1O", "O", /did you mean the digit 0/],
    ["10 GOTO 1OO", "O", /digit 0/],
    ["10 GOSUS 100", "GOSUS", /did you mean GOSUB/],
    ["10 G0SUB 100", "G0SUB", /did you mean GOSUB/],
    ["10 NEHT WAIT", "NEHT", /did you mean NEXT/],
    ["10 ON A GOS.20", "GOS", /in full/],
    ["10 IF A THEN B=1 ELSE B=2", "ELSE", /Turbo-BASIC XL/],
    ['10 PRINT USING "#";A', "USING", /BASIC XL/],
    ["10 REPEAT", "REPEAT", /Turbo-BASIC XL/],
    ["10 ENDIF", "ENDIF", /Turbo-BASIC XL/],
    ["10 DPOKE 88,A", "DPOKE", /Turbo-BASIC XL/],
    ["10 A=B MOD 2", "MOD", /Turbo-BASIC XL/],
    ["10 A=$FF", "$FF", /write 255/],
    ["10 PMGRAPHICS 1", "PMGRAPHICS", /BASIC XL/],
    ["10 A$=LEFT$(B$,1)", "LEFT$", /Microsoft BASIC/],
    ["10 NOTE=1", "NOTE", /write LET NOTE/],
    ["10 DIM A (3)", " (", /no space/],
    ["10 A=1::B=2", ":", /empty statement/],
    ['10 INPUT "X";A', '"', /no prompt/],
    ["10 READ A(1)", "(", /no subscript/],
    ["10 A=(1", "", /expected "\)", but the line ends/],
    ["10 A=1)", ")", /closes nothing/],
    ["10 IF A=>B THEN 20", ">", /comparison/],
    ["10 IF A GOTO 20", "GOTO", /needs THEN/],
    ['10 A$=B$+"X"', "+", /does not add strings/],
    ["10 A=1E98", "1E98", /too large/],
    ['10 ? "é"', "é", /international font/],
    ["32768 END", "32768", /up to 32767/],
  ])("%s", (text, place, cause) => {
    const { problems } = atariBasic.parseLine(text);
    expect(problems).toHaveLength(1);
    expect(text.slice(problems[0].start, problems[0].end)).toBe(place);
    expect(problems[0].message).toMatch(cause);
  });

  it("allows a line of 255 bytes and no more", () => {
    expect(errorsOf([`10 REM ${"X".repeat(249)}`])).toEqual([]);
    expect(errorsOf([`10 REM ${"X".repeat(250)}`])[0]).toMatch(/256 bytes/);
  });

  it("allows 128 variables and no more", () => {
    const lines = Array.from({ length: 129 }, (_, index) => `${index} V${index}=1`);
    expect(errorsOf(lines.slice(0, 128))).toEqual([]);
    expect(errorsOf(lines)).toEqual([expect.stringMatching(/V128 is one variable too many/)]);
  });

  it("refuses deep nesting without running out of stack", () => {
    for (const opening of ["(", "A(", "LEN(STR$(", 'A$(1,"X"=A$(']) {
      expect(errorsOf([`10 ? ${opening.repeat(5000)}`])[0]).toMatch(/nested too deeply/);
    }
  });
});
