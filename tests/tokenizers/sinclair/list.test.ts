import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SPECTRUM_FORMATS } from "../../../src/media/spectrum/formats.ts";
import { ZX81_FORMATS } from "../../../src/media/zx81/formats.ts";
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { spectrumBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { describeWithShared, sharedBytes, sharedFiles } from "../../support/requirements.ts";
import { randomSpectrumLines } from "../spectrum/random-lines.ts";
import { randomZx81Lines } from "../zx81/random-lines.ts";
import { built, hex } from "./support.ts";

const MACHINES = [
  { family: "spectrum", dialect: spectrumBasic, formats: SPECTRUM_FORMATS, randomLines: randomSpectrumLines },
  { family: "zx81", dialect: zx81Basic, formats: ZX81_FORMATS, randomLines: randomZx81Lines },
];

/** Returns the BASIC lines. */
function expectRoundTrip(dialect: Dialect, bytes: Uint8Array) {
  const { lines } = dialect.list({ name: "", bytes });
  expect(lines.filter((line) => /[\s\\]$|[^ -~£©▀-▟]/.test(line))).toEqual([]);
  expect(hex(built(dialect, lines, dialect.detectNotation(lines).notation))).toBe(hex(bytes));
  return lines.filter((line) => !line.startsWith("#"));
}

describe.each(MACHINES)("listing $family programs", ({ family, dialect, formats, randomLines }) => {
  it("lists a sound line as LIST shows it", () => {
    for (const { text } of randomLines(1, 600)) expect(expectRoundTrip(dialect, built(dialect, text))).toEqual([text]);
  });

  it("gives back any bytes at all", () => {
    const anyBytes = fc.uint8Array({ maxLength: 120, size: "max" });
    const property = fc.property(anyBytes, (bytes) => void expectRoundTrip(dialect, Uint8Array.of(0, 1, ...bytes)));
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("gives back a damaged program", () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
    const property = fc.property(fc.nat(), damage, (seed, changes) => {
      const bytes = built(
        dialect,
        randomLines(seed, 4).map(({ text }) => text),
      );
      for (const [place, value] of changes) bytes[place % bytes.length] = value;
      expectRoundTrip(dialect, bytes);
    });
    fc.assert(property, { seed: 2, numRuns: 400 });
  });

  it("keeps the name and auto-start, and reports saved variables", () => {
    const program = { name: " A  B", autoStart: 10, bytes: built(dialect, "10 CLS") };
    const { lines, notes } = dialect.list({ ...program, variables: new Uint8Array(6) });
    expect(dialect.tokenize(lines).program).toEqual(program);
    expect(notes).toEqual([expect.stringContaining("6 bytes of variables")]);
  });

  describeWithShared("from real tapes", () => {
    it("gives back every program, with no line in hexadecimal", () => {
      const programs = sharedFiles("corpus", family, "tape").flatMap((file) => {
        const format = formats.find(({ name }) => file.endsWith(`.${name}`));
        const entries = format?.read?.(sharedBytes("corpus", family, "tape", file)).entries ?? [];
        return entries.flatMap(({ program }) => program ?? []);
      });
      expect(programs.length).toBeGreaterThan(70);
      const lines = programs.flatMap(({ bytes }) => expectRoundTrip(dialect, bytes));
      expect(lines.filter((line) => line.includes("{RAW"))).toEqual([]);
    }, 60_000);
  });
});

describe("the escapes that list writes", () => {
  it.each([
    [spectrumBasic, '10 PRINT "{INK 2}{AT 1,2}{UDG A}▄£{INT}{PI}"', "000a0e00f5221002160102908c60baa7220d"],
    [spectrumBasic, "10 GO TO 1{=20}", "000a0900ec310e00001400000d"],
    [spectrumBasic, "10 PRINT .5{=$8000000000}", "000a0a00f52e350e80000000000d"],
    [spectrumBasic, "10 PRINT 1{=}", "000a0300f5310d"],
    [spectrumBasic, "10 DEF FN f(x{=3})=x", "000a0e00ce6628780e0000030000293d780d"],
    [spectrumBasic, "10 REM a{SPACE}", "000a0400ea61200d"],
    [spectrumBasic, "10 REM {$7B}INK 2}", "000a0900ea7b494e4b20327d0d"],
    [spectrumBasic, "10 PRINT {'PI'}", "000a0400f550490d"],
    [spectrumBasic, "0 {LENGTH 65535}CLS", "0000fffffb0d"],
    [spectrumBasic, "10 {UNENDED}CLS", "000a0100fb"],
    [spectrumBasic, "10 {UNCHECKED}CAT 1", "000a0900cf310e00000100000d"],
    [zx81Basic, '10 PRINT "{%AB}""{GREY TOP}"', "000a0800f50ba6a7c00a0b76"],
    [zx81Basic, "10 REM {$7E7676}{TAN}", "000a0600ea7e7676c976"],
  ])("%#: reads and writes one line", (dialect, text, stored) => {
    expect(expectRoundTrip(dialect, Buffer.from(stored, "hex"))).toEqual([text]);
  });

  it("keeps lines that are repeated or out of order, and bytes that are no line", () => {
    const bytes = Buffer.from("00140200fb0d000a0200fb0d000a0200e20d8001", "hex");
    expect(expectRoundTrip(spectrumBasic, bytes)).toEqual(["20 CLS", "10 CLS", "10 STOP"]);
  });

  it("keeps a name that holds a keyword, though no line assigns it", () => {
    expect(expectRoundTrip(spectrumBasic, Buffer.from("000a0400f570690d", "hex"))).toEqual(["10 PRINT pi"]);
  });
});
