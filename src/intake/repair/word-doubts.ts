import { LOOKALIKE } from "./confusion-table.ts";
import { usualCost } from "./confusions.ts";
import type { Proposal } from "./proposals.ts";
import { SYMBOL, type Token } from "./search/token.ts";

const USES_THAT_MAKE_A_WORD = 3;
const SHORTEST_WORD = 4;

/** No grammar holds inside a string, so a misread word there is only ever suggested. */
export function wordDoubts(lines: readonly { text: string; tokens: readonly Token[] }[]): Proposal[][] {
  const words = lines.map(({ text, tokens }) =>
    tokens
      .filter(({ symbol }) => symbol === SYMBOL.string)
      .flatMap(({ start, end, changes }) => {
        const string = text.slice(start, end);
        return Array.from(string.matchAll(/[A-Za-z\d]+/g), ({ 0: seen, index }) => ({
          seen,
          string,
          start: start + index,
        })).filter(
          (word) =>
            !changes.some((change) => change.start >= word.start && change.start < word.start + word.seen.length),
        );
      }),
  );
  const counts = new Map<string, number>();
  for (const { seen } of words.flat()) counts.set(seen, (counts.get(seen) ?? 0) + 1);
  const common = new Map(
    [...counts]
      .filter(([word, count]) => count >= USES_THAT_MAKE_A_WORD && word.length >= SHORTEST_WORD)
      .flatMap(([word]) => withEachLetterHidden(word).map((key) => [key, word])),
  );

  const readingOf = (seen: string, string: string): { text: string; reason: string } | undefined => {
    const isSentence = /[A-Z]{2} [A-Z]{2}/i.test(string);
    if (isSentence && /^[A-Z]+0[A-Z]*$|^0[A-Z]{2,}$/.test(seen))
      return { text: seen.replace("0", "O"), reason: "A zero stands among letters." };
    if (isSentence && /^\d*l\d*$/.test(seen) && !/[a-km-z]/.test(string)) {
      return { text: seen.replace("l", "1"), reason: "It is the only small letter in the string." };
    }
    if (counts.get(seen) !== 1 || !/^[a-z]+$/i.test(seen)) return undefined;
    const text = withEachLetterHidden(seen)
      .map((key) => common.get(key))
      .find(
        (word, at) => word && word.toUpperCase() !== seen.toUpperCase() && usualCost(seen[at], word[at]) <= LOOKALIKE,
      );
    return text ? { text, reason: `The program's strings have ${text} often, and ${seen} only here.` } : undefined;
  };
  return words.map((inLine) =>
    inLine.flatMap(({ seen, string, start }) => {
      const reading = readingOf(seen, string);
      const span = { start, end: start + seen.length };
      return reading
        ? [{ ...span, edits: [{ ...span, text: reading.text }], reason: reading.reason, isSure: false }]
        : [];
    }),
  );
}

function withEachLetterHidden(word: string): string[] {
  return Array.from(word.slice(0, 20), (_, index) => `${word.slice(0, index)}?${word.slice(index + 1)}`);
}
