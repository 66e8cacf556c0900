/** Number literals, read as the ROM reads them and spelled so that it reads them back. */

import { wordBytes } from "../bytes.ts";
import { matchAt } from "../common/match-at.ts";
import { TOKEN } from "./keywords.ts";
import { decodeReal, encodeReal, MAX_DIGITS } from "./reals.ts";

export interface Literal {
  end: number;
  /** `null` when the ROM gives up and stores the text itself: a number too big, or one with no digits. */
  bytes: number[] | null;
  value: number;
}

export const MAX_WORD = 0xffff;
const MAX_INTEGER = 0x7fff;
/** A written exponent of 100 or more counts as this, and no scaling goes further. */
const MAX_POWER = 127;
const FIRST_EXCESSIVE_POWER = 100;

/** Blanks may stand anywhere but among the digits of the exponent. */
const DECIMAL = /((?:[ \t\n]*\d)*)(?:[ \t\n]*(\.)((?:[ \t\n]*\d)*))?(?:[ \t\n]*E[ \t\n]*(?:([+-])[ \t\n]*)?(\d+))?/iy;
const BASED = /&[ \t\n]*(?:X[ \t\n]*([01]*)|(?:H[ \t\n]*)?([\dA-F]*))/iy;
const DIGITS = /\d*/y;

/** All three patterns match at least the first character, which the caller has seen. */
function groupsAt(pattern: RegExp, text: string, start: number): (string | undefined)[] {
  return matchAt(pattern, text, start) ?? [];
}

function integerBytes(value: number): number[] {
  if (value < 10) return [TOKEN.zero + value];
  return value < 0x100 ? [TOKEN.byte, value] : [TOKEN.word, ...wordBytes(value)];
}

/** At a digit or a point. */
export function readDecimal(text: string, start: number): Literal {
  const [whole = "", integerPart = "", point, fractionPart = "", sign, exponent] = groupsAt(DECIMAL, text, start);
  const fraction = fractionPart.replace(/\s/g, "");
  if (integerPart === "" && fraction === "") return { end: start + 1, bytes: null, value: 0 };
  const end = start + whole.length;
  const digits = (integerPart.replace(/\s/g, "") + fraction).replace(/^0+/, "");
  const kept = Number(digits.slice(0, MAX_DIGITS));
  if (!point && !exponent && kept <= MAX_INTEGER) return { end, bytes: integerBytes(kept), value: kept };
  const written = Number(exponent ?? 0) < FIRST_EXCESSIVE_POWER ? Number(exponent ?? 0) : MAX_POWER;
  const power = (sign === "-" ? -written : written) + Math.max(0, digits.length - MAX_DIGITS) - fraction.length;
  const real = encodeReal(kept, Math.max(-MAX_POWER, Math.min(MAX_POWER, power)));
  return { end, bytes: real && [TOKEN.real, ...real], value: real ? decodeReal(real) : Number.POSITIVE_INFINITY };
}

/** At an ampersand. */
export function readBased(text: string, start: number): Literal {
  const [whole = "", binary, hexadecimal = ""] = groupsAt(BASED, text, start);
  const value = binary === undefined ? Number.parseInt(hexadecimal, 16) : Number.parseInt(binary, 2);
  const token = binary === undefined ? TOKEN.hexadecimal : TOKEN.binary;
  return { end: start + whole.length, bytes: value <= MAX_WORD ? [token, ...wordBytes(value)] : null, value };
}

/** At a digit. */
export function readLineNumber(text: string, start: number): Literal {
  const [digits = ""] = groupsAt(DIGITS, text, start);
  const value = Number(digits);
  const valid = value > 0 && value <= MAX_WORD;
  return { end: start + digits.length, bytes: valid ? [TOKEN.lineNumber, ...wordBytes(value)] : null, value };
}

/** `digits` times ten to the `power`, in a form that makes a real, with every digit kept. */
function realText(digits: string, power: number): string {
  const point = digits.length + power;
  if (power >= 0 && point <= 9) {
    const whole = digits + "0".repeat(power);
    return Number(whole) > MAX_INTEGER ? whole : `${whole}.0`;
  }
  if (power < 0 && point > 0) return `${digits.slice(0, point)}.${digits.slice(point)}`;
  if (power < 0 && point > -5) return `0.${"0".repeat(-point)}${digits}`;
  return `${digits[0]}${digits.length > 1 ? "." : ""}${digits.slice(1)}E${point > 0 ? "+" : ""}${point - 1}`;
}

/** The ROM's rounding can move a value by a few units in the last place, so its neighbours are tried too. */
const NUDGES = [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6, -8, 8];
const NUDGE_SIZE = 2 ** -33;
/** With fewer digits, all the neighbours are spelled alike. */
const FIRST_NUDGED_PRECISION = 10;

/** The shortest text that the ROM turns into exactly this real; failing that, its value. */
export function spellReal(real: Uint8Array): string {
  const value = decodeReal(real);
  if (value <= 0) return "0.0";
  for (let precision = 1; precision <= MAX_DIGITS; precision++) {
    for (const nudge of precision < FIRST_NUDGED_PRECISION ? [0] : NUDGES) {
      const [mantissa, exponent] = (value * (1 + nudge * NUDGE_SIZE)).toExponential(precision - 1).split("e");
      const text = realText(mantissa.replace(".", ""), Number(exponent) - precision + 1);
      const { bytes } = readDecimal(text, 0);
      if (bytes && real.every((byte, index) => byte === bytes[1 + index])) return text;
    }
  }
  return value.toExponential();
}
