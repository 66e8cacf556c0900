import { Confusions } from "./confusions.ts";
import type { Lattice, Step } from "./search/lattice.ts";

/** What a recogniser takes one printed character to be. The text is "" for a speck. */
export interface CellReading {
  text: string;
  probability: number;
}

/** A line of cells as a lattice, with the place in its text at which each cell begins, and then its length. */
export interface CellLattice extends Lattice {
  offsets: number[];
}

/** A reading that is less likely than this would be a correction of the page, and not a reading of it. */
const LEAST_CHANCE = 0.001;
export const LONG_SHOT = 0.01;
/** Many faces have one shape for both, so a clear one of these proves nothing. */
const SAME_SHAPE: Readonly<Record<string, string>> = { "0": "O", O: "0" };
const SAME_SHAPE_COST = 6;
/** A number that is usual is little proof against one that is printed. */
const ANOTHER_DIGIT = 1.5;
/** No BASIC has these outside its strings, so they are misread however clear they seem. */
const NEVER_IN_CODE = /^[^ -Z\\^_a-z|]|^\[$/;
const NEVER_IN_CODE_COST = 2;

export function costOfReading(readings: readonly CellReading[], { probability }: CellReading): number {
  return Math.log(readings[0].probability / probability);
}

export function latticeOfCells(
  cells: readonly (readonly CellReading[])[],
  lookalikes: Confusions = new Confusions(),
): CellLattice {
  const text = cells.map(([best]) => best.text).join("");
  const steps = Array.from({ length: text.length }, (_, start): Step[] => [
    { start, end: start + 1, text: text[start], cost: 0, isSame: true },
  ]);
  const losses = new Map<number, Step[]>();
  const offsets = [0];
  for (const readings of cells) {
    const [start, seen] = [offsets[offsets.length - 1], readings[0].text];
    const end = start + seen.length;
    offsets.push(end);
    const costs = new Map<string, number>();
    const offer = (printed: string, cost: number): void => {
      if (printed !== seen.trim()) costs.set(printed, Math.min(cost, costs.get(printed) ?? cost));
    };
    for (const reading of readings.slice(1)) {
      if (reading.probability >= LEAST_CHANCE)
        offer(
          reading.text.trim(),
          costOfReading(readings, reading) + (/^\d\d$/.test(seen + reading.text) ? ANOTHER_DIGIT : 0),
        );
    }
    if (seen in SAME_SHAPE) offer(SAME_SHAPE[seen], SAME_SHAPE_COST);
    if (seen.length === 1 && NEVER_IN_CODE.test(seen)) {
      for (const step of lookalikes.latticeOf(seen).stepsAt(0)) offer(step.text, step.cost + NEVER_IN_CODE_COST);
    }
    const others = [...costs].map(([printed, cost]) => ({ start, end, text: printed, cost, isSame: false }));
    if (end > start) steps[start].push(...others);
    else losses.set(start, [...(losses.get(start) ?? []), ...others]);
  }
  return {
    text,
    offsets,
    // The rest of a longer word bears out a long shot, but nothing does for a letter alone.
    costOfWord: ({ text: word, cost, start }) =>
      word.length === 1 && cost > -Math.log(LONG_SHOT) && !(text[start] in SAME_SHAPE)
        ? Number.POSITIVE_INFINITY
        : cost,
    wildCost: Number.POSITIVE_INFINITY,
    stepsAt: (offset) => steps[offset] ?? [],
    lossesAt: (offset) => losses.get(offset) ?? [],
  };
}
