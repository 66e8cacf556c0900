/** The name table and the value table. A stored name ends in `$` for a string and `(` for an array. */

import { glyphOf, INVERSE } from "./atascii.ts";
import { LINE_HEADER_SIZE, type SaveFile, VALUE_SIZE } from "./save-file.ts";
import { MAX_VARIABLES, TOKEN } from "./tokens.ts";
import { TURBO_MAX_VARIABLES, TURBO_TOKEN } from "./turbo-tokens.ts";

const STRING_TYPE = 0x80;
const ARRAY_TYPE = 0x40;
export const TYPE_BITS = STRING_TYPE | ARRAY_TYPE;

/** Follows the name of a label or a procedure of Turbo-BASIC XL here, though only its type tells it in the tables. */
export const LABEL_MARK = "#";
const SUFFIXES = ["", "(", "$", LABEL_MARK];

export const mostVariables = (isTurbo: boolean): number => (isTurbo ? TURBO_MAX_VARIABLES : MAX_VARIABLES);

export function isVariableName(name: string, isTurbo: boolean): boolean {
  return (isTurbo ? /^[A-Z_][A-Z0-9_]*[$(#]?$/ : /^[A-Z][A-Z0-9]*[$(]?$/).test(name);
}

/** A line's bytes with each variable's token in its place. One past the first 128 takes two bytes. */
export function withVariables(
  { bytes, variables }: { bytes: readonly number[]; variables: readonly { byteIndex: number; name: string }[] },
  indexOf: (name: string) => number,
): number[] {
  const filled = [...bytes];
  for (const { byteIndex, name } of variables) filled[byteIndex] = TOKEN.firstVariable ^ indexOf(name);
  const high = variables.filter(({ name }) => indexOf(name) >= MAX_VARIABLES).map(({ byteIndex }) => byteIndex);
  if (high.length === 0) return filled;
  for (let start = 0; start < bytes.length; start = bytes[start] - LINE_HEADER_SIZE) {
    filled[start] += high.filter((at) => at < bytes[start] - LINE_HEADER_SIZE).length;
  }
  return filled.flatMap((byte, at) => (high.includes(at) ? [TURBO_TOKEN.highVariable, byte] : byte));
}

/** Each name's last character is in inverse video; a zero in place of a name ends the table. */
export function storedNames(nameTable: Uint8Array): string[] {
  const names: string[] = [];
  let name = "";
  for (const code of nameTable) {
    if (code === 0 && name === "") break;
    name += glyphOf(code);
    if (code & INVERSE) {
      names.push(name);
      name = "";
    }
  }
  return names;
}

/** Without the closing zero. */
export function encodeNames(names: readonly string[]): number[] {
  return names.flatMap((name) => {
    const codes = Array.from(name.replace(LABEL_MARK, ""), (character) => character.charCodeAt(0));
    return codes.with(-1, codes[codes.length - 1] | INVERSE);
  });
}

/** The entries of variables that have never been given a value. */
export function emptyValues(names: readonly string[]): number[] {
  return names.flatMap((name, index) => {
    const type = Math.max(0, SUFFIXES.indexOf(name.slice(-1))) * ARRAY_TYPE;
    return [type, index, 0, 0, 0, 0, 0, 0];
  });
}

/** A distinct name for each variable: its own if that can be typed, or else one made from its place and type. */
export function usableNames(
  { nameTable, valueTable }: Pick<SaveFile, "nameTable" | "valueTable">,
  isTurbo = false,
): string[] {
  const suffixOf = (index: number): string => {
    const suffix = SUFFIXES[(valueTable[index * VALUE_SIZE] & TYPE_BITS) / ARRAY_TYPE];
    return suffix === LABEL_MARK && !isTurbo ? "$" : suffix;
  };
  const stored = storedNames(nameTable).map((name, index) =>
    suffixOf(index) === LABEL_MARK ? name + LABEL_MARK : name,
  );
  const taken = new Set(stored);
  const count = Math.min(mostVariables(isTurbo), Math.floor(valueTable.length / VALUE_SIZE));
  return Array.from({ length: count }, (_, index) => {
    const [own, suffix] = [stored[index] ?? "", suffixOf(index)];
    if (isVariableName(own, isTurbo) && own.replace(/^\w+/, "") === suffix && stored.indexOf(own) === index) return own;
    let name = `V${index}${suffix}`;
    while (taken.has(name)) name = `V${name}`;
    return name;
  });
}
