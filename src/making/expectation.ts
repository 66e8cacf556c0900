/** What someone says should be so at a moment, and the steps that ask the machine. */

import { TypeinError } from "../errors.ts";
import { plainly } from "../intake/rows/typography.ts";
import type { BasicValue } from "../machines/machine.ts";
import type { Moment } from "../session/recorder/moment.ts";
import { quoted, writtenValue } from "../session/recorder/written.ts";
import type { Comparison } from "../session/script/steps.ts";
import { type Sought, soughtOn } from "./screen-spelling.ts";

export type Expectation =
  | { kind: "text"; text: string; isDenied: boolean; row?: number }
  | { kind: "variable"; name: string; subscripts: number[]; comparison: Comparison; value: string }
  | { kind: "colour"; x: number; y: number; colour: number; isDenied: boolean };

export interface Check {
  test: string;
  /** Holds of the moment as it was, for a claim that turns out wrong. */
  instead?: string;
}

export function valueAt(moment: Moment, name: string, subscripts: readonly number[]): number | string | undefined {
  let value: BasicValue | undefined = moment.variables[name];
  for (const subscript of subscripts)
    value = Array.isArray(value) ? value[subscript - moment.firstSubscript] : undefined;
  return Array.isArray(value) ? undefined : value;
}

export function colourAt({ picture }: Moment, x: number, y: number): number {
  return picture.palette[picture.pixels[y * picture.width + x]];
}

function checkOfText({ text, row, isDenied }: Expectation & { kind: "text" }, moment: Moment): Check {
  if (plainly(text).trim() === "") throw new TypeinError("usage", "Point at some text on the screen, or type it.");
  const written = (it: Sought): string => `text ${quoted(it.text)}${it.row === undefined ? "" : ` row ${it.row}`}`;
  const sought = written(soughtOn(moment, text.trim(), row));
  if (isDenied) return { test: `expect no ${sought}`, instead: `expect ${sought}` };
  const shown = row === undefined ? "" : moment.screen[row].trim();
  return { test: `expect ${sought}`, instead: shown ? `expect ${written({ text: shown, row })}` : undefined };
}

function checkOfVariable(expectation: Expectation & { kind: "variable" }, moment: Moment): Check {
  const { name, subscripts, comparison, value } = expectation;
  const stem = name.replace("()", "");
  const element = subscripts.length > 0 ? `(${subscripts.join(",")})` : "";
  const found = valueAt(moment, name, subscripts);
  if (found === undefined) throw new TypeinError("usage", `The program has no ${stem}${element || " variable"}.`);
  const plain = value === found ? value : plainly(value);
  const digits = plain.trim();
  if (typeof found === "number" && !/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(digits))
    throw new TypeinError("usage", `${stem}${element} is a number: write one, such as 1200 or 0.5, with no commas.`);
  const subject = `expect var ${/^[a-z][\w.]*[$%!]?$/i.test(stem) ? stem : quoted(stem)}${element}`;
  return {
    test: `${subject} ${comparison} ${writtenValue(typeof found === "number" ? Number(digits) : plain)}`,
    instead: `${subject} = ${writtenValue(found)}`,
  };
}

function checkOfColour({ x, y, colour, isDenied }: Expectation & { kind: "colour" }, moment: Moment): Check {
  const step = (comparison: Comparison, rgb: number): string =>
    `expect pixel ${x} ${y} ${comparison} 0x${rgb.toString(16).padStart(6, "0")}`;
  return { test: step(isDenied ? "<>" : "=", colour), instead: step("=", colourAt(moment, x, y)) };
}

export function checkOf(expectation: Expectation, moment: Moment): Check {
  switch (expectation.kind) {
    case "text":
      return checkOfText(expectation, moment);
    case "variable":
      return checkOfVariable(expectation, moment);
    case "colour":
      return checkOfColour(expectation, moment);
  }
}
