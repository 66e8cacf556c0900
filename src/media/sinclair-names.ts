import type { CharacterSet } from "../../tokenizers/sinclair/character-set.ts";

/** What a file is called on tape when its listing gives no name. */
export const DEFAULT_NAME = "program";

/** Exact: a code with no glyph becomes its escape in braces. */
export function textOfCodes(codes: Iterable<number>, characters: CharacterSet): string {
  return Array.from(codes, (code) => characters.text(code)).join("");
}

/** The reverse of `textOfCodes`. A character that the machine lacks becomes its capital, or else a hyphen. */
export function codesOfName(name: string, characters: CharacterSet): number[] {
  const codes = new Map(Array.from({ length: 256 }, (_, code) => [characters.text(code), code]));
  const codeOf = (character: string): number =>
    characters.codeOf(character) ?? characters.codeOf(character.toUpperCase()) ?? codeOf("-");
  return (name.match(/\{[^{}]*\}|./gsu) ?? []).flatMap((part) => codes.get(part) ?? Array.from(part, codeOf));
}
