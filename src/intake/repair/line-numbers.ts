import { asSeen, followedBy, type Lattice, type Spelling, spellingsAt } from "./search/lattice.ts";
import { Tally } from "./search/tally.ts";
import type { Vocabulary } from "./search/vocabulary.ts";

/** One number that a line may have been printed with. The line's statements begin at its end. */
export interface NumberReading extends Spelling {
  /** Null for a line that has none. */
  number: number | null;
}

export interface NumberChoice {
  best: NumberReading;
  /** The other numbers, nearest first, by how much dearer each makes the listing. */
  rivals: { reading: NumberReading; margin: number }[];
}

const COSTS = { disorder: 13, noNumber: 16, spoiltStatement: 14, target: -2, lostZero: 9 };
const DIGITS = /^\d{1,5}$/;
const READINGS_KEPT = 12;
const MOST_COST = 24;
const LONGEST_MISREADING = 8;
/** How often the next line is numbered in each of these units, where it does not take the listing's usual step. */
const UNITS = [
  [1000, 0.04],
  [100, 0.12],
  [10, 0.5],
  [5, 0.14],
  [1, 0.2],
] as const;
const STEPS_THAT_MAKE_A_HABIT = 3;

/** Chooses the numbers of all lines together: the cheapest misreadings that put them in order, in likely steps. */
export function chooseLineNumbers(
  lattices: readonly Lattice[],
  vocabulary: Vocabulary,
  isTarget: (number: number) => boolean,
): NumberChoice[] {
  const seen = lattices.map(({ text }) => Number(/^\s*(\d+) [A-Za-z]/.exec(text)?.[1]));
  const options = lattices.map((lattice, index) => {
    const step = seen[index] - seen[index - 1];
    return readingsOf(
      lattice,
      vocabulary,
      step > 0 && step === seen[index + 1] - seen[index] && seen[index] % step === 0,
    );
  });
  const ownCost = ({ cost, number }: NumberReading): number =>
    cost + (number !== null && isTarget(number) ? COSTS.target : 0);
  const costs = options.map((readings) => readings.map(ownCost));
  const stepCost = stepCosts(options.map(([likeliest]) => likeliest.number));
  const forward = cheapestPaths(options, costs, stepCost);
  const backward = cheapestPaths(options.toReversed(), costs.toReversed(), (after, before) =>
    stepCost(before, after),
  ).reverse();
  return options.map((readings, index) => {
    const [best, ...others] = readings
      .map((reading, at) => ({ reading, total: forward[index][at] + backward[index][at] - costs[index][at] }))
      .sort((a, b) => a.total - b.total);
    const rivals = others
      .filter(({ reading }) => reading.number !== best.reading.number)
      .map(({ reading, total }) => ({ reading, margin: total - best.total }));
    return { best: best.reading, rivals };
  });
}

/** A slashed zero is read as 6, 8 or 9. These are the numbers' last digits, if they end so too often for chance. */
export function slashedZerosIn(texts: readonly string[]): string[] {
  const numbers = texts.flatMap((text) => /^\s*(\d+) /.exec(text)?.[1] ?? []);
  const endingIn = (pattern: RegExp): string[] =>
    numbers.filter((number) => pattern.test(number)).map((number) => number.slice(-1));
  // Authors are fond of 99 and 98.
  const suspects = endingIn(/[^9][68]$|[^9]9$/);
  const isOdd = endingIn(/[68]$/).length >= 2 && suspects.length >= 3 * (endingIn(/[12347]$/).length + 1);
  return isOdd ? suspects : [];
}

type StepCost = (before: number | null, after: number | null) => number;

function stepCosts(numbers: readonly (number | null)[]): StepCost {
  const steps = new Tally();
  for (const [index, number] of numbers.entries()) steps.add(String((number ?? 0) - (numbers[index - 1] ?? 0)), 1);
  const habits = new Map<number, number>();
  for (const [step, count] of steps.counts) {
    const isHabit =
      count >= STEPS_THAT_MAKE_A_HABIT && (count > steps.total / 4 || ["1", "2", "5", "10"].includes(step));
    if (isHabit) habits.set(Number(step), (count - 1) / (steps.total + 2));
  }
  const unusual = 1 - [...habits.values()].reduce((sum, share) => sum + share, 0);
  return (before, after) => {
    if (before === null || after === null) return 0;
    if (after <= before) return COSTS.disorder + (after % 10 === 0 ? 0 : 1);
    let chance = (habits.get(after - before) ?? 0) * (after % (after - before) === 0 ? 1 : 0.2);
    for (const [unit, share] of UNITS) {
      if (after % unit === 0) chance += (unusual * share * 0.4) / Math.ceil((after - before) / unit) ** 1.4;
    }
    return Math.min(COSTS.disorder - 2, -Math.log(chance));
  };
}

/** For each line and reading, the cost of the cheapest choice for all lines so far that ends with it. */
function cheapestPaths(options: readonly NumberReading[][], own: readonly number[][], step: StepCost): number[][] {
  const costs: number[][] = [];
  for (const [index, readings] of options.entries()) {
    const arriving = (number: number | null): number =>
      index === 0
        ? 0
        : Math.min(...options[index - 1].map((from, at) => costs[index - 1][at] + step(from.number, number)));
    costs.push(readings.map(({ number }, at) => own[index][at] + arriving(number)));
  }
  return costs;
}

/** The likeliest first. A number that is in step with both its neighbours is beyond doubt. */
function readingsOf(lattice: Lattice, vocabulary: Vocabulary, isInStep: boolean): NumberReading[] {
  const { text } = lattice;
  const start = text.length - text.trimStart().length;
  const digits = asSeen(lattice, start, start + (/^\d*/.exec(text.slice(start))?.[0].length ?? 0));
  if (isInStep) return [{ ...digits, number: Number(digits.text) }];
  const isWordEnd = (offset: number): boolean => offset === text.length || text[offset] === " ";
  // In `10IF A` the letters are a keyword, and no part of the number.
  const isSound = vocabulary.isLawful(text.slice(digits.end).trim());
  const isPlain = isSound || isWordEnd(digits.end);
  const seen: NumberReading =
    digits.text === ""
      ? { ...digits, number: null, cost: isSound ? 0 : COSTS.noNumber }
      : { ...digits, number: Number(digits.text), cost: digits.cost + (isPlain ? 0 : COSTS.spoiltStatement) };
  const spellings = spellingsAt(lattice, start, DIGITS, READINGS_KEPT, MOST_COST)
    .flatMap((spelling) => withSpecksAfter(spelling, lattice, vocabulary))
    .filter(
      ({ end, changes }) =>
        changes.length > 0 && end - start <= LONGEST_MISREADING && (end === digits.end || isWordEnd(end)),
    );
  const zero = { start: digits.end, end: digits.end, text: "0", cost: COSTS.lostZero, isSame: false };
  const others = [
    ...spellings,
    ...(digits.text !== "" && Number.isFinite(lattice.wildCost) ? [followedBy(digits, zero)] : []),
  ]
    .filter(({ text }) => /^(0|[1-9]\d*)$/.test(text) && Number(text) <= vocabulary.dialect.maxLineNumber)
    .map((spelling) => {
      const isCut = spelling.end === digits.end && !isPlain;
      // A statement that is sound keeps its first word, unless that is only a mark.
      const isRobbed = isSound && spelling.end > digits.end && !/^\W$/.test(text.slice(digits.end, spelling.end));
      return {
        ...spelling,
        number: Number(spelling.text),
        cost: spelling.cost + (isCut || isRobbed ? COSTS.spoiltStatement : 0),
      };
    });
  const mark = /^[.,:']( |$)/.test(text.slice(digits.end)) && text.slice(digits.end + 1).trim() !== "";
  // On the Atari a full stop is short for REM, and would hide the statement after it.
  if (mark && vocabulary.isLawful(text.slice(digits.end + 1).trim())) seen.cost += COSTS.spoiltStatement;
  return [seen, ...others.sort((a, b) => a.cost - b.cost).slice(0, READINGS_KEPT)].sort((a, b) => a.cost - b.cost);
}

function withSpecksAfter(spelling: Spelling, lattice: Lattice, vocabulary: Vocabulary): Spelling[] {
  const steps = lattice.stepsAt(spelling.end);
  const speck = steps.find(({ text }) => text === "");
  // It may be the apostrophe that begins a remark.
  const mayBeWord = vocabulary.tails.has("'") && steps.some(({ text }) => text === "'");
  return speck && !mayBeWord && /[^\w ]/.test(lattice.text[spelling.end])
    ? [spelling, followedBy(spelling, speck)]
    : [spelling];
}
