import { describe, expect, it } from "vitest";
import { ZX81_FORMATS } from "../../../src/media/zx81/formats.ts";
import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { describeWithShared, sharedBytes, sharedText } from "../../support/requirements.ts";
import { bodyOf, built, firstError, hex } from "../sinclair/support.ts";

const body = (line: string, notation?: string) => bodyOf(zx81Basic, line, notation);

describe("ZX81 BASIC", () => {
  it("stores two quotes in a string as the quote image", () => {
    expect(body('10 PRINT "A""B"')).toBe("f50b26c0270b");
  });

  it("reads lower case and GO TO", () => {
    expect(body('10 if a$="y" then go to x')).toBe(body('10 IF A$="Y" THEN GOTO X'));
  });

  it("lets the Spectrum's words be variables", () => {
    expect(body("10 LET READ=DATA")).toBe("f1372a26291429263926");
  });

  it("warns of text that the ROM ignores after a tape's name", () => {
    expect(zx81Basic.parseLine("10 SAVE A$,1").problems).toMatchObject([{ severity: "warning", code: "ignored-text" }]);
    expect(body("10 SAVE A$,1")).toBe("f8260d1a1d");
  });

  it.each([
    ["10 CLS : STOP", ":", "one statement a line"],
    ["10 BORDER 1", "BORDER", "Spectrum"],
    ["10 PRINT 2^3", "^", "written **"],
    ['10 PRINT "HI!"', "!", "no character"],
  ])("refuses %s", (line, at, cause) => {
    expect(firstError(zx81Basic, line)).toEqual({ at, message: expect.stringContaining(cause) });
  });

  it.each([
    ["typein", "{%A }▐▀▒£", "a6808503080c"],
    ["zxtext2p", "%A% \\ :\\''\\###", "a6808503080c"],
    ["zmakebas", "a\\::\\ :\\''\\!:\\\\", "a6808503080c"],
    ["unicode", "[A]█▐▀▒£", "a6808503080c"],
    ["braces", "{INV A}{INV SPACE}{G8}{G7}{GRAPHIC A}£", "a6808503080c"],
  ])("detects and reads %s: %s", (notation, text, stored) => {
    const line = `10 PRINT "${text}"`;
    expect(zx81Basic.detectNotation([line]).notation).toBe(notation);
    expect(body(line, notation)).toBe(`f50b${stored}0b`);
  });

  it("reads the Towers article's escapes without being told", () => {
    expect(body("10 PRINT \"%A% \\ :\\''\"")).toBe("f50ba68085030b");
  });

  it("reads each special character as it says", () => {
    for (const { text, code } of zx81Basic.specialCharacters) expect(built(zx81Basic, `1 REM ${text}`)[5]).toBe(code);
  });

  it("decodes text in the machine's own codes", () => {
    expect(zx81Basic.decodeNativeText(Buffer.from("1d1cf51d761e1cfb76", "hex"))).toEqual(["10 PRINT 1", "20 CLS"]);
  });
});
describeWithShared("ZX81 listings beside the files that other tools made of them", () => {
  it.each([
    ["pauloscust-test_vars.b81", "pauloscust-test_vars.p", "eightyone"],
    ["ryangray-test1-p2txt-z.bas", "ryangray-test1.p", "zmakebas"],
    ["tomwhite-asteroids.bas", "tomwhite-asteroids.p", "zxtext2p"],
    ["tomwhite-lunar_lander.bas", "tomwhite-lunar_lander.p", "zxtext2p"],
  ])("builds %s", (listing, file, notation) => {
    const lines = sharedText("corpus/zx81/text", listing)
      .replace(/\\\r?\n/g, "")
      .split(/\r?\n/);
    const program = ZX81_FORMATS[0].read?.(sharedBytes("corpus/zx81/tape", file)).entries[0].program;
    expect(zx81Basic.detectNotation(lines).notation).toBe(notation);
    expect(hex(built(zx81Basic, lines, notation))).toBe(program && hex(program.bytes));
  });
});
