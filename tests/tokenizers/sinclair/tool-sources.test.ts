import { describe, expect, it } from "vitest";
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { spectrumBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { describeWithShared, sharedBytes, sharedText } from "../../support/requirements.ts";
import { bodyOf, firstError, hex } from "./support.ts";

function rewritten(dialect: Dialect, rows: string[]) {
  const edits = dialect.rewriteSource?.(rows)?.edits;
  const edited = [...rows];
  for (const { row, start, end, text } of edits?.toReversed() ?? []) {
    edited[row] = edited[row].slice(0, start) + text + edited[row].slice(end);
  }
  return edits && edited;
}

const read = (dialect: Dialect, lines: string[]) => dialect.tokenize(lines, dialect.detectNotation(lines));

describe("labels", () => {
  it("numbers lines as zmakebas -l does", () => {
    const source = [
      "gosub @draw-it",
      "# note",
      "@again:",
      "",
      '  print "\\@again";\\',
      '  val "@again"',
      "@draw-it: goto @end",
      "@end:",
    ];
    expect(rewritten(spectrumBasic, source)).toEqual([
      "10 gosub 14",
      "# note",
      "",
      "",
      '12 print "\\@again";\\',
      '  val "12"',
      "14 goto 16",
      "",
    ]);
  });

  it("goes on from a line that has a number", () => {
    expect(rewritten(zx81Basic, ["100 CLS", "@A: SCROLL", "GOTO @A"])).toEqual([
      "100 CLS",
      "102 SCROLL",
      "104 GOTO 102",
    ]);
  });

  it("leaves alone a forum's page that speaks of labels", () => {
    expect(rewritten(spectrumBasic, ["@sam: you can write goto @top there.", "Thanks!", "10 CLS"])).toBeUndefined();
  });
});

describe("BASin", () => {
  const HEADERS = [
    "Check 0123ABCD",
    "Auto 20",
    'Var b$: Str = "\\a"',
    "Var hi: Num = -3",
    "Var f: NumFOR = 1, 2, -1, 300, 2",
  ];

  it("takes the start and the variables from its headers", () => {
    const lines = rewritten(spectrumBasic, [...HEADERS, "20 CLS"]) ?? [];
    const { program, problems } = read(spectrumBasic, lines);
    expect(problems).toEqual([]);
    expect(program.autoStart).toBe(20);
    expect(hex(program.variables ?? new Uint8Array())).toBe(
      ["42010090", "a8e900fffdff00", "e6 0000010000 0000020000 00ffffff00 2c01 02"].join("").replaceAll(" ", ""),
    );
  });

  it("takes 8224 for no start, and warns of an array that is not filled", () => {
    const { program, problems } = read(spectrumBasic, ["#Auto 8224", "#Var a: NumArray(3) = 1, 2", "20 CLS"]);
    expect(Object.keys(program).sort()).toEqual(["bytes", "name"]);
    expect(problems).toMatchObject([{ severity: "warning", lineIndex: 1 }]);
  });
});

describeWithShared("zx81-decompile", () => {
  it("saves the variables that the ZX81 saved", () => {
    const lines = sharedText("corpus/zx81/text", "pauloscust-test_vars.b81").split(/\r?\n/);
    const saved = sharedBytes("corpus/zx81/tape", "pauloscust-test_vars.p");
    const variablesStart = saved[7] + 256 * saved[8] - 0x4009;
    expect(read(zx81Basic, lines).program.variables).toEqual(Uint8Array.from(saved.subarray(variablesStart, -1)));
  });
});

it.each(["#AUTOSTART=20", "#!basic-start=20", "#!  basic-start = 20"])("starts a ZX81 program by %s", (header) => {
  expect(read(zx81Basic, [header, "10 STOP", "20 CLS"]).program.autoStart).toBe(20);
  expect(zx81Basic.rewriteSource?.([header])).toEqual({ edits: [] });
});

it.each([
  [spectrumBasic, "basin", '1 PRINT "\\{i2vi}\\{a5,16}"', "f5221002140116051022"],
  [spectrumBasic, "bas2tap", '1 PRINT "{ink 2}{TAB 3,0}"', "f522100217030022"],
  [spectrumBasic, "zmakebas", "1 print bin 0x1f", "f5c4307831660e00001f0000"],
  [spectrumBasic, "zmakebas", '1 PRINT "A\\\\B"', "f522415c4222"],
  [spectrumBasic, "zmakebas", "1 REM ME\\*", "ea4d457f"],
  [zx81Basic, "bastop", "1 REM [62][1][RND]#", "ea3e01400c"],
  [zx81Basic, "bastop", '1 [PRINT] "%A"', "f50ba60b"],
  [zx81Basic, "unicode", "1 REM [1][2]", "ea9d9e"],
  [zx81Basic, "typein", "1 REM 🅰░", "eaa608"],
])("detects and reads, case %#", (dialect, notation, line, body) => {
  expect(dialect.detectNotation([line]).notation).toBe(notation);
  expect(bodyOf(dialect, line, notation)).toBe(body);
});

it("stores an accented letter plain, with a warning", () => {
  expect(bodyOf(spectrumBasic, '1 PRINT "¡é"')).toBe(bodyOf(spectrumBasic, '1 PRINT "!e"'));
  expect(bodyOf(zx81Basic, '1 PRINT "é"')).toBe(bodyOf(zx81Basic, '1 PRINT "E"'));
  expect(spectrumBasic.parseLine('1 PRINT "é"').problems).toMatchObject([{ severity: "warning" }]);
});

it.each([
  [spectrumBasic, "1 IF a=>2 THEN STOP", "write >="],
  [spectrumBasic, "1 PRINT RND(1)", "RND takes no argument"],
  [spectrumBasic, "1 PRINT 2**3", "written ^"],
])("explains another BASIC's habit, case %#", (dialect, line, advice) => {
  expect(firstError(dialect, line)?.message).toContain(advice);
});

it("does not count assigning to part of a string as making it", () => {
  const roles = spectrumBasic.parseLine('1 LET a$(2)="x": LET b$="y"').pieces.flatMap(({ role }) => role ?? []);
  expect(roles).toEqual(["read", "assign"]);
});
