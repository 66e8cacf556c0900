import type { ChecksumScheme } from "../checksums/schemes.ts";
import { agrees, asListed } from "../checksums/verify.ts";
import { type Edit, editText } from "../text/traced.ts";
import { COSTS } from "./confusion-table.ts";
import { Confusions } from "./confusions.ts";
import { editsOf } from "./errata-of.ts";
import type { Proposal } from "./proposals.ts";
import { certainLattice, type Lattice } from "./search/lattice.ts";
import type { Survey } from "./survey.ts";

export interface PrintedChecksum {
  scheme: ChecksumScheme;
  code: string;
  notation?: string;
}

/** A text that gives the code, and how much dearer it is than the one that does not. */
export interface Agreement {
  edit: Edit;
  cost: number;
}

/** The cost of a line's being wrong in a way that is not tried here, such as in two places. */
const UNTRIED = 4;
const ANY_DIGIT = 7.5;
const SPACE_IN_TEXT = 4;
const MARGIN = { applied: 1.5, suggested: -1 };
const READINGS_JUDGED = 8;

/**
 * What stands of a line's proposals once its code is heard. A code that agrees by chance is common enough, so a reading
 * that gives it must still beat the other such readings, and the chance that the code is itself misread.
 */
export function weighedByChecksum(
  index: number,
  proposals: Proposal[],
  checksum: PrintedChecksum,
  survey: Survey,
): Proposal[] {
  const { scheme, code, notation } = checksum;
  const seen = survey.lines[index].text;
  const confirms = (text: string): boolean => agrees(scheme, { text, code }, notation);
  const reason = `The line then gives its code, ${code}.`;
  if (confirms(seen) && survey.vocabulary.isLawful(seen.replace(/^\s*\d+\s*/, ""))) return [];
  const sure = proposals.filter(({ isSure }) => isSure);
  for (const chosen of [proposals, sure, ...proposals.map((left) => proposals.filter((it) => it !== left))]) {
    if (confirms(editText(seen, editsOf(chosen)))) return chosen.map((it) => ({ ...it, reason, isSure: true }));
  }

  const text = asListed(editText(seen, editsOf(sure)), notation);
  const lattice = (survey.sight.confusions ?? new Confusions()).latticeOf(text);
  const [best, next] = agreementsOf(index, text, [...lookalikeEdits(lattice), ...blindEdits(text)], checksum, survey);
  const margin = best
    ? Math.min(costOfDiffering(text, checksum), next?.cost ?? Number.POSITIVE_INFINITY) - best.cost
    : Number.NEGATIVE_INFINITY;
  if (margin < MARGIN.suggested) return proposals;
  const edit = differenceOf(seen, editText(text, [best.edit]));
  const isSure = margin >= MARGIN.applied;
  if (isSure) return [{ ...edit, edits: [edit], reason, isSure }];
  const isApart = sure.length === 0;
  return isApart
    ? [...proposals, { ...edit, edits: [edit], reason: `${reason} That may be chance.`, isSure }]
    : proposals;
}

/** Those of `edits` after which the line gives its code, likeliest first. */
export function agreementsOf(
  index: number,
  text: string,
  edits: readonly Agreement[],
  checksum: PrintedChecksum,
  survey: Survey,
): Agreement[] {
  const { scheme, code, notation } = checksum;
  const costOf = (line: string): number =>
    survey.costOf(index, certainLattice(line), /^\s*\d*/.exec(line)?.[0].length ?? 0);
  const agreeing = new Map<string, Agreement>();
  for (const agreement of edits.toSorted((a, b) => b.cost - a.cost)) {
    const line = editText(text, [agreement.edit]);
    if (scheme.codeOf(line, notation) === code) agreeing.set(line, agreement);
  }
  const usual = costOf(text);
  return [...agreeing]
    .sort((a, b) => a[1].cost - b[1].cost)
    .slice(0, READINGS_JUDGED)
    .map(([line, { edit, cost }]) => ({ edit, cost: cost + costOf(line) - usual }))
    .sort((a, b) => a.cost - b.cost);
}

/** The cost of leaving a line that does not give its code. */
export function costOfDiffering(text: string, { scheme, code, notation }: PrintedChecksum): number {
  return Math.min(new Confusions().distance(code, scheme.codeOf(text, notation)) + 1, Math.log(scheme.codes) + UNTRIED);
}

function bodyOffsets(text: string): number[] {
  const start = /^\s*\d*\s*/.exec(text)?.[0].length ?? 0;
  return Array.from({ length: text.length - start }, (_, offset) => start + offset);
}

function lookalikeEdits(lattice: Lattice): Agreement[] {
  return bodyOffsets(lattice.text)
    .flatMap((offset) => [...lattice.stepsAt(offset).slice(1), ...lattice.lossesAt(offset)])
    .filter(({ cost }) => cost < COSTS.wild)
    .map((step) => ({ edit: step, cost: step.cost }));
}

/** The mistakes that only a checksum can find: one digit for another, and a space more or less. */
function blindEdits(text: string): Agreement[] {
  return bodyOffsets(text).flatMap((start) => {
    if (text[start] === " " || text[start] === '"') {
      return [1, 2, 3].map((count) => ({
        edit: { start: start + 1, end: start + 1, text: " ".repeat(count) },
        cost: SPACE_IN_TEXT + count,
      }));
    }
    const digits = /\d/.test(text[start]) ? [..."0123456789"] : [];
    return digits.map((digit) => ({ edit: { start, end: start + 1, text: digit }, cost: ANY_DIGIT }));
  });
}

function differenceOf(before: string, after: string): Edit {
  let [start, kept] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (start + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
