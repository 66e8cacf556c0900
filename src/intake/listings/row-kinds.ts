import type { Grammar } from "../grammar.ts";
import { isComment, leadingNumber, misreadNumber } from "../line-text.ts";
import type { Traced } from "../text/traced.ts";

export type RowKind =
  /** A line that some dialect accepts. */
  | "sound"
  /** A number and then what looks like code: a faulty line, or the first row of a wrapped one. */
  | "damaged"
  /** Anything else that starts with a digit: a list item, a page number, or a line damaged past recognition. */
  | "numbered"
  /** Code with no number: the rest of a wrapped line, or a line that has lost its number. */
  | "fragment"
  | "comment"
  | "prose";

/** A row of the document that is not blank, or several that have been joined. */
export interface Row extends Traced {
  kind: RowKind;
  number: number | null;
  blanksBefore: number;
  /** How many rows of the document it was made from, less one. */
  joins: number;
  /** Whether it shared its row with other lines. */
  wasSplit: boolean;
}

const LIST_ITEM = /^\s*\d+[.)]/;
const WORD = /^[('*_]?(\p{L}[\p{L}'-]*)[.,!?:;)*_]*$/u;
const CODE_MARKS = /[\w)] ?[=<>]|[=<>] ?[\w(-]|["$]|\w\(|\d, ?-?\d|\w[;:*+][\w(]|[()][;:,*+)]|^\s*[;:,)]/;
const WORDS_IN_PROSE = 3;
/** A row's kind shows in its start. */
const SAMPLE_LENGTH = 400;

export function kindOf(text: string, grammar: Grammar): RowKind {
  if (isComment(text)) return "comment";
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH);
  const misread = misreadNumber(sample);
  if (leadingNumber(sample) === null) {
    const body = sample.slice(misread?.length);
    if (misread && !grammar.isKeyword(misread) && opensStatement(body, grammar) && looksLikeCode(body, grammar))
      return "damaged";
    return /^[^\s\d(]\d\d/.test(sample) || looksLikeCode(sample, grammar) ? "fragment" : "prose";
  }
  const body = sample.replace(/^\d+/, "");
  if (LIST_ITEM.test(sample) || !body.trim()) return "numbered";
  const opens = opensStatement(body, grammar);
  const opensInCapitals = opens && /^\s*([A-Z]{2,}\b|[?'])/.test(body);
  if ((opens || !/^\s*\w?[a-z]/.test(body) || !isProse(body, grammar)) && grammar.judge(text).sound) return "sound";
  if (opensInCapitals) return "damaged";
  const separate = misread !== null || opens || /^\s/.test(body);
  return separate && looksLikeCode(sample.slice(misread?.length ?? sample.length - body.length), grammar)
    ? "damaged"
    : "numbered";
}

/** Whether the text starts with a keyword, an abbreviated one, or an assignment. */
export function opensStatement(text: string, grammar: Grammar): boolean {
  const word = /^\s*([a-z]+)/i.exec(text)?.[1];
  if (!word) return /^\s*[?'|]/.test(text);
  return grammar.isKeyword(word) || /^\s*([A-Z]{1,5}\.|[a-zA-Z][\w.]*[$%!]?(\([^=]{0,40}\))? ?=)/.test(text);
}

/** Whether the text starts as a sentence or a title does. */
export function startsLikeSentence(text: string): boolean {
  return /^[\s\d.)(*_]*(\p{Lu}\p{Ll}+[,:.]?|A|I)( \p{L}| \d+\b[^,:;]|\s*$)/u.test(text);
}

/** Whether several words that are no keywords follow one another, outside strings and remarks. */
export function isProse(text: string, grammar: Grammar): boolean {
  let run = 0;
  for (const token of bareCode(text.slice(0, SAMPLE_LENGTH)).split(/\s+/)) {
    const word = WORD.exec(token)?.[1];
    if (!word) run = 0;
    else if (word.length > 1 && !grammar.isKeyword(word) && ++run >= WORDS_IN_PROSE) return true;
  }
  return false;
}

function looksLikeCode(text: string, grammar: Grammar): boolean {
  if (isProse(text, grammar) || (startsLikeSentence(text) && !/[=$]/.test(text))) return false;
  if (CODE_MARKS.test(text)) return true;
  const words = text.match(/[a-z]+/gi) ?? [];
  const isOneCase = !/[a-z]/.test(text) || !/[A-Z]/.test(text);
  return words.some((word) => grammar.isKeyword(word) && (isOneCase || word === word.toUpperCase()));
}

function bareCode(text: string): string {
  return text.replace(/"[^"]*("|$)/g, ' " ').replace(/(\b(REM|DATA)\b|^\s*(rem\b|')|: ?(rem\b|')).*/s, "");
}
