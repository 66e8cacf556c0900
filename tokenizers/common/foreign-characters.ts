/** Characters of the host that a machine lacks. */

const INVERTED_MARKS: ReadonlyMap<string, string> = new Map([
  ["¡", "!"],
  ["¿", "?"],
]);

export function describeMissing(machine: string, character: string): string {
  const shown = /\p{C}/u.test(character) ? "" : `"${character}" `;
  const point = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return `the ${machine} has no character ${shown}(U+${point})`;
}

/** What a reader would still understand: a letter without its accent, or a Spanish mark the right way up. */
export function unaccented(character: string): string | undefined {
  return INVERTED_MARKS.get(character) ?? /^([a-z])\p{M}+$/iu.exec(character.normalize("NFD"))?.[1];
}
