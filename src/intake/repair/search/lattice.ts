import type { Edit } from "../../text/traced.ts";

/** One way to read the seen text from `start` to `end`. Its cost is minus the logarithm of its likelihood. */
export interface Step extends Edit {
  cost: number;
  /** Whether it reads the text as it stands. */
  isSame: boolean;
}

/** A line as it was seen, and what each part of it may have been in print. */
export interface Lattice {
  text: string;
  /** The step that changes nothing comes first. There are none at the end of the text. */
  stepsAt(offset: number): readonly Step[];
  /** The characters that may have been lost before this offset. */
  lossesAt(offset: number): readonly Step[];
  /** The cost of one misreading that has no likeness to explain it; infinite where none is to be supposed. */
  wildCost: number;
  /** Where whole words are known to be misread alike: the cost of one, in place of that of its characters. */
  costOfWord?(word: Spelling): number;
}

/** Some of the seen text, as it may have been printed. */
export interface Spelling extends Edit {
  cost: number;
  /** The steps that change something. */
  changes: readonly Step[];
}

export function emptySpelling(offset: number): Spelling {
  return { start: offset, end: offset, text: "", cost: 0, changes: [] };
}

export function followedBy({ start, text, cost, changes }: Spelling, step: Step): Spelling {
  return {
    start,
    end: step.end,
    text: text + step.text,
    cost: cost + step.cost,
    changes: step.isSame ? changes : [...changes, step],
  };
}

/** The text from `start` to `end`, unchanged. */
export function asSeen(lattice: Lattice, start: number, end: number): Spelling {
  let cost = 0;
  for (let offset = start; offset < end; offset++) cost += lattice.stepsAt(offset)[0].cost;
  return { start, end, text: lattice.text.slice(start, end), cost, changes: [] };
}

/** The likeliest `kept` spellings of each length from `start`, whose every beginning fits `pattern`. */
export function spellingsAt(lattice: Lattice, start: number, pattern: RegExp, kept: number, most: number): Spelling[] {
  const found: Spelling[] = [];
  const pending: Spelling[][] = [[emptySpelling(start)]];
  for (let length = 0; length < pending.length; length++) {
    const spellings = pending[length]?.sort((a, b) => a.cost - b.cost).slice(0, kept) ?? [];
    for (const spelling of spellings) {
      const last = spelling.changes.at(-1);
      if (spelling.text !== "" && !(last?.text === "" && last.end === spelling.end)) found.push(spelling);
      for (const step of lattice.stepsAt(spelling.end)) {
        if (!step.isSame && spelling.cost + step.cost > most) continue;
        if (step.text === "" ? spelling.text === "" : !pattern.test(spelling.text + step.text)) continue;
        pending[step.end - start] ??= [];
        pending[step.end - start].push(followedBy(spelling, step));
      }
    }
  }
  return found;
}

/** A text that can be read in no other way. */
export function certainLattice(text: string): Lattice {
  return {
    text,
    wildCost: Number.POSITIVE_INFINITY,
    stepsAt: (start) =>
      start < text.length ? [{ start, end: start + 1, text: text[start], cost: 0, isSame: true }] : [],
    lossesAt: () => [],
  };
}
