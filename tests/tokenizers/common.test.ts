import { describe, expect, it } from "vitest";
import { atariBasic } from "../../tokenizers/atari/dialect.ts";
import { locomotiveBasic10, locomotiveBasic11 } from "../../tokenizers/locomotive/dialect.ts";
import { spectrumBasic } from "../../tokenizers/spectrum/dialect.ts";
import { zx81Basic } from "../../tokenizers/zx81/dialect.ts";

const DIALECTS = [spectrumBasic, zx81Basic, atariBasic, locomotiveBasic10, locomotiveBasic11];

describe.each(DIALECTS)("$title", (dialect) => {
  const built = (...lines) => dialect.tokenize(lines);
  const bytes = (...lines) => {
    const { program, problems } = built(...lines);
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
    return program.bytes;
  };
  const faults = (...lines) => built(...lines).problems.map(({ code, lineIndex }) => [code, lineIndex]);
  const printing = (text) => bytes(`10 PRINT "${text}"`);

  it("takes {SPACE}, at the end of a line too", () => {
    expect(printing("A{SPACE}B")).toEqual(printing("A B"));
    expect(bytes("10 REM A{SPACE}").length).toBe(bytes("10 REM A").length + 1);
  });

  it.each(["{$1A}{$2B}{$3C}", "{$1A2B3C}", "{$1A 2B 3C}", "{$1a2b 3c}"])("takes %s as bytes", (text) => {
    expect(printing(text).length).toBe(printing("ABC").length);
    expect(printing(text).join()).toContain([0x1a, 0x2b, 0x3c].join());
  });

  it("takes neither in the printed notation", () => {
    const read = (text) => built("# notation: printed", `10 REM ${text}`).program.bytes.length;
    expect([read("{SPACE}"), read("{$1A2B}")]).toEqual([read("1234567"), read("1234567")]);
  });

  it.each(["{$7B}SPACE{$7D}", "{$7B}$1A2B{$7D}", "{$7B}$1a 2b{$7D}"])("lists %s so that it stays text", (text) => {
    const { program } = built(`10 PRINT "${text}"`, `20 REM ${text}`);
    expect(bytes(...dialect.list(program).lines)).toEqual(program.bytes);
  });

  it("keeps the name, the start and the order of lines through a listing", () => {
    const { program } = built('# Name: " A\\u00a3"', "#auto-start:20", "# order: as-written", "20 STOP", "10 STOP");
    expect(program).toMatchObject({ name: " A£", autoStart: 20 });
    expect(program.bytes).not.toEqual(bytes("10 STOP", "20 STOP"));
    expect(built(...dialect.list(program).lines)).toEqual({ program, problems: [] });
    expect(built("# auto-start: none").program.autoStart).toBeNull();
  });

  it("refuses a bad header", () => {
    expect(faults("10 STOP", "# auto-start: soon")).toEqual([["bad-header", 1]]);
    expect(faults("# notation: morse", "10 STOP")).toEqual([["unknown-notation", null]]);
    expect(dialect.detectNotation(["# notation: Printed"])).toEqual({ notation: "printed" });
  });

  it("sorts, replaces and deletes lines, and says so", () => {
    const lines = ["20 STOP", "# a comment", "", "10 STOP", "30 STOP", "20 RETURN", "30", "\x1a\0\0"];
    expect(bytes(...lines)).toEqual(bytes("10 STOP", "20 RETURN"));
    expect(faults(...lines)).toEqual([
      ["empty-line", 6],
      ["line-order", 3],
      ["duplicate-line", 5],
      ["duplicate-line", 6],
    ]);
  });
});

it("says that a CPC's {SPACE} is read as an escape, even under the headers that list writes", () => {
  const noteOn = (text) => locomotiveBasic11.detectNotation(["# machine: cpc6128", `10 PRINT "${text}"`]).note;
  expect(noteOn("{SPACE}")).toContain("read as an escape");
  expect(noteOn("{BEL}")).toBeUndefined();
});

it.each(["{SP}", "{SPACE}", "{$20}"])("takes %s after a CPC's DEFINT", (space) => {
  expect(locomotiveBasic11.parseLine(`10 DEFINT a-z${space}`).problems).toEqual([]);
});
