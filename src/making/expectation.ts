/** What someone says should be so at a moment, and the steps that ask the machine. */
import { TypeinError } from "../errors.ts";
import type { BasicValue } from "../machines/machine.ts";
import type { Moment } from "../session/recorder/moment.ts";
import { quoted, writtenValue } from "../session/recorder/written.ts";
import type { Comparison } from "../session/script/steps.ts";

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

/**
 * An article does not keep to the screen's capitals and spacing, so the screen's spelling is taken where the words are
 * there. A number is not there if it is only part of a longer one, and a space beside it says so.
 */
function spellingOf(text: string, rows: readonly string[]): string {
  const words = text.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const before = /^\.?\d/.test(text) ? "(?<![\\d.]|(?:^|[\\s=:(])-)" : "";
  const after = /\d$/.test(text) ? "(?!\\.?\\d)" : "";
  const find = (start: string, end: string, flags = "u"): string | undefined => {
    const pattern = new RegExp(start + words.join(" +") + end, flags);
    return rows.flatMap((row) => pattern.exec(row)?.[0] ?? []).at(0);
  };
  const found = find(before, after) ?? find(before, after, "iu");
  if (found !== undefined || find("", "") === undefined) return found ?? text;
  return find("", after) === undefined ? `${text} ` : ` ${text}${after && " "}`;
}

function checkOfText({ text, row, isDenied }: Expectation & { kind: "text" }, { screen }: Moment): Check {
  if (text.trim() === "") throw new TypeinError("usage", "Point at some text on the screen, or type it.");
  const place = row === undefined ? "" : ` row ${row}`;
  const sought = `text ${quoted(spellingOf(text.trim(), row === undefined ? screen : [screen[row]]))}${place}`;
  if (isDenied) return { test: `expect no ${sought}`, instead: `expect ${sought}` };
  const shown = row === undefined ? "" : screen[row].trim();
  return { test: `expect ${sought}`, instead: shown ? `expect text ${quoted(shown)}${place}` : undefined };
}

function checkOfVariable(expectation: Expectation & { kind: "variable" }, moment: Moment): Check {
  const { name, subscripts, comparison, value } = expectation;
  const stem = name.replace("()", "");
  const element = subscripts.length > 0 ? `(${subscripts.join(",")})` : "";
  const found = valueAt(moment, name, subscripts);
  if (found === undefined) throw new TypeinError("usage", `The program has no ${stem}${element || " variable"}.`);
  const digits = value.trim().replace("−", "-");
  if (typeof found === "number" && !/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(digits))
    throw new TypeinError("usage", `${stem}${element} is a number: write one, such as 1200 or 0.5, with no commas.`);
  const subject = `expect var ${/^[a-z][\w.]*[$%!]?$/i.test(stem) ? stem : quoted(stem)}${element}`;
  return {
    test: `${subject} ${comparison} ${writtenValue(typeof found === "number" ? Number(digits) : value)}`,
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
