import { type Blot, BlotIndex, centreOf, heightOf, middleOf, widthOf } from "./blots.ts";
import type { PitchedRun } from "./pitch.ts";
import type { Rules } from "./rules.ts";
import { baselineAt, type Run, runOf } from "./runs.ts";
import type { Layer } from "./sheet.ts";
import { median } from "./statistics.ts";

/** Fixed-pitch print with all its small marks. */
export interface Row extends PitchedRun {
  isLight: boolean;
}

/** In cells: two spaces, and the paper beside two narrow characters. */
const WIDEST_GAP = 3.4;
/** How far beyond a row the end of a string may stand, in cells. */
const FARTHEST_STRAY = 40;
/** Other print that is at least this long is prose, and no row takes its letters. */
const PROSE_LETTERS = 7;

/** Grows runs into rows, and finds what is too slight to be a run: a closing quote far along, or on a row of its own. */
export function gatherRows(layer: Layer, pitched: readonly PitchedRun[], others: readonly Run[]): Row[] {
  const gatherer = new Gatherer(layer, [...pitched, ...others]);
  const rank = (run: PitchedRun): number => run.letters.length / (run.isProportional ? 100 : 1);
  const longestFirst = pitched.toSorted((a, b) => rank(b) - rank(a));
  const rows = longestFirst.flatMap((run) => gatherer.grow(run, run.letters) ?? []);
  const fixed = rows.filter((row) => !row.isProportional);
  const spacing = lineSpacing(fixed);
  const beside = fixed.flatMap((row) => gatherer.straysBeside(row));
  const below = fixed.flatMap((row) => gatherer.straysBelow(row, spacing));
  return [...rows, ...beside, ...below, ...below.flatMap((row) => gatherer.straysBelow(row, spacing))];
}

/** In heights of a capital. */
function lineSpacing(rows: readonly Row[]): number {
  const steps = rows.flatMap((row) => {
    const below = rows
      .filter((other) => other.left < row.right && other.right > row.left)
      .map((other) => (baselineAt(other, row.left) - baselineAt(row, row.left)) / row.height)
      .filter((step) => step > 0.9 && step < 4);
    return below.length > 0 ? [Math.min(...below)] : [];
  });
  return steps.length > 0 ? median(steps) : 1.7;
}

class Gatherer {
  private readonly index: BlotIndex;
  private readonly taken = new Set<Blot>();
  private readonly runs = new Map<Blot, Run | PitchedRun>();
  private readonly isLight: boolean;
  private readonly rules: Rules;

  constructor({ blots, ink, rules }: Layer, runs: readonly Run[]) {
    this.index = new BlotIndex(blots);
    this.isLight = ink.isLight;
    this.rules = rules;
    for (const run of runs) for (const letter of run.letters) this.runs.set(letter, run);
  }

  /** The row of `guide`'s line and face that holds the `seeds`, unless another has most of them. */
  grow(guide: PitchedRun, seeds: readonly Blot[]): Row | undefined {
    const free = seeds.filter((blot) => !this.taken.has(blot));
    if (free.length * 2 <= seeds.length) return undefined;
    const members = new Set(free);
    const reach = guide.pitch * WIDEST_GAP;
    let row = { ...guide, left: free[0].left, right: Math.max(...free.map(({ right }) => right)) };
    for (let size = 0; size < members.size; ) {
      size = members.size;
      for (const blot of this.along(row, row.left - reach * 3, row.right + reach * 3)) {
        if (blot.left - row.right > reach || row.left - blot.right > reach || !this.belongs(blot, row)) continue;
        const y = middleOf(blot);
        if (this.rules.divide(row.right, blot.left, y) || this.rules.divide(blot.right, row.left, y)) continue;
        members.add(blot);
        // A speck does not carry the row further.
        if (isSpeck(blot, row)) continue;
        row = { ...row, left: Math.min(row.left, blot.left), right: Math.max(row.right, blot.right) };
      }
      const letters = [...members].filter((blot) => heightOf(blot) > row.height * 0.6).sort((a, b) => a.left - b.left);
      if (letters.length >= 6) row.baseline = runOf(letters, guide.baseline.slope).baseline;
    }
    for (const blot of members) this.taken.add(blot);
    return { ...row, letters: [...members].sort((a, b) => a.left - b.left), isLight: this.isLight };
  }

  straysBeside(row: Row): Row[] {
    return this.straysAlong(row, row.right, row.right + row.pitch * FARTHEST_STRAY);
  }

  straysBelow(row: Row, spacing: number): Row[] {
    const baseline = { ...row.baseline, intercept: row.baseline.intercept + spacing * row.height };
    const left = row.left - row.pitch * 6;
    return this.straysAlong({ ...row, baseline }, left, Math.max(row.right, left + row.pitch * FARTHEST_STRAY));
  }

  /** From the left, up to the first print that is another's. */
  private straysAlong(guide: Row, left: number, right: number): Row[] {
    const strays: Row[] = [];
    for (const blot of this.along(guide, left, right)) {
      if (isSpeck(blot, guide) || strays.some((stray) => stray.letters.includes(blot))) continue;
      if (this.taken.has(blot) || !this.belongs(blot, guide)) break;
      if (this.rules.divide(Math.max(left, guide.left), blot.left, middleOf(blot))) break;
      const stray = this.grow(guide, [blot]);
      if (stray) strays.push(stray);
    }
    return strays;
  }

  /** The blots on the row's line between two places, from the left. */
  private along(row: PitchedRun, left: number, right: number): Blot[] {
    const feet = [baselineAt(row, left), baselineAt(row, right)];
    const depth = median(row.letters.map((letter) => letter.depth));
    const isOnLine = (blot: Blot): boolean => {
      const rise = (baselineAt(row, centreOf(blot)) - middleOf(blot)) / row.height;
      return rise > -0.2 && rise < 1.1 && blot.depth > depth * 0.4;
    };
    return this.index
      .within(left, Math.min(...feet) - row.height * 1.1, right, Math.max(...feet) + row.height * 0.2)
      .filter(isOnLine)
      .sort((a, b) => a.left - b.left);
  }

  private belongs(blot: Blot, row: PitchedRun): boolean {
    if (this.taken.has(blot) || heightOf(blot) > row.height * 1.75) return false;
    const run = this.runs.get(blot);
    if (!run || run.letters === row.letters || run.letters.length < PROSE_LETTERS) return true;
    // No gutter is as narrow as a space.
    const isTouching = Math.max(run.left - row.right, row.left - run.right) < row.pitch * 1.45;
    if (!isTouching && (!("pitch" in run) || Math.abs(run.pitch / row.pitch - 1) > 0.05)) return false;
    const x = run.left > row.left ? run.left : run.right;
    return Math.abs(baselineAt(run, x) - baselineAt(row, x)) < row.height * 0.2;
  }
}

function isSpeck(blot: Blot, { height }: Run): boolean {
  return Math.max(widthOf(blot), heightOf(blot)) < height * 0.2 || blot.area < height ** 2 * 0.03;
}
