import fc from "fast-check";
import { expect, it } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { withoutSavedState } from "../../../tokenizers/atari/layout-headers.ts";
import { joinSaveFile, saveFileFault, splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { hexOf } from "../../../tokenizers/bytes.ts";
import { build } from "./listings.ts";

const SAMPLE = [
  '10 DIM A$(9),B(2,3):A$="{CLEAR}{inv:HI}"',
  "20 FOR I=1 TO 9 STEP 0.5:B(1,2)=-I^2:NEXT I",
  '30 IF NOT I AND A$<>"" THEN PRINT #6;A$(1,2),1.0E-03',
  "40 DATA 1,X{SPACE}",
];

const listed = (bytes: Uint8Array) => atariBasic.list({ name: "", bytes });

function expectRoundTrip(bytes: Uint8Array, expected = bytes) {
  const lines = listed(bytes).lines.map((line) => line.trimEnd());
  expect(hexOf(build(lines, atariBasic.detectNotation(lines).notation))).toBe(hexOf(expected));
  return lines;
}

it("lists a plain program with no headers", () => {
  expect(listed(build(SAMPLE))).toEqual({ lines: SAMPLE, notes: [] });
});

it("keeps unused variables, their order, and lines out of order", () => {
  const lines = ["# order: as-written", "# variables: Z B$ C() A", "20 A=1", "10 END"];
  expect(listed(build(lines)).lines).toEqual(lines);
});

it("keeps a line that the ROM refused", () => {
  const body = Buffer.from("0e37413d313aba423d329b", "hex");
  const bytes = joinSaveFile({ ...splitSaveFile(build([])), lines: [{ number: 10, body }] });
  expect(expectRoundTrip(bytes)).toEqual(["10 ERROR-   A=1:{inv::}B=2"]);
});

it("names the variables of a protected program, which can then be edited", () => {
  const bytes = build(SAMPLE);
  splitSaveFile(bytes).nameTable.fill(0x9b);
  const lines = expectRoundTrip(bytes);
  expect(lines).toContain("20 FOR V2=1 TO 9 STEP 0.5:V1(1,2)=-V2^2:NEXT V2");
  expect(listed(bytes).notes).toEqual([expect.stringContaining("scrambled")]);
  expect(listed(build([...lines, "50 Q=V2"])).lines.at(-1)).toBe("50 Q=V2");
});

it("reports saved values and the saving command, and lists neither", () => {
  const file = splitSaveFile(build(["10 A=7"]));
  const valueTable = Buffer.from("0000400700000000", "hex");
  const tail = Buffer.from("00800b0b190f03443a5816", "hex");
  expect(listed(joinSaveFile({ ...file, valueTable, tail }))).toEqual({
    lines: ["10 A=7"],
    notes: [expect.stringMatching(/values that the variables had and the command that saved it/)],
  });
});

it("keeps bytes hidden behind the direct-mode line", () => {
  const tail = Buffer.from("008006063416" + "68a90160", "hex");
  const bytes = joinSaveFile({ ...splitSaveFile(build(["10 END"])), tail });
  expect(expectRoundTrip(bytes)).toEqual(["# tail: 00800606341668A90160", "10 END"]);
});

it("drops saved values that no longer fit the variables", () => {
  const bytes = build(["# variables: A$ B", "# value-table: 0000400700000000", "10 B=1"]);
  expect(hexOf(splitSaveFile(bytes).valueTable)).toBe("80000000000000000001000000000000");
});

it("shows Turbo-BASIC XL's tokens for what they are", () => {
  const lines = [{ number: 10, body: Uint8Array.of(6, 0x3c, 0x16) }];
  expect(listed(joinSaveFile({ ...splitSaveFile(build([])), lines }))).toEqual({
    lines: ["# dialect: turbo-basic-xl", "10 REPEAT"],
    notes: [],
    unrunnable: [{ number: 10, cause: expect.stringContaining("Turbo-BASIC XL") }],
  });
  expect(build(["10 {tokens:063C16}"])).toEqual(build(["# dialect: turbo-basic-xl", "10 REPEAT"]));
});

it("writes a constant that holds its own sign apart from a typed minus", () => {
  const lines = ["# dialect: turbo-basic-xl", "10 PAUSE {-1}+-1"];
  expect(hexOf(splitSaveFile(build(lines)).lines[0].body)).toBe("164D0EC0010000000025360E40010000000016");
  expect(listed(build(lines)).lines).toEqual(lines);
});

it("keeps to hexadecimal where new tokens make no sense as Turbo-BASIC XL", () => {
  // BASIC XL's ENDIF is the other's UNTIL, which wants a condition.
  expect(listed(build(["10 {tokens:063D16}"]))).toMatchObject({
    lines: ["# 10 UNTIL", "10 {tokens:063D16}"],
    notes: [expect.stringContaining("not Atari BASIC")],
  });
});

it("lists any characters in a string or a remark as text", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 60 }), (codes) => {
    const text = Array.from(codes, (code) => `{$${hexOf([code])}}`).join("");
    expect(expectRoundTrip(build([`10 ? "${text}"`, `20 REM ${text}`]))).toHaveLength(2);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

it("lists random sound lines as text", () => {
  const constant = fc.tuple(fc.nat(), fc.integer({ min: -99, max: 80 })).map(([digits, power]) => `${digits}E${power}`);
  const { sum } = fc.letrec<{ term: string; sum: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(constant, fc.constantFrom("A", "COST", "TOTAL", "-B", "--1", "NOT C", 'A$<"X"', "LEN(STR$(1))")),
      fc.tuple(fc.constantFrom("", "SIN", "Q", "USR"), tie("sum")).map(([name, inner]) => `${name}(${inner})`),
    ),
    sum: fc
      .tuple(tie("term"), fc.constantFrom("+", "-", "^", "<>", " OR "), tie("term"))
      .map((parts) => parts.join("")),
  }));
  const template = fc.constantFrom("X=@", "IF @ THEN ? @;", "ON @ GOSUB 1", "LET NOTE=@", "POS.@,1", "A$(@)=CHR$(1)");
  const property = fc.property(template, sum, (form, value) => {
    const line = `10 ${form.replaceAll("@", value)}`;
    fc.pre(!atariBasic.parseLine(line).problems.some(({ code }) => code === "line-too-long"));
    expect(expectRoundTrip(build([line]))).toHaveLength(1);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

it("gives back any mutated program, but for its saved state", () => {
  const original = build(SAMPLE);
  const change = fc.tuple(fc.nat(original.length - 1), fc.nat(255));
  const property = fc.property(fc.array(change, { maxLength: 8 }), (changes) => {
    const bytes = original.slice();
    for (const [offset, value] of changes) bytes[offset] = value;
    expectRoundTrip(bytes, saveFileFault(bytes) ? bytes : joinSaveFile(withoutSavedState(splitSaveFile(bytes))));
  });
  fc.assert(property, { seed: 4, numRuns: 800 });
});
