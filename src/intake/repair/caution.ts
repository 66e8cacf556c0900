import { costInScans, FAMILIAR, TIMES_THAT_PROVE } from "./scan-confusions.ts";
import type { Step } from "./search/lattice.ts";
import { LIKE_A_NUMBER } from "./search/name-usage.ts";
import { isName, SYMBOL, type Token } from "./search/token.ts";
import type { Survey } from "./survey.ts";

/**
 * A lawful statement may be just what its author wrote, however unusual. These are the rules on how much likelier
 * another reading must be, in natural logarithms of the odds, before it is more than a suggestion.
 */

export const LEAST_GAIN = {
  usual: 2,
  likely: 1,
  lostJump: 1.5,
  lostJumpUnproven: 4,
  provenZero: 2.5,
  wary: 4.5,
  never: Number.POSITIVE_INFINITY,
} as const;
/** Dearer misreadings than this need more gain. */
const COMMON = 3.5;
const GAIN_A_COST = 0.7;
const STRAY_STYLE = 0.06;
/** The end of a numeric name that is given a string, or compared with one. */
const BESIDE_A_STRING = /^[^$] *[<=>]+ *"/;
/** A plus sign or an opening quote that was read twice. */
const DOUBLED_MARK = /^(4\+$|""[^"])/;

/** The usual cost of the least likely misreading that the edits suppose, spaces aside. */
export function boldestOf(text: string, edits: readonly Step[]): number {
  const costs = edits.map((edit) =>
    `${text.slice(edit.start, edit.end)}${edit.text}`.trim() === "" ? 0 : costInScans(text, edit),
  );
  return Math.max(0, ...costs);
}

export function changesOnlyDigits(text: string, edits: readonly Step[]): boolean {
  return edits.every(({ start, end, text: printed }) => /^\d+$/.test(text.slice(start, end) + printed));
}

/** Whether the scan has made these mistakes in other places too. */
export function areProven(text: string, edits: readonly Step[], { sight }: Survey): boolean {
  return edits.every(
    ({ start, end, text: printed }) =>
      (sight.confusions?.timesMade(text.slice(start, end), printed) ?? 0) >= TIMES_THAT_PROVE,
  );
}

/** Whether they only take a 6 or an 8 for zero, in a scan whose zeros have a slash or a dot. */
export function areMarkedZeros(text: string, edits: readonly Step[], { sight }: Survey): boolean {
  const isZero = ({ start, end, text: printed }: Step): boolean => /^[68]0$/.test(text.slice(start, end) + printed);
  return edits.every(isZero) && (sight.confusions?.hasMarkedZeros() ?? false);
}

export function leastGainFor(token: Token, edits: readonly Step[], text: string, survey: Survey): number {
  const { usage, seenNames } = survey;
  const seen = text.slice(token.start, token.end);
  const isProven = areProven(text, edits, survey);
  // A constant subscript is a choice of its author's, of which usage knows little.
  const isSubscript = /^\(\d\)$/.test(text.slice(token.start - 1, token.end + 1));
  if (changesOnlyDigits(text, edits)) {
    const isLostJump = token.symbol === SYMBOL.line && !usage.hasLine(seen) && usage.hasLine(token.text);
    const isLikely = isProven || areMarkedZeros(text, edits, survey);
    if (isLostJump) return isLikely ? LEAST_GAIN.lostJump : LEAST_GAIN.lostJumpUnproven;
    // A slashed zero is the one digit that is often read as another.
    if (!isProven || edits.some((edit) => edit.text !== "0")) return LEAST_GAIN.never;
    return isSubscript ? LEAST_GAIN.wary : LEAST_GAIN.provenZero;
  }
  if (isName(token) && seen.toUpperCase() === token.text.toUpperCase()) {
    return usage.names.shareOfStyle(seen) <= STRAY_STYLE ? LEAST_GAIN.usual : LEAST_GAIN.never;
  }
  if (survey.renamings.get(seen) === token.text) return LEAST_GAIN.usual;
  const isKnown = isName(token) ? usage.names.isSet(token.text) : survey.vocabulary.symbols.has(token.symbol);
  // Almost anything is read for a dollar sign, so the rest of a known word must do as proof.
  const isDollar = isKnown && edits.every(({ start, end, text: printed }) => printed === "$" && end > start);
  if (isDollar && (!seenNames.set.has(seen) || BESIDE_A_STRING.test(text.slice(token.end - 1, token.end + 6)))) {
    return LEAST_GAIN.likely;
  }
  const isWord = !/\w/.test((text[token.start - 1] ?? "") + (text[token.end] ?? ""));
  const isSet = seenNames.set.has(seen) || (usage.names.isSet(seen) && !LIKE_A_NUMBER.test(seen));
  if (isWord && isSet && seenNames.read.has(seen)) return LEAST_GAIN.never;
  if (/^([,;:=<>()+*/]+|-)$/.test(seen)) return LEAST_GAIN.never;
  if (isSubscript) return LEAST_GAIN.wary;
  if (boldestOf(text, edits) > FAMILIAR && !isProven) {
    return DOUBLED_MARK.test(seen) ? LEAST_GAIN.wary : LEAST_GAIN.never;
  }
  if (isName(token) && isKnown && !isSet && /^[A-Za-z]/.test(seen)) return LEAST_GAIN.likely;
  return LEAST_GAIN.usual + Math.max(0, token.cost - COMMON) * GAIN_A_COST;
}
