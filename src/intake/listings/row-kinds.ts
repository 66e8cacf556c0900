import type { Grammar } from "../grammar.ts";
import { isComment, leadingNumber, misreadNumber } from "../line-text.ts";
import { isProse, looksLikeCode, opensStatement, SAMPLE_LENGTH, startsLikeSentence } from "../looks.ts";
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
  /** Code in another language, a dump, or a table of figures. */
  | "other"
  | "comment"
  | "prose";

/** A row of the document that is not blank, or several that have been joined. */
export interface Row extends Traced {
  kind: RowKind;
  number: number | null;
  blanksBefore: number;
  /** The rows of the document that it was made from. */
  sources: readonly Traced[];
  /** Of other code, where that is plain. */
  language?: string;
  /** Whether it shared its row with other lines. */
  wasSplit: boolean;
}

const HEXADECIMAL = /^[\dA-F]{2,5}h\s/;
/** No list has so many items. */
const SPECKLED_NUMBER = /^\d{3,5}\.(?!\d)/;
/** One of its digits has been read as a letter that is like none. */
const GARBLED_NUMBER = /^\d{1,4}[A-Za-z]\d{0,3} +(.*)/;
const MISREAD_DIGITS = ["OoQD@©®Ø", "Il|i", "Z", "", "", "Ss$§", "G", "", "B"];
const LIST_ITEM = /^\s*\d+[.)]/;
/** A table's row in Markdown, a rule, or the dots that stand for lines left out. */
export const LAYOUT = /^\|\|?\s.*\||^\|\|?[-:]|^([.·:_=*~-] ?)\1{2,}\s*$/;

/** Where a name may have spaces, `11 x 16 = 176` would be a line. */
const PRODUCT = /^\d+ [xX] \d+ ?= ?\d+\s*$/;

/** The Spectrum would take it for CONTINUE. */
const TURN_OF_PAGE =
  /^\W{0,3}((listing|program)( \d+)? )?cont(inued|d\.?|'d|\.)( (on|from|over|next|opposite|page|p\b)[^"=:]*)?\W*$/i;

export function kindOf(text: string, grammar: Grammar): RowKind {
  if (isComment(text)) return "comment";
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH);
  if (LAYOUT.test(sample) || TURN_OF_PAGE.test(sample) || PRODUCT.test(sample)) return "prose";
  const misread = misreadNumber(sample);
  if (leadingNumber(sample) === null) {
    const body = sample.slice(misread?.length);
    if (misread && !grammar.isKeyword(misread) && opensStatement(body, grammar) && looksLikeCode(body, grammar))
      return "damaged";
    return /^[^\s\d(]\d\d/.test(sample) || looksLikeCode(sample, grammar) ? "fragment" : "prose";
  }
  const body = sample.replace(/^\d+/, "");
  if (SPECKLED_NUMBER.test(sample) && !startsLikeSentence(sample) && !isProse(sample, grammar)) return "damaged";
  if (LIST_ITEM.test(sample) || HEXADECIMAL.test(sample) || !body.trim()) return "numbered";
  const opens = opensStatement(body, grammar);
  if ((opens || !/^\s*\w?[a-z]/.test(body) || !isProse(body, grammar)) && grammar.judge(text).sound) return "sound";
  if (opensInCapitals(body, grammar) || (misread && opensInCapitals(sample.slice(misread.length), grammar)))
    return "damaged";
  const afterGarbled = GARBLED_NUMBER.exec(sample)?.[1];
  if (afterGarbled && opensInCapitals(afterGarbled, grammar) && grammar.judge(`1 ${afterGarbled}`).sound)
    return "damaged";
  const separate = misread !== null || opens || /^\s/.test(body);
  return separate && looksLikeCode(sample.slice(misread?.length ?? sample.length - body.length), grammar)
    ? "damaged"
    : "numbered";
}

/** Of a damaged line, what a scan's letters stand for: `57@` falls between 560 and 580. */
export function numberOf(text: string, kind: RowKind): number | null {
  const misread = kind === "damaged" ? misreadNumber(text) : null;
  if (!misread) return leadingNumber(text);
  const digitFor = (letter: string): string => String(MISREAD_DIGITS.findIndex((letters) => letters.includes(letter)));
  return /\d/.test(misread) ? Number(misread.replace(/\D/g, digitFor)) || leadingNumber(text) : null;
}

function opensInCapitals(body: string, grammar: Grammar): boolean {
  return /^\s*([A-Z]{2,}\b|[?'])/.test(body) && opensStatement(body, grammar);
}
