import { describe, expect, it } from "vitest";
import { spectrum128Basic, spectrumBasic, timexBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { bodyOf, built, firstError, hex } from "../sinclair/support.ts";

const body = (line: string, notation?: string) => bodyOf(spectrumBasic, line, notation);
const codes = (lines: string[]) => spectrumBasic.tokenize(lines).problems.map(({ code }) => code);

describe("faults reported against other Spectrum tokenizers", () => {
  it.each([
    ["10 PRINT BIN 00101", "f5c430303130310e0000050000"],
    ["10 DEF FN d(n)=ABS (n-9): REM a,b)", "ce64286e0e0000000000293dbd286e2d390e0000090000293aea612c6229"],
    ["10 LET row12=3: PRINT row12", "f1726f7731323d330e00000300003af5726f773132"],
    ['10 PRINT VAL "{INT}{PI}"', "f5b022baa722"],
    ["10 GOTO 30", "ec33300e00001e0000"],
  ])("stores %s", (line, stored) => {
    expect(body(line)).toBe(stored);
  });

  it("counts the last byte in a line's length", () => {
    expect(hex(built(spectrumBasic, '20 PRINT "b"'))).toBe("00140500f52262220d");
  });

  it("warns of a keyword spelt out in a string for VAL", () => {
    expect(body('10 PRINT VAL "INT PI"')).toBe("f5b022494e5420504922");
    expect(spectrumBasic.parseLine('10 PRINT VAL "INT PI"').problems).toMatchObject([
      { severity: "warning", code: "keyword-in-string", start: 14, end: 17 },
    ]);
    expect(codes(['10 PRINT VAL "a+1";"INT";VAL "{INT}a";LEN "PI"'])).toEqual([]);
  });
});

describe("keywords and names", () => {
  it.each([
    ["10 for i=1 to int(rnd*6) step 2", "10 FOR i=1 TO INT (RND*6) STEP 2"],
    ["10 PRINT at 1,2;ink 3;chr$(65);a$( to 2)", "10 PRINT AT 1,2; INK 3;CHR$ (65);a$( TO 2)"],
    ["10 IFa=bTHENGOTO10", "10 IF a=b THEN GO TO 10"],
    ["10 FORi=aTOb:NEXTi", "10 FOR i=a TO b: NEXT i"],
    ["10 LET a=PEEK23672", "10 LET a=PEEK 23672"],
    ["10 LET a=rnd", "10 LET a=RND"],
    ["10 DEFFN f()=1:OPEN#2,a$:RANDOMISE:GOSUB 5", "10 DEF FN f()=1: OPEN #2,a$: RANDOMIZE : GO SUB 5"],
    ["10\tPRINT\u00a01  ", "10 PRINT 1"],
  ])("reads %s", (loose, listed) => {
    expect(body(loose)).toBe(body(listed));
  });

  it.each(["pi", "to", "ink", "line", "VAL1", "LEN", "TOTAL", "score", "INTEREST"])("keeps a variable %s", (name) => {
    const letters = hex(Buffer.from(name));
    expect(body(`10 LET ${name}=a: PRINT ${name}`)).toBe(`f1${letters}3d613af5${letters}`);
  });

  it("notes lower case once a listing", () => {
    expect(codes(["10 cls", "20 stop"])).toEqual(["lower-case-keyword"]);
  });

  it("gives typed pieces", () => {
    const line = "10 FOR I=1 TO n(2): READ a$: GO TO 30: REM x";
    const pieces = spectrumBasic
      .parseLine(line)
      .pieces.filter(({ kind }) => !/punctuation|separator|keyword/.test(kind));
    expect(pieces.map(({ kind, role, name, start, end }) => [line.slice(start, end), role ?? kind, name])).toEqual([
      ["10", "lineNumber", undefined],
      ["I", "loop", "i"],
      ["=", "operator", "="],
      ["1", "number", undefined],
      ["n", "read", "n()"],
      ["2", "number", undefined],
      ["a$", "assign", "a$"],
      ["30", "lineReference", undefined],
      ["x", "remark", undefined],
    ]);
  });

  it("goes on giving pieces after an error", () => {
    expect(spectrumBasic.parseLine("10 LET =1: NEXT i").pieces.at(-1)).toMatchObject({ name: "i", end: 17 });
  });
});

describe("errors", () => {
  it.each([
    ['10 SAVE !"a"', timexBasic, "SAVE ! needs a 128K's RAM disk: it is not 2068 BASIC"],
    ['10 LOAD *"a"', spectrum128Basic, "LOAD * needs an Interface 1 or a disk interface: it is not 128 BASIC"],
    ["10 CAT !", spectrumBasic, "needs a 128K's RAM disk: it is not 48K BASIC"],
  ])("name the drive that %s needs, and the BASIC that lacks it", (line, dialect, message) => {
    expect(dialect.tokenize([line]).problems[0].message).toContain(message);
  });

  it.each([
    ["10 REPEAT", "REPEAT", "not 48K BASIC"],
    ['10 PLAY "a"', "PLAY", "128K"],
    ["10 DIM p,n AS FLOAT", ",", "Boriel"],
    ['10 LOAD *"m";1;"x"', "*", "Interface 1"],
    ["10 PRINT MID$(a$,1)", "MID$", "slice"],
    ["10 LET x=1O", "O", "digit 0"],
    ["1O CLS", "O", "digit 0"],
    ["10 x=1", "x", "needs LET"],
    ["10 IF a THEN 20", "2", "GOTO"],
    ['10 LET a="x"', '"x"', "a number is needed"],
    ['10 PRINT "a', '"a', "no closing quote"],
    ["10 FOR ab=1 TO 2", "ab", "one letter"],
    ["10 PRINT 1e39", "1e39", "too big"],
    ['10 PRINT "ß"', "ß", "U+00DF"],
    ["10000 CLS", "10000", "9999"],
    [`10 PRINT ${"(".repeat(50_000)}`, "(", "nested too deeply"],
  ])("%#: points at the cause", (line, at, cause) => {
    expect(firstError(spectrumBasic, line)).toEqual({ at, message: expect.stringContaining(cause) });
  });

  it("sorts, replaces and deletes lines, and says so", () => {
    const lines = ["20 CLS", "10 NEW", "30 CLS", "10 STOP", "30"];
    expect(hex(built(spectrumBasic, lines))).toBe("000a0200e20d00140200fb0d");
    expect(codes(lines).sort()).toEqual(["duplicate-line", "duplicate-line", "empty-line", "line-order"]);
  });

  it("names the line at which memory runs out", () => {
    const lines = Array.from({ length: 50 }, (_, index) => `${index + 1} REM ${"x".repeat(994)}`);
    expect(spectrumBasic.tokenize(lines).problems).toMatchObject([{ code: "too-big", lineIndex: 41 }]);
  });

  it("refuses bad headers", () => {
    expect(codes(["# notation: klingon", "# auto-start: soon", "# tail: xyz"])).toEqual([
      "unknown-notation",
      "bad-header",
      "bad-header",
    ]);
  });
});

describe("notations", () => {
  it.each([
    ["typein", "{UDG A}▙©£{INK 2}", "908e7f601002"],
    ["zmakebas", "\\a\\:.\\*`\\{16}\\{0x2}", "908e7f601002"],
    ["basin", "\\a\\:.\\*\\`\\{i2vi}\\#065", "908e7f601002140141"],
    ["bas2tap", "{A}{+1}{(C)}{60}{INK 2}", "908e7f601002"],
    ["braces", "{GRAPHIC A}{2 GS1}{3 SPACES}", "908e8e202020"],
    ["typein", "a\\b\\@", "615c625c40"],
    ["typein", "{a}", "7b617d"],
  ])("detects and reads %s: %s", (notation, text, stored) => {
    const line = `10 PRINT "${text}"`;
    expect(spectrumBasic.detectNotation([line])).toEqual({ notation, note: expect.stringContaining("--notation") });
    expect(body(line, notation)).toBe(`f522${stored}22`);
  });

  it("says nothing where all readings agree", () => {
    expect(spectrumBasic.detectNotation(['10 print "a"', "20 end"])).toEqual({ notation: "typein" });
  });

  it("takes every character as it stands when printed", () => {
    expect(body('10 PRINT "{PI}"', "printed")).toBe("f5227b50497d22");
  });

  it("reads each special character as it says", () => {
    for (const { text, code } of spectrumBasic.specialCharacters)
      expect(built(spectrumBasic, `1 REM ${text}`)[5]).toBe(code);
  });
});
