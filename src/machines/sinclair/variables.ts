/** The variables area, which the ZX81 and the Spectrum lay out alike but for a few codes. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import type { CharacterSet } from "../../../tokenizers/sinclair/character-set.ts";
import { decodeNumber, NUMBER_LENGTH } from "../../../tokenizers/sinclair/five-byte.ts";
import { textOfCodes } from "../../media/sinclair-names.ts";
import { shortestDecimal } from "../common/shortest-decimal.ts";
import type { BasicValue } from "../machine.ts";

interface VariableLayout {
  characters: CharacterSet;
  /** Added to the low five bits of a variable's first byte, gives the code of its letter. */
  letterBase: number;
  /** After the name: value, limit, step, line and, on the Spectrum, statement. */
  loopSize: number;
}

/** The top three bits of a variable's first byte. */
const KIND = { string: 2, number: 3, numberArray: 4, longName: 5, stringArray: 6, loop: 7 };
const END_OF_VARIABLES = 0x80;
const LAST_OF_NAME = 0x80;

interface Variable {
  name: string;
  value: BasicValue;
  end: number;
}

/** `area` starts at VARS. Reading stops at the end marker, or at the first variable that makes no sense. */
export function readVariables(area: Uint8Array, layout: VariableLayout): Record<string, BasicValue> {
  const variables = new Map<string, BasicValue>();
  for (let offset = 0; offset < area.length && area[offset] !== END_OF_VARIABLES; ) {
    const variable = readVariable(area, offset, layout);
    if (!variable || variable.end > area.length) break;
    // The ROM's own search finds the first of two with one name.
    if (!variables.has(variable.name)) variables.set(variable.name, variable.value);
    offset = variable.end;
  }
  return Object.fromEntries(variables);
}

function readVariable(area: Uint8Array, start: number, layout: VariableLayout): Variable | null {
  const text = (codes: Iterable<number>): string => textOfCodes(codes, layout.characters);
  const letter = text([layout.letterBase + (area[start] & 0x1f)]);
  const kind = area[start] >> 5;
  if (kind === KIND.number || kind === KIND.loop) {
    const size = kind === KIND.loop ? layout.loopSize : NUMBER_LENGTH;
    return { name: letter, value: numberAt(area, start + 1), end: start + 1 + size };
  }
  if (kind === KIND.longName) {
    const rest = area.subarray(start + 1);
    const length = rest.findIndex((code) => code >= LAST_OF_NAME) + 1;
    if (length === 0) return null;
    const name = letter + text(rest.subarray(0, length).map((code) => code & ~LAST_OF_NAME));
    return { name, value: numberAt(rest, length), end: start + 1 + length + NUMBER_LENGTH };
  }
  const end = start + 3 + wordAt(area, start + 1);
  const body = area.subarray(start + 3, end);
  if (kind === KIND.string) return { name: `${letter}$`, value: text(body), end };
  if (kind !== KIND.numberArray && kind !== KIND.stringArray) return null;

  const dimensions = Array.from({ length: body[0] ?? 0 }, (_, index) => wordAt(body, 1 + 2 * index));
  const elements = body.subarray(1 + 2 * dimensions.length);
  const size = dimensions.reduce((total, count) => total * count, kind === KIND.numberArray ? NUMBER_LENGTH : 1);
  if (dimensions.length === 0 || size === 0 || size !== elements.length) return null;
  if (kind === KIND.numberArray) return { name: `${letter}()`, value: nest(elements, dimensions, numberAt), end };
  // The last dimension of a string array is the length of its strings, so with only one it is a plain string.
  const name = dimensions.length === 1 ? `${letter}$` : `${letter}$()`;
  return { name, value: nest(elements, dimensions.slice(0, -1), text), end };
}

function numberAt(bytes: Uint8Array, offset = 0): number {
  return shortestDecimal(decodeNumber(bytes, offset));
}

function nest(bytes: Uint8Array, dimensions: number[], read: (element: Uint8Array) => BasicValue): BasicValue {
  if (dimensions.length === 0) return read(bytes);
  const [count, ...inner] = dimensions;
  const size = bytes.length / count;
  return Array.from({ length: count }, (_, index) =>
    nest(bytes.subarray(index * size, (index + 1) * size), inner, read),
  );
}
