/** What a stored line holds that LIST does not show. */

import { bytesOfHex } from "../bytes.ts";
import type { UnprintedPart } from "../dialect.ts";
import { decodeNumber } from "./five-byte.ts";
import type { Language } from "./language.ts";
import { scanBinary, scanDecimal } from "./numbers.ts";

type Meaning = Pick<UnprintedPart, "description" | "isInert">;

const ESCAPE = /\{([^{}]*)\}/g;
const DIGITS_BEFORE = /(?:BIN ([01 ]*)|(?<![a-z\d.])([\d.][\d. ]*(?:e[+-]?\d+)?) *)$/i;
const PARAMETER_BEFORE = /DEF FN [^)]*[a-z$] *$/i;
/** Other tools round a fraction properly, and the ROM does not. */
const ROUNDING = 1e-8;

function hiddenNumber(written: string, before: string, { numbers }: Language): Meaning {
  if (PARAMETER_BEFORE.test(before))
    return { description: "the value with which the function was last called", isInert: true };
  if (written === "") return { description: "digits with no hidden number after them" };
  const value = written.startsWith("$") ? decodeNumber(bytesOfHex(written)) : Number(written);
  const [, binary, decimal] = DIGITS_BEFORE.exec(before) ?? [];
  const literal = binary === undefined ? scanDecimal(decimal ?? "", 0, numbers) : scanBinary(binary, 0, numbers);
  if (!literal?.bytes) return { description: `a hidden number, ${value}` };
  const [digits, typed] = [(decimal ?? `BIN ${binary}`).trim(), decodeNumber(literal.bytes)];
  if (value === typed) return { description: `${digits} stored in another form`, isInert: true };
  if (Math.abs(value - typed) <= Math.abs(typed) * ROUNDING)
    return { description: `a hidden number for ${digits} that is not rounded as the ROM would round it` };
  return { description: `a hidden number: the digits say ${digits}, but BASIC uses ${Number(value.toPrecision(9))}` };
}

function meaningOf(name: string, before: string, language: Language): Meaning | undefined {
  if (name.startsWith("=")) return hiddenNumber(name.slice(1), before, language);
  if (/^(INK|PAPER|FLASH|BRIGHT|INVERSE|OVER) \d+$/.test(name)) return { description: "a colour code" };
  if (/^((AT|TAB) [\d,]+|COMMA)$/.test(name)) return { description: "a code that moves the print position" };
  if (/^LENGTH \d+$/.test(name)) return { description: "a false length for the line" };
  if (name === "UNENDED") return { description: "no code to end the line" };
  if (name === "UNCHECKED") return { description: "a line that is not checked for syntax", isInert: true };
  if (/^(\$|RAW )[\dA-F]+$/.test(name)) return { description: "bytes that are no characters" };
  return undefined;
}

export function unprintedParts(text: string, language: Language): UnprintedPart[] {
  return Array.from(text.matchAll(ESCAPE)).flatMap(({ 0: whole, 1: name, index: start }) => {
    const meaning = meaningOf(name, text.slice(0, start), language);
    return meaning ? [{ start, end: start + whole.length, ...meaning }] : [];
  });
}
