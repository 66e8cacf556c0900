import { usualCost } from "./confusions.ts";
import type { Step } from "./search/lattice.ts";
import { isName, SYMBOL, type Token } from "./search/token.ts";
import type { Survey } from "./survey.ts";

/**
 * A lawful statement may be just what its author wrote, however unusual. These are the rules on how much likelier
 * another reading must be, in natural logarithms of the odds, before it is more than a suggestion.
 */

export const LEAST_GAIN = { usual: 2, lostJump: 2.5, digits: 4.5, never: Number.POSITIVE_INFINITY } as const;
/** Dearer misreadings than the first need more gain, and than the second need proof that this scan makes them. */
const MISREADING = { common: 3.5, familiar: 5.6 };
const GAIN_A_COST = 0.7;
const TIMES_THAT_PROVE = 2;
const STRAY_STYLE = 0.12;

/** The usual cost of the least likely misreading that the edits suppose, spaces aside. */
export function boldestOf(text: string, edits: readonly Step[]): number {
  const costs = edits.map(({ start, end, text: printed }) => {
    const seen = text.slice(start, end);
    return `${seen}${printed}`.trim() === "" ? 0 : usualCost(seen, printed);
  });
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

export function leastGainFor(token: Token, edits: readonly Step[], text: string, survey: Survey): number {
  const { usage, seenNames } = survey;
  const seen = text.slice(token.start, token.end);
  if (changesOnlyDigits(text, edits)) {
    const isLostJump = token.symbol === SYMBOL.line && !usage.hasLine(seen) && usage.hasLine(token.text);
    if (isLostJump) return LEAST_GAIN.lostJump;
    // A slashed zero is the one digit that is often read as another.
    return edits.every((edit) => edit.text === "0") && areProven(text, edits, survey)
      ? LEAST_GAIN.digits
      : LEAST_GAIN.never;
  }
  if (isName(token) && seen.toUpperCase() === token.text.toUpperCase()) {
    return usage.names.shareOfStyle(seen) <= STRAY_STYLE ? LEAST_GAIN.usual : LEAST_GAIN.never;
  }
  if (survey.renamings.get(seen) === token.text) return LEAST_GAIN.usual;
  const isWord = !/\w/.test((text[token.start - 1] ?? "") + (text[token.end] ?? ""));
  const isSet = seenNames.set.has(seen) || usage.names.isSet(seen);
  if (isWord && isSet && seenNames.read.has(seen)) return LEAST_GAIN.never;
  if (/^([,;:=<>()+*/]+|-)$/.test(seen)) return LEAST_GAIN.never;
  if (boldestOf(text, edits) > MISREADING.familiar && !areProven(text, edits, survey)) return LEAST_GAIN.never;
  return LEAST_GAIN.usual + Math.max(0, token.cost - MISREADING.common) * GAIN_A_COST;
}
