import { expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";

const problemsOf = (definition, text: string) => definition.modelProblems(definition.dialect.parseLine(text), text);

it.each([
  [cpc464, "10 POKE &B7C3,1", "&B7C3", /use &B1C8/],
  [cpc464, "10 POKE 47043,1", "47043", /use &B1C8/],
  [cpc464, "10 POKE -18493,1", "18493", /use &B1C8/],
  [cpc464, "10 a=&B7C3", "&B7C3", /use &B1C8/],
  [cpc464, "10 CALL &BD3D", "&BD3D", /KM FLUSH only on/],
  [cpc464, "10 |DISC", "|DISC", /needs AMSDOS/],
  [cpc6128, "10 POKE &B1C8,1", "&B1C8", /use &B7C3/],
  [cpc6128, "10 x=PEEK(&B188)", "&B188", /use &B8B5/],
  [cpc6128, "10 POKE &B1CF+i,8", "&B1CF", /no such variable/],
])("warns of the other model's address (%#)", (definition, text, fragment, message) => {
  const [problem, ...rest] = problemsOf(definition, text);
  expect(rest).toEqual([]);
  expect(text.slice(problem.start, problem.end)).toBe(fragment);
  expect(problem).toMatchObject({ severity: "warning", worksOn: definition === cpc464 ? "cpc6128" : "cpc464" });
  expect(problem.message).toMatch(message);
});

it.each([
  "10 a=&B7C3:IF PEEK(&B1C8)=2 THEN a=&B1C8",
  "10 score=47043+45512",
  '10 PRINT"POKE &B7C3":REM POKE &B1C8',
  "10 CALL &BD1C,1",
])("passes %j on both", (text) => {
  expect([...problemsOf(cpc464, text), ...problemsOf(cpc6128, text)]).toEqual([]);
});
