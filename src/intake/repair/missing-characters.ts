import type { Proposal } from "./proposals.ts";
import type { Vocabulary } from "./search/vocabulary.ts";

/** Books that print one listing for several computers use these, which the ZX81 lacks. */
const STAND_INS: Readonly<Record<string, string>> = { "'": "", "!": ".", "%": " PER CENT" };
const STRING_OR_REMARK = /"[^"]*"|\bREM\b.*/g;

/** The characters in a line's strings and remark that its machine lacks, with what to type instead. */
export function standInsFor(text: string, vocabulary: Vocabulary): Proposal[] {
  const edits = Array.from(text.matchAll(STRING_OR_REMARK)).flatMap(({ 0: prose, index }) =>
    // Anywhere else, a per cent sign is the usual way to write an inverse character.
    Array.from(prose.matchAll(/['!]|(?<=^"|\d ?)%(?=[ ."]|$)/g), ({ 0: character, index: at }) => ({
      character,
      start: index + at,
    })),
  );
  const lacks = (character: string): boolean => !vocabulary.isLawful(`PRINT "A${character}"`);
  // In some notations these are escapes, which the parser accepts.
  const isRefused = edits.length > 0 && vocabulary.parse(text).problems.some(({ severity }) => severity !== "note");
  return (isRefused ? edits : [])
    .filter(({ character }) => lacks(character))
    .map(({ character, start }) => {
      const standIn = text[start - 1] === " " ? STAND_INS[character].trimStart() : STAND_INS[character];
      const outcome = standIn === "" ? "it is left out" : `"${standIn.trim()}" stands in for it`;
      const edit = { start, end: start + 1, text: standIn };
      return { ...edit, edits: [edit], reason: `This machine has no ${character}, so ${outcome}.`, isSure: true };
    });
}
