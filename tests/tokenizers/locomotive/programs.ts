import { expect } from "vitest";
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { locomotiveBasic10, locomotiveBasic11 } from "../../../tokenizers/locomotive/dialect.ts";

export const MODELS = [
  ["464", locomotiveBasic10],
  ["6128", locomotiveBasic11],
] as const;

export const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
export const fromHex = (text: string) => Uint8Array.from(Buffer.from(text.replaceAll(" ", ""), "hex"));

export function programOfTokens(...lines: (readonly [number, ArrayLike<number>])[]) {
  const word = (value: number) => [value & 0xff, value >> 8];
  const stored = lines.flatMap(([number, tokens]) => [
    ...word(tokens.length + 5),
    ...word(number),
    ...Array.from(tokens),
    0,
  ]);
  return Uint8Array.from([...stored, 0, 0]);
}

/** Lists the program, checks that the text survives an editor and builds to the same bytes, and returns it. */
export function expectRoundTrip(dialect: Dialect, bytes: Uint8Array) {
  const { lines } = dialect.list({ name: "", bytes });
  expect(lines.filter((line) => line !== line.trim() || /\p{Cc}/u.test(line))).toEqual([]);
  const { program, problems } = dialect.tokenize(lines);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(hex(program.bytes)).toBe(hex(bytes));
  return lines;
}
