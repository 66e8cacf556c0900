import type { Survey } from "./survey.ts";

const USES_THAT_MAKE_A_WORD = 3;
const SHORTEST_WORD = 4;
const ONE_LOOKALIKE = 3;

/** No grammar holds inside a string, so a misread word there is only ever suggested. */
export function doubtWordsInStrings(survey: Survey): void {
  const words = survey.facts.lines.flatMap(({ pieces, text, lineIndex }) =>
    pieces
      .filter(({ kind }) => kind === "string")
      .flatMap(({ start, end }) => {
        const string = text.slice(start, end);
        return Array.from(string.matchAll(/[A-Za-z\d]+/g), ({ 0: seen, index }) => ({
          seen,
          string,
          place: { lineIndex, start: start + index, end: start + index + seen.length },
        }));
      }),
  );
  const counts = new Map<string, number>();
  for (const { seen } of words) counts.set(seen, (counts.get(seen) ?? 0) + 1);
  const common = [...counts].filter(([word, count]) => count >= USES_THAT_MAKE_A_WORD && word.length >= SHORTEST_WORD);

  for (const { seen, string, place } of words) {
    const isSentence = /[A-Z]{2} [A-Z]{2}/i.test(string);
    if (isSentence && /^[A-Z]+0[A-Z]*$|^0[A-Z]{2,}$/.test(seen)) {
      survey.doubt({ ...place, text: seen.replace("0", "O"), reason: "A zero stands among letters." });
    } else if (isSentence && /^\d*l\d*$/.test(seen) && !/[a-km-z]/.test(string)) {
      survey.doubt({ ...place, text: seen.replace("l", "1"), reason: "It is the only small letter in the string." });
    } else if (counts.get(seen) === 1 && seen.length >= SHORTEST_WORD) {
      const isTwin = (word: string): boolean =>
        word.length === seen.length &&
        word.toUpperCase() !== seen.toUpperCase() &&
        survey.confusions.distance(seen, word, ONE_LOOKALIKE) <= ONE_LOOKALIKE;
      const text = /^[a-z]+$/i.test(seen) ? common.find(([word]) => isTwin(word))?.[0] : undefined;
      if (text)
        survey.doubt({ ...place, text, reason: `The program's strings have ${text} often, and ${seen} only here.` });
    }
  }
}
