import { isBrokenJump, type ProgramLine } from "../program-facts.ts";
import { firstFault } from "./plausibility.ts";
import type { LineEdit, Survey } from "./survey.ts";

/** One number that a line may have been printed with. */
interface Option {
  number: number;
  cost: number;
  /** The printed characters that it replaces; absent where the line stays as it is. */
  edit?: { start: number; end: number; text: string };
}

const COSTS = {
  disorder: 9,
  foundTarget: -3.5,
  lostTarget: 4,
  notTens: 0.8,
  notFives: 0.8,
  offStep: 0.7,
  noNumber: 12,
};
const MARGIN = 0.5;
/** A repair this cheap needs no other sign of OCR. */
const PLAIN_MISREADING = 1.5;
const NUMBER_AND_SPACE = /^(\s*)(\S{1,7}?)(\s+)(?=\S)/;
const SPLIT_NUMBER = /^(\s*)(\d{1,4} \d{1,4})\s+(?=[A-Za-z?'])/;

/** Chooses the numbers of all lines together: the cheapest misreadings that put them in order and give jumps a target. */
export function repairLineNumbers(survey: Survey): void {
  const edits = lineNumberReadings(survey).flatMap(({ edit, isSure }) => (isSure ? [edit] : []));
  survey.isScan ||= edits.length > 0;
  survey.applyEdits(edits);
}

export function doubtLineNumbers(survey: Survey): void {
  for (const { edit } of lineNumberReadings(survey)) survey.doubt(edit);
}

function lineNumberReadings(survey: Survey): { edit: LineEdit; isSure: boolean }[] {
  const { facts } = survey;
  const missing = new Set(
    facts.references.filter((it) => isBrokenJump(it, facts) && facts.dialect.jumpsNeedExactLine).map((it) => it.target),
  );
  const targets = new Set(facts.references.map(({ target }) => target));
  const lines = facts.lines;
  const options = lines.map((line, index) => {
    const around = lines.slice(Math.max(0, index - 2), index + 3).map(({ number }) => number ?? -1);
    const isDisordered = around.some((number, at) => at > 0 && number <= around[at - 1]);
    return optionsFor(line, survey)
      .filter(({ edit, number }) => !edit || isDisordered || missing.has(number) || firstFault(line))
      .map((option) => {
        const { number, edit } = option;
        const roundness = (number % 10 === 0 ? 0 : COSTS.notTens) + (number % 5 === 0 ? 0 : COSTS.notFives);
        const isOnlyTarget = edit && !isDisordered && targets.has(line.number ?? -1);
        return {
          ...option,
          cost:
            option.cost +
            roundness +
            (missing.has(number) ? COSTS.foundTarget : 0) +
            (isOnlyTarget ? COSTS.lostTarget : 0),
        };
      });
  });

  const forward = cheapestPaths(options, stepCost);
  const backward = cheapestPaths(options.toReversed(), (after, before) => stepCost(before, after)).reverse();
  return lines.flatMap((line, index) => {
    const ranked = options[index]
      .map((option, at) => ({ option, total: forward[index][at] + backward[index][at] - option.cost }))
      .sort((a, b) => a.total - b.total);
    const { edit, number, cost } = ranked[0].option;
    if (!edit) return [];
    const rival = ranked.find(({ option }) => option.number !== number);
    const isClear = !rival || rival.total - ranked[0].total >= MARGIN;
    const isPlain =
      /\D/.test(line.text.slice(edit.start, edit.end)) && cost <= PLAIN_MISREADING + COSTS.notTens + COSTS.notFives;
    const reason = missing.has(number)
      ? `Another line jumps to ${number}, which is in order here.`
      : `${number} is in order here.`;
    return [{ edit: { ...edit, lineIndex: line.lineIndex, reason }, isSure: isClear && (survey.isScan || isPlain) }];
  });
}

function stepCost(before: Option, after: Option): number {
  if (after.number < 0 || before.number < 0) return 0;
  if (after.number <= before.number) return COSTS.disorder;
  return after.number - before.number === 10 ? 0 : COSTS.offStep;
}

/** For each line and option, the cost of the cheapest choice for all lines so far that ends with it. */
function cheapestPaths(options: readonly Option[][], step: (from: Option, to: Option) => number): number[][] {
  const costs: number[][] = [];
  for (const [index, row] of options.entries()) {
    const arriving = (option: Option): number =>
      index === 0 ? 0 : Math.min(...options[index - 1].map((from, at) => costs[index - 1][at] + step(from, option)));
    costs.push(row.map((option) => option.cost + arriving(option)));
  }
  return costs;
}

function optionsFor(line: ProgramLine, survey: Survey): Option[] {
  const { confusions, facts } = survey;
  const isFaulty = firstFault(line) !== undefined;
  const match = (isFaulty ? SPLIT_NUMBER.exec(line.text) : null) ?? NUMBER_AND_SPACE.exec(line.text);
  const stays = { number: line.number ?? -1, cost: line.number === null ? COSTS.noNumber : 0 };
  if (!match) return [stays];
  const [, indent, seen] = match;
  const isMisspelt = /\D/.test(seen);
  if (line.number === null && !firstFault(survey.parse(`1 ${line.text}`, line.lineIndex))) return [stays];
  // In `10IF A` the letters are a keyword, and no part of the number.
  if (isMisspelt && line.number !== null && !isFaulty && !/^\d+[.,']$/.test(seen)) return [stays];

  const readings = confusions.asDigits(seen).flatMap(({ digits, cost }) => [
    ...(digits === seen ? [] : [{ digits, cost }]),
    ...[...digits].flatMap((digit, index) => {
      const withDigit = (text: string): string => digits.slice(0, index) + text + digits.slice(index + 1);
      const others = [..."0123456789".replace(digit, "")].map((other) => ({
        digits: withDigit(other),
        cost: cost + confusions.substitutionCost(digit, other),
      }));
      const shorter = withDigit("");
      return [...others, { digits: shorter, cost: cost + confusions.distance(digits, shorter, COSTS.disorder) }];
    }),
  ]);
  const options = readings
    .filter(
      ({ digits, cost }) =>
        /^(0|[1-9]\d*)$/.test(digits) && Number(digits) <= facts.dialect.maxLineNumber && cost < COSTS.disorder,
    )
    .map(({ digits, cost }) => ({
      number: Number(digits),
      cost,
      edit: { start: indent.length, end: indent.length + seen.length, text: digits },
    }));
  // Where the rest is sound without them, the letters were part of the number.
  const heals =
    isMisspelt && !firstFault(survey.parse(`1${line.text.slice(indent.length + seen.length)}`, line.lineIndex));
  return [{ ...stays, cost: Math.max(stays.cost, heals && isFaulty ? COSTS.disorder : 0) }, ...options];
}
