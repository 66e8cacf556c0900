/** The name table and the value table. A stored name ends in `$` for a string and `(` for an array. */

import { glyphOf, INVERSE } from "./atascii.ts";
import { type SaveFile, VALUE_SIZE } from "./save-file.ts";
import { MAX_VARIABLES } from "./tokens.ts";

const STRING_TYPE = 0x80;
const ARRAY_TYPE = 0x40;
export const TYPE_BITS = STRING_TYPE | ARRAY_TYPE;

export const isVariableName = (name: string): boolean => /^[A-Z][A-Z0-9]*[$(]?$/.test(name);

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
  return names.flatMap((name) =>
    Array.from(name, (character, index) => character.charCodeAt(0) | (index === name.length - 1 ? INVERSE : 0)),
  );
}

/** The entries of variables that have never been given a value. */
export function emptyValues(names: readonly string[]): number[] {
  return names.flatMap((name, index) => {
    const type = name.endsWith("$") ? STRING_TYPE : name.endsWith("(") ? ARRAY_TYPE : 0;
    return [type, index, 0, 0, 0, 0, 0, 0];
  });
}

/** A distinct name for each variable: its own if that can be typed, or else one made from its place and type. */
export function usableNames({ nameTable, valueTable }: Pick<SaveFile, "nameTable" | "valueTable">): string[] {
  const stored = storedNames(nameTable);
  const taken = new Set(stored);
  const count = Math.min(MAX_VARIABLES, Math.floor(valueTable.length / VALUE_SIZE));
  return Array.from({ length: count }, (_, index) => {
    const type = valueTable[index * VALUE_SIZE];
    const suffix = type & STRING_TYPE ? "$" : type & ARRAY_TYPE ? "(" : "";
    const own = stored[index] ?? "";
    if (isVariableName(own) && own.replace(/^\w+/, "") === suffix && stored.indexOf(own) === index) return own;
    let name = `V${index}${suffix}`;
    while (taken.has(name)) name = `V${name}`;
    return name;
  });
}
