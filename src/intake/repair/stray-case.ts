import { SAME_SHAPE_IN_BOTH_CASES } from "./confusion-table.ts";
import type { Proposal } from "./proposals.ts";
import { isName } from "./search/token.ts";
import type { Survey } from "./survey.ts";

/** OCR also takes a small `l` or `f` for its capital. A stray `o` or `O` may as well be a zero. */
const EASILY_RECASED = `${SAME_SHAPE_IN_BOTH_CASES}LF`.replace(/o/gi, "");
/** So many different letters, whose case cannot be mistaken, show an author's habit. */
const TELLING_LETTERS = 4;
const MOSTLY = 0.75;

/**
 * In a listing whose names are all in one case but for letters that look alike in both, those letters. Where they are
 * only mostly small, an `L` in a name that is seen with an `l` too.
 */
export function strayCaseRepairs({ tokens, lines }: Survey): Proposal[][] {
  const spellings = new Set(tokens.flatMap((line) => line.filter(isName).map(({ text }) => text)));
  const letters = tokens.map((line, index) =>
    // Authors write a lone L as a capital so that it will not be taken for 1.
    line
      .filter((token) => isName(token) && (token.text !== "L" || spellings.has("l")))
      .flatMap(({ start, end, changes, text }) =>
        Array.from(lines[index].text.slice(start, end).matchAll(/[a-z]/gi), ({ 0: letter, index: at }) => ({
          letter,
          isSmallElsewhere: letter === "L" && spellings.has(text.replaceAll("L", "l")),
          start: start + at,
        })).filter((it) => !changes.some((change) => it.start >= change.start && it.start < change.end)),
      ),
  );
  // These may be digits.
  const isTelling = (letter: string): boolean => !`${EASILY_RECASED}liIoO`.includes(letter);
  const telling = letters
    .flat()
    .map(({ letter }) => letter)
    .filter(isTelling);
  const isMostlySmall = telling.filter((letter) => /[a-z]/.test(letter)).length > telling.length * MOSTLY;
  const habit = isMostlySmall ? "toLowerCase" : "toUpperCase";
  const isHabit = new Set(telling).size >= TELLING_LETTERS && telling.every((letter) => letter === letter[habit]());
  const reason = `The listing's names are mostly in ${isMostlySmall ? "small letters" : "capitals"}.`;
  return letters.map((line) =>
    line
      .filter(
        ({ letter, isSmallElsewhere }) =>
          letter !== letter[habit]() && (isHabit ? EASILY_RECASED.includes(letter) : isSmallElsewhere),
      )
      .map(({ letter, start }) => {
        const edit = { start, end: start + 1, text: letter[habit]() };
        return { ...edit, edits: [edit], reason, isSure: true };
      }),
  );
}
