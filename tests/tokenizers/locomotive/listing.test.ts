import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { locomotiveBasic11 as basic, locomotiveBasic10 } from "../../../tokenizers/locomotive/dialect.ts";
import { expectRoundTrip, fromHex, hex, MODELS, programOfTokens } from "./programs.ts";
import { randomLine } from "./random-lines.ts";

const build = (...lines: string[]) => basic.tokenize(lines).program.bytes;
const tokensOf = (text: string) => hex(build(`10 ${text}`).subarray(4, -3));
const codesOf = (...lines: string[]) => basic.tokenize(lines).problems.map(({ code }) => code);
const latin1 = (text: string) => Uint8Array.from(Buffer.from(text, "latin1"));

describe("escapes", () => {
  it.each(["{CAN}", "{^X}", "{CTRL X}", "{&18}", "{$18}", "\x18", "␘"])("reads %j as code 24", (text) => {
    expect(tokensOf(`?"${text}"`)).toBe("bf 22 18 22");
  });

  it("keeps other text in braces, and all of it in the printed notation", () => {
    expect(tokensOf('?"{}{NO}"')).toBe("bf 22 7b 7d 7b 4e 4f 7d 22");
    const { bytes } = basic.tokenize(['10 ?"{BS}"'], { notation: "printed" }).program;
    expect(expectRoundTrip(basic, bytes)).toEqual(['10 PRINT"{&7B}BS}"']);
    expect(basic.detectNotation(['10 ?"{BS}"']).note).toMatch(/printed/);
    expect(basic.detectNotation(['10 ?"{NO}"']).note).toBeUndefined();
  });

  it("refuses a character that the CPC lacks, unless it is in a remark", () => {
    expect(basic.parseLine('10 ?"ß"').problems).toMatchObject([{ severity: "error", start: 5, end: 6 }]);
    expect(basic.parseLine("10 REM 😀").problems).toMatchObject([{ severity: "warning", start: 7, end: 9 }]);
    expect(codesOf("10 a=£1")).toEqual(["dropped-character"]);
  });

  it("offers special characters that read back as their codes", () => {
    for (const { text, code } of basic.specialCharacters) expect(build(`1 '${text}`)[6], text).toBe(code);
  });
});

describe("list", () => {
  it.each([
    ["a1 20 0d 00 00 eb 20 eb 20 1e 0a 00 20 01 97 20 8a", "IF k THEN 10 ELSE CLS"],
    ["bf 22 00 0d 1a a3 e9 20", 'PRINT"{NUL}{CR}{SUB}£■{SP}'],
    ["bf 0d 00 00 e1", "PRINT{}a"],
    ["ad 20 19 01", "MODE {&19 01}"],
    ["0d 00 00 66 69 6c ec ef 0f", "{name fill}=1"],
    ["c5 61 62", "REM{&61}b"],
    ["8c 20 a3 2c 22 a3 22", 'DATA {&A3},"£"'],
    ["bf 20 1f cd cc cc 4c 7d 2c 1f 00 00 00 00 81", "PRINT 0.1,1.0"],
    ["", "{}"],
  ])("writes %s as %s", (tokens, text) => {
    expect(expectRoundTrip(basic, programOfTokens([10, fromHex(tokens)]))).toEqual([`10 ${text}`]);
  });

  it("keeps what RUN left in headers, and drops it once the program changes", () => {
    const lines = expectRoundTrip(basic, programOfTokens([10, fromHex("0b 05 00 e1 ef 0f 01 a0 20 1d 6f 01")]));
    expect([lines[0], lines[2]]).toEqual(["10 a=1:GOTO 10", "# run-marks: 4:0B0500 9:1D6F01"]);
    expect(codesOf("5 CLS", ...lines)).toEqual(["stale-run-marks"]);
    expect(build("5 CLS", ...lines)).toEqual(build("5 CLS", "10 a=1:GOTO 10"));
    expect(codesOf(lines[0], lines[1], "# run-marks: 99:0B0500")).toEqual(["bad-header"]);
  });

  it("keeps line 0, disorder and a broken ending", () => {
    const bytes = programOfTokens([20, [0x8a]], [0, [0x8a]]).fill(0xff, -1);
    const headers = ["# order: as-written", "# limits: off", "# ending: 00 FF"];
    expect(expectRoundTrip(basic, bytes)).toEqual([...headers, "20 CLS", "0 CLS"]);
  });

  it("reports bytes after the end", () => {
    const { lines, notes } = basic.list({ name: "", bytes: Uint8Array.of(...build("10 CLS"), 1, 2, 3) });
    expect([lines, notes]).toEqual([["10 CLS"], ["3 bytes after the program's end are not listed"]]);
  });

  it.each(MODELS)("gives back any typed line on the %s, whatever bytes are changed in it", (_, dialect) => {
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
    const property = fc.property(randomLine, changes, (line, edits) => {
      const tokens = dialect.tokenize([line]).program.bytes.slice(4, -3);
      for (const [place, byte] of edits) tokens[place % tokens.length] = byte;
      expectRoundTrip(dialect, programOfTokens([10, tokens], [20, [0x8a]]));
    });
    fc.assert(property, { seed: 464, numRuns: 2000 });
  });

  it("gives back any bytes as a line, and any program cut short", () => {
    const property = fc.property(fc.uint8Array({ maxLength: 400, size: "max" }), fc.nat(), (tokens, cut) => {
      const bytes = programOfTokens([1, tokens]);
      expectRoundTrip(basic, bytes);
      expectRoundTrip(basic, bytes.subarray(0, cut % bytes.length));
    });
    fc.assert(property, { seed: 6128, numRuns: 100 });
  });
});

describe("tokenize", () => {
  it("sorts, replaces and deletes lines as the keyboard does", () => {
    const lines = ["20 END", "10 STOP", "30 NEW", "10 CLS", "30"];
    expect(build(...lines)).toEqual(build("10 CLS", "20 END"));
    expect(codesOf(...lines)).toContain("empty-line");
  });

  it("stores a line that is too long to type, and says so", () => {
    const line = `10 REM ${"x".repeat(260)}`;
    expect([build(line).length, codesOf(line)]).toEqual([269, ["line-too-long"]]);
  });

  it("never throws", () => {
    const lines = fc.array(fc.string({ unit: "binary" }).map((text) => `1${text}`));
    const property = fc.property(lines, (listing) => locomotiveBasic10.tokenize(listing).program.bytes.length >= 2);
    fc.assert(property, { seed: 1 });
    expect(codesOf(`1 a=${"(".repeat(200_000)}`)).toEqual(["line-too-long"]);
  });
});

describe("decodeNativeText", () => {
  it("reads SAVE ,A text", () => {
    const file = latin1('10 ?"a\n\rb\xa3{BS}"\r\n20\tCLS\r\n\x1a30 junk');
    expect(basic.decodeNativeText(file)).toEqual(['10 ?"a{LF}b£{&7B}BS}"', "20␉CLS"]);
  });

  it("reads a file with line feeds alone", () => {
    expect(basic.decodeNativeText(latin1("10 CLS\n20 END\n\0\0"))).toEqual(["10 CLS", "20 END"]);
  });
});

it("stores an accented letter plain, with a warning", () => {
  const { program, problems } = basic.tokenize(['10 ?"été"']);
  expect(program.bytes).toEqual(basic.tokenize(['10 ?"ete"']).program.bytes);
  expect(problems.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
});
