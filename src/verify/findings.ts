/** What a script's condition found, in words for someone who has not read the script. */
import { counted } from "../intake/wording.ts";
import type { BasicValue } from "../machines/machine.ts";
import { compare, nameOf, type Observer } from "../session/script/conditions.ts";
import type { Comparison, Condition, Quantity } from "../session/script/steps.ts";
import type { Session } from "../session/session.ts";
import { colourInWords } from "./colour-names.ts";
import type { Finding } from "./sentences.ts";

const LONGEST_VALUE = 72;
/** The share of a missing text that a row must have, in place, to be quoted beside it. */
const NEAR_ENOUGH = 0.6;

/** How a value stands to a limit when the comparison holds, and when it does not. */
const RELATIONS: Readonly<Record<Comparison, readonly [string, string]>> = {
  "=": ["", "not"],
  "<>": ["not", ""],
  "<": ["less than", "not less than"],
  "<=": ["no more than", "more than"],
  ">": ["more than", "not more than"],
  ">=": ["at least", "less than"],
};

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}

export function quoted(text: string): string {
  return `"${shortened(text.replaceAll("\n", " / ").replace(/\p{Cc}/gu, "?"))}"`;
}

export function valueInWords(value: BasicValue): string {
  if (Array.isArray(value)) return `[${shortened(value.slice(0, LONGEST_VALUE).map(valueInWords).join(", "))}]`;
  if (typeof value === "string") return quoted(value);
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
}

export function secondsInWords(seconds: number): string {
  return counted(Number(seconds.toFixed(seconds < 1 ? 2 : 1)), "second");
}

export function stateOf(session: Session): Finding {
  const { state, line, report, explanation, hang } = session.machine.probe.status();
  const doing = { running: "was running", input: "was waiting for input", stopped: "had stopped", error: "had failed" };
  const closing = report === null ? "" : ` with ${quoted(report)}${explanation ? ` (${explanation})` : ""}`;
  const item = `${hang ? "had hung" : doing[state]}${line === null ? "" : ` at line ${line}`}${closing}`;
  return { lead: "the program", item, isPassing: true };
}

function subjectOf(quantity: Quantity): string {
  if (quantity.kind === "var" && nameOf(quantity).endsWith("()")) return `the array ${quantity.name.slice(0, -2)}`;
  if (quantity.kind === "var") return `the variable ${nameOf(quantity)}`;
  if (quantity.kind === "peek") return `the byte at ${quantity.address}`;
  if (quantity.kind === "hardware") return `the machine's ${quoted(quantity.label)}`;
  if (quantity.kind === "remembered") return `the earlier ${quoted(quantity.name)}`;
  if (quantity.kind === "colours" && quantity.area) {
    const { x, y, width, height } = quantity.area;
    return `the number of colours in the ${width}×${height} pixels at ${x},${y}`;
  }
  return nameOf(quantity);
}

function comparisonOf(condition: Condition & { kind: "compare" }, observer: Observer): Finding {
  const { left, comparison, right } = condition;
  const [found, wanted] = [observer.read(left), observer.read(right)];
  if (found === undefined || wanted === undefined)
    return { lead: subjectOf(found === undefined ? left : right), item: "did not exist" };
  const isColour = left.kind === "pixel" || right.kind === "pixel";
  const show = (value: BasicValue): string =>
    isColour && typeof value === "number" ? colourInWords(value) : valueInWords(value);
  const holds = compare(found, comparison, wanted);
  const relation = RELATIONS[comparison][holds ? 0 : 1];
  const fact = { lead: `${subjectOf(left)} was`, item: show(found), isPassing: true };
  if (right.kind !== "literal")
    return { ...fact, aside: relation ? `${subjectOf(right)} was ${show(wanted)}` : `the same as ${subjectOf(right)}` };
  if (!relation || (holds && found === wanted)) return fact;
  // One colour is not more than another.
  return { ...fact, aside: `${isColour ? "not" : relation} ${show(wanted)}` };
}

function nearestRow(rows: readonly string[], text: string): string | undefined {
  const likeness = (row: string): number => {
    let best = 0;
    for (let start = 0; start < row.length; start++) {
      let same = 0;
      for (let at = 0; at < text.length && start + at < row.length; at++)
        if (text[at] !== " " && row[start + at] === text[at]) same++;
      best = Math.max(best, same);
    }
    return best;
  };
  const scores = rows.map(likeness);
  const best = Math.max(...scores);
  const isClear = scores.indexOf(best) === scores.lastIndexOf(best);
  return isClear && best >= text.replaceAll(" ", "").length * NEAR_ENOUGH ? rows[scores.indexOf(best)] : undefined;
}

function textOf({ text, row, column }: Condition & { kind: "text" }, holds: boolean, session: Session): Finding {
  const place = `${row === undefined ? "" : ` in row ${row}`}${column === undefined ? "" : ` at column ${column}`}`;
  const item = quoted(text) + place;
  if (holds) return { lead: "the screen showed", item };
  const rows = session.machine.probe.screenText();
  const other = (row === undefined ? nearestRow(rows, text) : rows[row])?.trim();
  const aside = other ? `${row === undefined ? "the nearest row" : "that row"} read ${quoted(other)}` : undefined;
  return { lead: "the screen did not show", item, aside };
}

/** It says what is so, whether or not that is what the condition asks for. */
export function findingOf(condition: Condition, session: Session, observer: Observer): Finding {
  switch (condition.kind) {
    case "no": {
      const finding = findingOf(condition.condition, session, observer);
      // A text that should be absent has no near misses.
      return condition.condition.kind === "text" ? { ...finding, aside: undefined } : finding;
    }
    case "state":
    case "line":
    case "report":
      return stateOf(session);
    case "printer":
      return {
        lead: `the printer had ${observer.judge(condition).holds ? "" : "not "}printed`,
        item: quoted(condition.text),
      };
    case "text":
      return textOf(condition, observer.judge(condition).holds, session);
    case "compare":
      return comparisonOf(condition, observer);
  }
}
