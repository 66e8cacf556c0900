import { bytesOfHex } from "../bytes.ts";
import { matchAt } from "./match-at.ts";

export interface EscapeRule<Meaning = readonly number[], Context = unknown> {
  /** Sticky. */
  pattern: RegExp;
  /** Undefined when the match is no escape after all. */
  read(match: RegExpExecArray, context: Context): Meaning | undefined;
}

/** By the first rule that makes sense of the text at `start`. */
export function escapeAt<Meaning, Context>(
  rules: readonly EscapeRule<Meaning, Context>[],
  text: string,
  start: number,
  context?: Context,
): { meaning: Meaning; end: number } | undefined {
  for (const { pattern, read } of rules) {
    const match = matchAt(pattern, text, start);
    const meaning = match && read(match, context as Context);
    if (meaning) return { meaning, end: start + match[0].length };
  }
  return undefined;
}

export function fixedEscape(pattern: RegExp, code: number): EscapeRule {
  return { pattern, read: () => [code] };
}

/** `{SPACE}` and `{$hex}`, which every dialect takes. `mark` is added to each code that is given by number. */
export function commonEscapes(space: number, mark = 0): EscapeRule[] {
  const read = ([, hex]: RegExpExecArray): number[] => bytesOfHex(hex).map((byte) => byte + mark);
  return [fixedEscape(/\{SPACE\}/y, space), { pattern: /\{\$([\da-f]{2}(?: ?[\da-f]{2})*)\}/iy, read }];
}
