import type { LineProblem } from "../../tokenizers/dialect.ts";

/** What can be told from a line's text in any dialect. */

const MISREAD_NUMBER = /^\s*((?=\d*[^\d\s])[\dOoQDIl|iSs$§BZG@©®Ø]{1,6})(?=\s)/;
const COMMENT = /^\s*(#|;|\/\/)/;

export function leadingNumber(text: string): number | null {
  const digits = /^\s*(\d{1,9})/.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** A first word that is a number with letters in place of digits, as `3O3` or `l00`. */
export function misreadNumber(text: string): string | null {
  return MISREAD_NUMBER.exec(text)?.[1] ?? null;
}

/** What an erratum calls the line: its number as printed, or else its first word. */
export function printedNumber(text: string): number | string {
  return misreadNumber(text) ?? leadingNumber(text) ?? text.trim().split(/\s/, 1)[0];
}

/** A remark to the reader, or a header, that is no part of the program. */
export function isComment(text: string): boolean {
  return COMMENT.test(text);
}

/** Whether the problem means that the line is not in the dialect, even if the ROM would store it. */
export function isFault(problem: LineProblem): boolean {
  return problem.severity === "error" || problem.code === "syntax";
}

/** With `X` for each letter beyond ASCII. That a machine lacks one does not make a line any less a line. */
export function withPlainLetters(text: string): string {
  return text.replace(/(?![A-Za-z])[\p{Script=Latin}\p{Script=Cyrillic}]/gu, (letter) => "X".repeat(letter.length));
}
