import { expect } from "vitest";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";

export const errorsOf = (lines: string[], notation?: string) =>
  atariBasic
    .tokenize(lines, { notation })
    .problems.filter(({ severity }) => severity === "error")
    .map(({ lineIndex, message }) => `${lines[lineIndex ?? -1]}: ${message}`);

export function build(lines: string[], notation?: string) {
  expect(errorsOf(lines, notation)).toEqual([]);
  return atariBasic.tokenize(lines, { notation }).program.bytes;
}
