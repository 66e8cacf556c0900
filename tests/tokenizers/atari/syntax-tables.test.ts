/** Cases read off revision C's syntax tables, as The Atari BASIC Source Book's listing gives them. */

import { expect, it } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { build, errorsOf } from "./listings.ts";

it.each([
  'A$ (1)="X"',
  "DIM",
  "DIM A(1),",
  "STATUS #1,A(1):NOTE #1,A(1),A(2):POINT #1,A(1),A(2)",
  'IF A$="X"=1 THEN 10:? "NEVER"',
  "A=1--B:A=--1:A=2*-B:A=-(NOT B)",
  'PRINT #6:PRINT #6,:LIST "P:",:LIST "P:",1,2',
])("accepts %s", (statement) => {
  expect(errorsOf([`10 ${statement}`])).toEqual([]);
});

it.each([
  ...["READ A(1)", "INPUT A$(1)", "GET #1,A(1)", "LOCATE 1,1,A(1)", "FOR A(1)=1 TO 2", "NEXT A(1)"].map((statement) => [
    statement,
    "no subscript",
  ]),
  ["POINT #1,2,3", "only from variables"],
  ["ON A GOS.10", "in full"],
  ["A=-NOT B", "revision A"],
  ["A=NOT -B", "revision A"],
  ["GO SUB 10", "one word"],
  ["A=2**3", "written ^"],
  ["A=2↑3", "written ^"],
  ["A=B&3", "Turbo-BASIC XL"],
])("refuses %s", (statement, advice) => {
  expect(errorsOf([`10 ${statement}`])).toEqual([expect.stringContaining(advice)]);
});

it("warns once of another BASIC's function, unless the program makes the name its own", () => {
  const { problems } = atariBasic.tokenize(["10 DIM TAN(1):? TAB(5);DPEEK(88);TAN(1);TAB(1);RND"]);
  expect(problems.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    expect.stringMatching(/^warning TAB is Microsoft BASIC/),
    expect.stringMatching(/^warning DPEEK is Turbo-BASIC XL/),
    expect.stringMatching(/^warning RND .* needs brackets/),
  ]);
});

it("notes lower case once in a listing", () => {
  expect(atariBasic.tokenize(["10 Graphics 0", "20 End"]).problems).toMatchObject([{ code: "lower-case" }]);
});

it.each([
  ["braces", "{=}{-}{2DOWN}", "|_{DOWN}{DOWN}"],
  ["brackets", "[CLEAR][2 LEFT]PRESS [RETURN]", "{CLEAR}{LEFT}{LEFT}PRESS [RETURN]"],
  ["typein", "PRESS [ESC] OR [CLEAR]", "PRESS [ESC] OR [CLEAR]"],
])("detects %s in %s", (notation, written, meant) => {
  const lines = [`10 ? "${written}"`];
  expect(atariBasic.detectNotation(lines).notation).toBe(notation);
  expect(build(lines, notation)).toEqual(build([`10 ? "${meant}"`]));
});
