import type { Dialect, ParsedLine } from "../../tokenizers/dialect.ts";
import { MAX_LINE_LENGTH } from "./limits.ts";
import { isFault, withPlainLetters } from "./line-text.ts";

export interface Judgement {
  sound: boolean;
  /** How far into the text the most willing dialect gets. */
  reach: number;
  /** Whether some dialect knows how its first statement starts. */
  opensLine: boolean;
  /** Whether it ends inside a string. */
  open: boolean;
  /** Whether it ends in a remark or in DATA, so that whatever came next would be accepted. */
  absorbs: boolean;
}

/** Judges text by all the dialects that a document may be in, before it is known which. */
export class Grammar {
  /** The last one to accept a line comes first, so a sound listing is mostly parsed once. */
  private readonly dialects: Dialect[];
  private readonly notation: string | undefined;
  private readonly keywords: Set<string>;

  constructor(dialects: readonly Dialect[], notation?: string) {
    this.dialects = [...new Set(dialects)];
    this.notation = notation;
    const names = this.dialects.flatMap((dialect) => dialect.keywords.map(({ name }) => name));
    this.keywords = new Set(names.flatMap((name) => name.match(/[A-Z]{2,}/g) ?? []));
  }

  isKeyword(word: string): boolean {
    return this.keywords.has(word.toUpperCase());
  }

  /** Whether a dialect takes the text just as it is. */
  accepts(text: string): boolean {
    return this.judgeExactly(text).sound;
  }

  judge(text: string): Judgement {
    return this.judgeExactly(withPlainLetters(text));
  }

  private judgeExactly(text: string): Judgement {
    let best: Judgement = { sound: false, reach: -1, opensLine: false, open: false, absorbs: false };
    if (text.length > MAX_LINE_LENGTH) return best;
    for (const [index, dialect] of this.dialects.entries()) {
      const judgement = judgementOf(dialect.parseLine(text, { notation: this.notationFor(dialect, text) }), text);
      if (judgement.sound) {
        this.dialects.unshift(...this.dialects.splice(index, 1));
        return judgement;
      }
      if (judgement.reach > best.reach) best = judgement;
    }
    return best;
  }

  private notationFor(dialect: Dialect, text: string): string {
    const named = dialect.notations.find(({ name }) => name === this.notation);
    return named?.name ?? dialect.detectNotation([text]).notation;
  }
}

function judgementOf({ number, pieces, problems }: ParsedLine, text: string): Judgement {
  const faults = problems.filter(isFault);
  const last = pieces.at(-1);
  const ending = last ? text.slice(last.start, last.end) : "";
  const absorbs = last?.kind === "remark" || last?.kind === "data" || last?.name === "REM" || last?.name === "DATA";
  const unclosed = ending.split('"').length % 2 === 0 && !ending.includes('\\"');
  const reach = faults.reduce((least, { start }) => Math.min(least, start), text.length);
  const [, first, second] = pieces;
  const opens = first?.kind === "keyword" ? reach >= first.end : second !== undefined && reach > second.start;
  return {
    sound: number !== null && faults.length === 0,
    reach,
    opensLine: number !== null && first !== undefined && (opens || faults.length === 0),
    open: unclosed && last?.kind !== "remark",
    absorbs,
  };
}
