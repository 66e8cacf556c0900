/** What text looks like, where it does not parse. */
import type { Grammar } from "./grammar.ts";

const WORD = /^[('*_]?(\p{L}[\p{L}'-]*)[.,!?:;)*_]*$/u;
const CODE_MARKS = /[\w)] ?[=<>]|[=<>] ?[\w(-]|["$]|\w\(|\d, ?-?\d|\w[;:*+][\w(]|[()][;:,*+)]|^\s*[;:,)]/;
const WORDS_IN_PROSE = 3;
/** A row's kind shows in its start. */
export const SAMPLE_LENGTH = 400;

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

export function looksLikeCode(text: string, grammar: Grammar): boolean {
  if (isProse(text, grammar) || (startsLikeSentence(text) && !/[=$]/.test(text))) return false;
  if (CODE_MARKS.test(text)) return true;
  const words = text.match(/[a-z]+/gi) ?? [];
  const isOneCase = !/[a-z]/.test(text) || !/[A-Z]/.test(text);
  return words.some((word) => grammar.isKeyword(word) && (isOneCase || word === word.toUpperCase()));
}

function bareCode(text: string): string {
  return text.replace(/"[^"]*("|$)/g, ' " ').replace(/(\b(REM|DATA)\b|^\s*(rem\b|')|: ?(rem\b|')).*/s, "");
}
