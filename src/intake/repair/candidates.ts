import type { Span } from "../../../tokenizers/dialect.ts";
import { type ProgramFacts, spellingOf } from "../program-facts.ts";
import { COSTS } from "./confusion-table.ts";
import type { Confusions, CostedEdit } from "./confusions.ts";

const LONGEST_WORD = 16;
const WORD_CHARACTER = /[\p{L}\d$%@©®¥§|]/u;
/** A word of this many characters may cost this much to reach: the longer it is, the more of it is left as proof. */
const limitFor = (word: string): number => Math.min(8, 3.6 + word.length);

/** Proposes edits near a spot in a line: of single characters, and of whole words into the program's vocabulary. */
export class Candidates {
  private readonly confusions: Confusions;
  private readonly vocabulary: string[];
  private readonly nearWords = new Map<string, { text: string; cost: number }[]>();

  constructor(facts: ProgramFacts, confusions: Confusions) {
    this.confusions = confusions;
    const keywords = facts.lines.flatMap((line) =>
      line.pieces.filter(({ kind }) => kind === "keyword").map((piece) => spellingOf({ line, piece })),
    );
    const isLowerCase = keywords.filter((word) => /^[a-z]+$/.test(word)).length * 2 > keywords.length;
    const names = [...facts.names.values()].map(({ sets, reads }) => spellingOf(sets[0] ?? reads[0]));
    const words = facts.dialect.keywords.map(({ name }) => (isLowerCase ? name.toLowerCase() : name));
    this.vocabulary = [...new Set([...words.filter((word) => /^\w\w/.test(word)), ...names])];
  }

  /** `from` is where the line's statements begin. */
  near(text: string, { start, end }: Span, from: number): CostedEdit[] {
    const edits: CostedEdit[] = [];
    for (let index = Math.max(from, start); index <= Math.min(end, text.length); index++) {
      edits.push(...this.confusions.editsAt(text, index));
    }
    for (const span of wordSpans(text, Math.max(from, start), end, from)) {
      const seen = text.slice(span.start, span.end);
      for (const word of this.wordsNear(seen)) edits.push({ ...span, ...word });
    }
    return edits;
  }

  private wordsNear(seen: string): { text: string; cost: number }[] {
    let words = this.nearWords.get(seen);
    if (!words) {
      const closedUp = seen.replace(/ {2,}/g, "");
      const extra = closedUp === seen ? 0 : COSTS.space;
      const known = this.vocabulary.map((text) => ({
        text,
        cost: extra + this.confusions.distance(closedUp, text, limitFor(text)),
      }));
      const numbers = this.confusions.asDigits(seen).map(({ digits, cost }) => ({ text: digits, cost }));
      words = [...known, ...numbers].filter(({ cost }) => cost > 0 && Number.isFinite(cost));
      this.nearWords.set(seen, words);
    }
    return words;
  }
}

/** The words that touch a stretch of the line, and each with its next one or two, since OCR also breaks words up. */
function wordSpans(text: string, start: number, end: number, from: number): Span[] {
  const words: Span[] = [];
  for (let index = Math.max(from, start - LONGEST_WORD); index < Math.min(text.length, end + LONGEST_WORD); index++) {
    if (!WORD_CHARACTER.test(text[index])) continue;
    const last = words.at(-1);
    if (last?.end === index) last.end++;
    else words.push({ start: index, end: index + 1 });
  }
  return words.flatMap((word, position) =>
    words
      .slice(position, position + 3)
      .map((last) => ({ start: word.start, end: last.end }))
      .filter((span) => span.end >= start && span.start <= end && span.end - span.start <= LONGEST_WORD),
  );
}
