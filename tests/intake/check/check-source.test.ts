import { describe, expect, it } from "vitest";
import { checkSource } from "../../../src/intake/check/check-source.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { programOf } from "../../support/machines.ts";
import { open, SAMPLES } from "../samples.ts";

const check = async (machine: string, text: string) =>
  checkSource(await open(text.replaceAll(" / ", "\n"), { machine }));

describe("check", () => {
  it.each(Object.entries(SAMPLES))("finds nothing in a sound listing for the %s", async (machine, lines) => {
    expect((await check(machine, lines.join("\n"))).filter(({ severity }) => severity !== "note")).toEqual([]);
  });

  it.each([
    ["atari800", "10 END / 10 STOP", "duplicate-line", 2, 1],
    ["cpc6128", "20 END / 10 STOP", "line-order", 2, 1],
    ["atari800", "10 ON 1 GOSUB 10,25 / 20 RETURN", "missing-line", 1, 18],
    ["spectrum48", "10 GO TO 15 / 20 STOP", "missing-line", 1, 10],
    ["zx81", "10 PRINT A / 20 PRINT A", "unset-variable", 1, 10],
    ["cpc6128", "10 a%=1:PRINT a", "unset-variable", 1, 15],
    ["spectrum48", "10 LET a(1)=2", "undimensioned-array", 1, 8],
    ["atari800", '10 A$="X"', "undimensioned-array", 1, 4],
    ["cpc6128", "10 FOR i=1 TO 2:NEXT i:NEXT j", "next-without-for", 1, 29],
    ["zx81", "10 NEXT I", "next-without-for", 1, 4],
    ["spectrum48", "10 FOR i=1 TO 2", "for-without-next", 1, 8],
    ["spectrum48", "10 RETURN", "return-without-gosub", 1, 4],
    ["atari800", "10 READ A", "read-without-data", 1, 4],
    ["atari800", "10 READ V:? V / 20 DATA 1,2, / 30 DATA 3,4", "empty-data-item", 2, 12],
    ["cpc6128", "10 WHILE 1", "while-without-wend", 1, 4],
    ["atari800", "10 REM TITLE 20 GRAPHICS 0 / 30 END", "line-in-remark", 1, 14],
  ])("on the %s warns of %s", async (machine, text, code, line, column) => {
    expect(await check(machine, text)).toMatchObject([{ code, line, column, severity: "warning" }]);
  });

  it.each([
    ["atari800", "10 TRAP 40000:RESTORE 15 / 20 DATA 1"],
    ["cpc6128", "10 ON ERROR GOTO 0:a(1)=2:PRINT a(1)"],
    ["cpc6128", '10 DEFSTR a:a="x":PRINT a$:FOR i=1 TO 2:NEXT'],
    ["cpc6128", "10 ON BREAK GOSUB 20:EVERY 5 GOSUB 20 / 20 RETURN"],
    ["spectrum48", '10 DEF FN d(n)=n*2: LET a$="xy": PRINT a$(1);FN d(1)'],
  ])("on the %s accepts %s", async (machine, text) => {
    expect(await check(machine, text)).toEqual([]);
  });

  it("points at a letter for a digit, and offers the name that was meant", async () => {
    expect(await check("atari800", "10 X=1O")).toMatchObject([
      { severity: "error", column: 7, message: expect.stringContaining("0") },
    ]);
    expect((await check("atari800", "10 C0=1:? CO"))[0].message).toContain("did you mean C0?");
  });

  it("checks an image's program through its listing", async () => {
    const machine = machineNamed("spectrum48");
    const image = machine.formats[0].write([programOf(machine, "10 PRINT q")]);
    expect(checkSource(await open(image))).toMatchObject([{ code: "unset-variable", basicLine: 10 }]);
  });
});
