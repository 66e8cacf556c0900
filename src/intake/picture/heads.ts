import type { Grammar } from "../grammar.ts";
import type { PrintRow } from "./print-row.ts";

/** A number at the start of a row, which may begin a line. */
export interface Head {
  number: number;
  /** In cells. */
  length: number;
  /** Whether what follows starts as a statement does. */
  opensStatement: boolean;
}

const LEAST_DIGIT = 0.02;
const LOOKALIKES: Record<string, string> = { O: "0", o: "0", l: "1", I: "1", "|": "1" };
/** These follow a number in the middle of a statement. */
const CONNECTIVE = /^(TO|STEP|THEN|ELSE|AND|OR(?!IGIN)|XOR|MOD(?!E))(?![A-Z]*[$%!]?[=(])/;
/** As a table of changes has it. */
export const LIST_OF_LINES = /^\d+([,-]\d+)+ (?!TO|STEP|THEN|ELSE|AND|OR)[A-Za-z]{2}/;
/** Its name may start with an `l` that was read as a `1`. */
const ASSIGNMENT = /^(?:[A-Za-z]|1(?=[a-z]{2}))[\w.]{0,30}[$%!]? ?(\([^=]{1,40}\))? ?=/;

export function headOf({ cells, text }: PrintRow, grammar: Grammar, start: number = 0): Head | undefined {
  if (LIST_OF_LINES.test(text.slice(start))) return undefined;
  const word = /^\S{1,5}(?= |$)/.exec(text.slice(start, start + 6))?.[0] ?? "";
  const guessed = [...word].map(
    (character, at) =>
      cells[start + at].readings.find(
        (it) => /\d/.test(it.text) && (it.text === character || it.probability > LEAST_DIGIT),
      )?.text ?? LOOKALIKES[character],
  );
  const isMisread = word.length > 1 && /\d/.test(word) && guessed.every(Boolean);
  const digits = isMisread ? guessed.join("") : /^\d{1,5}(?!\d)/.exec(text.slice(start))?.[0];
  if (!digits) return undefined;
  const body = text.slice(start + digits.length).trimStart();
  return { number: Number(digits), length: digits.length, opensStatement: opensStatement(body, grammar) };
}

export function opensStatement(body: string, grammar: Grammar): boolean {
  if (CONNECTIVE.test(body)) return false;
  if (ASSIGNMENT.test(body) || /^[?'|]/.test(body)) return true;
  const word = /^[A-Z]+/.exec(body)?.[0] ?? "";
  // Keywords may be run together with what follows. In small letters they are as likely to be prose.
  for (let length = 2; length <= word.length; length++) if (grammar.isKeyword(word.slice(0, length))) return true;
  return /^[a-z]{2}/.test(body) && grammar.judge(`1 ${body}`).sound;
}
