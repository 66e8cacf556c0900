import { wordAt } from "../../../../tokenizers/bytes.ts";
import { characterOf } from "../../../../tokenizers/locomotive/characters.ts";
import { itemsOf } from "../../../../tokenizers/locomotive/items.ts";
import { LAST_CHARACTER } from "../../../../tokenizers/locomotive/keywords.ts";
import { decodeReal, REAL_SIZE } from "../../../../tokenizers/locomotive/reals.ts";
import { storedLines } from "../../../../tokenizers/locomotive/stored-lines.ts";
import { shortestDecimal } from "../../common/shortest-decimal.ts";
import type { BasicValue } from "../../machine.ts";
import type { SystemVariables } from "../models.ts";

/** A variable's type is the size of its value, and is stored less one. */
const INTEGER_SIZE = 2;
const STRING_SIZE = 3;
const SUFFIXES = new Map([
  [INTEGER_SIZE, "%"],
  [STRING_SIZE, "$"],
  [REAL_SIZE, "!"],
]);
const FUNCTION_FLAG = 0x40;
const LINK_SIZE = 2;
const LOWER_CASE = 0x20;
const LONGEST_NAME = 40;
const MOST_DIMENSIONS = 64;
/** Strings can share their text, so damaged descriptors could ask for far more than memory holds. */
const STRING_BUDGET = 1 << 20;

interface Heading {
  /** In lower case. */
  name: string;
  size: number;
  isFunction: boolean;
  /** The address after it. */
  end: number;
}

/** Reads the simple variables and then the arrays, each as far as its area makes sense. */
export function readVariables(
  ram: Uint8Array,
  pointers: SystemVariables,
  spellings: ReadonlyMap<string, string>,
): Record<string, BasicValue> {
  const [variablesStart, arraysStart, arraysEnd] = [
    pointers.variablesStart,
    pointers.arraysStart,
    pointers.arraysEnd,
  ].map((pointer) => wordAt(ram, pointer));
  const bytes = ram.subarray(0, arraysEnd);
  const entries: [string, BasicValue][] = [];
  let stringBudget = STRING_BUDGET;

  function listedName({ name, size }: Heading): string {
    const suffix = SUFFIXES.get(size);
    const needsSuffix = ram[pointers.defaultTypes + name.charCodeAt(0) - "a".charCodeAt(0)] !== size;
    const spelling = (needsSuffix ? undefined : spellings.get(name)) ?? spellings.get(name + suffix);
    return spelling ?? (needsSuffix || size !== REAL_SIZE ? name + suffix : name);
  }

  function valueAt(at: number, size: number): BasicValue {
    if (size === INTEGER_SIZE) return (wordAt(bytes, at) << 16) >> 16;
    if (size === REAL_SIZE) return shortestDecimal(decodeReal(bytes, at));
    stringBudget -= bytes[at];
    const codes = ram.subarray(wordAt(bytes, at + 1)).subarray(0, stringBudget < 0 ? 0 : bytes[at]);
    return Array.from(codes, (code) => characterOf(code) ?? String.fromCharCode(code)).join("");
  }

  /** The first subscript varies fastest in memory. */
  function elementsAt(at: number, size: number, [count, ...rest]: number[], stride: number): BasicValue {
    if (count === undefined) return valueAt(at, size);
    return Array.from({ length: count }, (_, index) => elementsAt(at + index * stride, size, rest, stride * count));
  }

  for (let at = variablesStart; at < arraysStart; ) {
    const heading = headingAt(bytes, at);
    if (!heading) break;
    at = heading.end + (heading.isFunction ? LINK_SIZE : heading.size);
    if (at <= arraysEnd && !heading.isFunction) entries.push([listedName(heading), valueAt(heading.end, heading.size)]);
  }

  for (let at = arraysStart; at < arraysEnd; ) {
    const heading = headingAt(bytes, at);
    if (!heading) break;
    const body = heading.end + 2;
    const counts = Array.from({ length: bytes[body] }, (_, index) => wordAt(bytes, body + 1 + 2 * index)).reverse();
    const elements = body + 1 + 2 * counts.length;
    at = elements + counts.reduce((product, count) => product * count, heading.size);
    if (at > arraysEnd || counts.length === 0 || counts.length > MOST_DIMENSIONS || counts.includes(0)) break;
    entries.push([`${listedName(heading)}()`, elementsAt(elements, heading.size, counts, heading.size)]);
  }
  return Object.fromEntries(entries);
}

/** A link, then the name with bit 5 of each character cleared (a digit's too), then the type. */
function headingAt(bytes: Uint8Array, at: number): Heading | null {
  const name = nameAt(bytes, at + LINK_SIZE);
  if (name === null) return null;
  const typeAt = at + LINK_SIZE + name.length;
  const size = (bytes[typeAt] & ~FUNCTION_FLAG) + 1;
  return SUFFIXES.has(size) ? { name, size, isFunction: (bytes[typeAt] & FUNCTION_FLAG) !== 0, end: typeAt + 1 } : null;
}

function nameAt(bytes: Uint8Array, start: number): string | null {
  let name = "";
  for (let at = start; at < Math.min(start + LONGEST_NAME, bytes.length); at++) {
    name += String.fromCharCode((bytes[at] & ~LAST_CHARACTER) | LOWER_CASE);
    if (bytes[at] & LAST_CHARACTER) return /^[a-z][a-z0-9.]*$/.test(name) ? name : null;
  }
  return null;
}

export function namesIn(program: Uint8Array): string[] {
  const items = storedLines(program).lines.flatMap(({ tokens }) => itemsOf(tokens));
  return items.filter(({ isVariable }) => isVariable).map(({ text }) => text);
}
