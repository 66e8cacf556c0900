/** Characters of the host that a machine lacks. */

const INVERTED_MARKS: ReadonlyMap<string, string> = new Map([
  ["¡", "!"],
  ["¿", "?"],
]);

/** As in U+00E9. */
export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** What a reader would still understand: a letter without its accent, or a Spanish mark the right way up. */
export function unaccented(character: string): string | undefined {
  return INVERTED_MARKS.get(character) ?? /^([a-z])\p{M}+$/iu.exec(character.normalize("NFD"))?.[1];
}
