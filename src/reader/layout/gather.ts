import { type Blot, BlotIndex, centreOf, heightOf, middleOf, widthOf } from "./blots.ts";
import { isEdgeOfProse } from "./gutters.ts";
import type { PitchedRun } from "./pitch.ts";
import type { Rules } from "./rules.ts";
import { baselineAt, type Run, runOf, stepsOf } from "./runs.ts";
import type { Layer } from "./sheet.ts";
import { median } from "./statistics.ts";

/** Fixed-pitch print with all its small marks. */
export interface Row extends PitchedRun {
  isLight: boolean;
}

/** In cells: two spaces, and the paper beside two narrow characters. */
const WIDEST_GAP = 3.4;
/** In cells: one space, and the paper beside a narrow character. */
const WIDEST_SPACE = 1.7;
/** How far beyond a row the end of a string may stand, in cells. */
const FARTHEST_STRAY = 40;
/** Other print that is at least this long is prose, and no row takes its letters. */
const PROSE_LETTERS = 7;
/** Of an asterisk, in heights of a capital. */
const MARK = { tallest: 0.75, leastRise: 0.1, mostRise: 0.75 };
/** In heights of a letter: the tallest piece that may be one's foot, and the farthest that it may have come off. */
const [PIECE, FOOT_GAP] = [0.3, 0.1];

/**
 * Grows runs into rows, and finds what is too slight to be a run: a closing quote far along, or on a row of its own.
 * `gridless` are the runs that showed no pitch, though some have been lent one.
 */
export function gatherRows(
  layer: Layer,
  pitched: readonly PitchedRun[],
  others: readonly Run[],
  gridless: readonly Run[] = others,
): Row[] {
  const gatherer = new Gatherer(layer, [...pitched, ...others], gridless);
  const rankOf = (run: PitchedRun): number =>
    pitched.some((row) => areMarksIn(run, row)) ? 0 : run.letters.length / (run.isProportional ? 100 : 1);
  const longestFirst = pitched.map((run) => ({ run, rank: rankOf(run) })).sort((a, b) => b.rank - a.rank);
  const rows = longestFirst.flatMap(({ run }) => gatherer.grow(run, run.letters) ?? []);
  const fixed = rows.filter((row) => !row.isProportional);
  const columned = rows.filter((row) => !row.isProportional || isInColumn(row, rows));
  const spacing = lineSpacing(fixed.length * 2 > columned.length ? fixed : columned);
  const beside = fixed.flatMap((row) => gatherer.straysBeside(row));
  const below = columned.flatMap((row) => gatherer.straysBelow(row, spacing));
  const further = below.flatMap((row) => gatherer.straysBelow(row, spacing));
  // A column may begin with the last few characters of a line.
  const above = columned.flatMap((row) => gatherer.straysAbove(row, spacing));
  return [...rows, ...beside, ...below, ...further, ...above];
}

/** Asterisks side by side are chained as if they were small print, but they stand in the row's cells. */
function areMarksIn(run: Run, row: PitchedRun): boolean {
  if (run.height > row.height * MARK.tallest || run.letters.length < 3) return false;
  const rise = (baselineAt(row, run.left) - baselineAt(run, run.left)) / row.height;
  return rise > MARK.leastRise && rise < MARK.mostRise && Math.abs(median(stepsOf(run)) / row.pitch - 1) < 0.1;
}

function isInColumn(row: Row, rows: readonly Row[]): boolean {
  const isNear = (other: Row): boolean =>
    Math.abs(other.left - row.left) < row.pitch * 2 &&
    Math.abs(baselineAt(other, row.left) - baselineAt(row, row.left)) < row.height * 10;
  return rows.filter(isNear).length >= 4;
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
  private readonly gridless: readonly Run[];

  constructor({ blots, ink, rules }: Layer, runs: readonly Run[], gridless: readonly Run[]) {
    this.gridless = gridless;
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
        if (blot.left - row.right > reach || row.left - blot.right > reach || !this.belongs(blot, row, members))
          continue;
        const y = middleOf(blot);
        if (this.divides(row.right, blot.left, y, row) || this.divides(blot.right, row.left, y, row)) continue;
        members.add(blot);
        // A speck does not carry the row further.
        if (isSpeck(blot, row)) continue;
        row = { ...row, left: Math.min(row.left, blot.left), right: Math.max(row.right, blot.right) };
      }
      const letters = [...members].filter((blot) => this.isLetter(blot, guide)).sort((a, b) => a.left - b.left);
      const pieces = [...members].filter((blot) => heightOf(blot) <= row.height * PIECE);
      const whole = letters.map((letter) => withFoot(letter, pieces));
      if (letters.length >= 6) row.baseline = runOf(whole, guide.baseline.slope).baseline;
    }
    for (const blot of members) this.taken.add(blot);
    return { ...row, letters: [...members].sort((a, b) => a.left - b.left), isLight: this.isLight };
  }

  straysBeside(row: Row): Row[] {
    return this.straysAlong(row, row.right, row.right + row.pitch * FARTHEST_STRAY);
  }

  straysBelow(row: Row, spacing: number): Row[] {
    const left = row.left - row.pitch * 6;
    return this.straysAlong(lowered(row, spacing), left, Math.max(row.right, left + row.pitch * FARTHEST_STRAY));
  }

  straysAbove(row: Row, spacing: number): Row[] {
    return this.straysAlong(lowered(row, -spacing), row.left - row.pitch, row.left + row.pitch * 6);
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

  private divides(left: number, right: number, y: number, row: PitchedRun): boolean {
    if (this.rules.divide(left, right, y)) return true;
    return !row.isProportional && isEdgeOfProse(left, right, y, row.height, this.gridless);
  }

  private isLetter(blot: Blot, row: PitchedRun): boolean {
    const run = this.runs.get(blot);
    return heightOf(blot) > row.height * 0.6 && !(run && areMarksIn(run, row));
  }

  /** `members` are what the row has gathered so far. */
  private belongs(blot: Blot, row: PitchedRun, members?: ReadonlySet<Blot>): boolean {
    if (this.taken.has(blot) || heightOf(blot) > row.height * 1.75) return false;
    const run = this.runs.get(blot);
    if (!run || run.letters === row.letters || run.letters.length < PROSE_LETTERS) return true;
    if (areMarksIn(run, row)) return true;
    // A descender among its first letters can tilt the row away from the rest of a run.
    if (run.letters.some((letter) => members?.has(letter))) return true;
    // No gutter is as narrow as a space.
    const isTouching = Math.max(run.left - row.right, row.left - run.right) < row.pitch * WIDEST_SPACE;
    if (!isTouching && (!("pitch" in run) || Math.abs(run.pitch / row.pitch - 1) > 0.05)) return false;
    const x = run.left > row.left ? run.left : run.right;
    return Math.abs(baselineAt(run, x) - baselineAt(row, x)) < row.height * 0.2;
  }
}

/** Faint print falls to pieces, and a letter that has lost its foot would lift the baseline. */
function withFoot(letter: Blot, pieces: readonly Blot[]): Blot {
  const { left, top, right, bottom, area, depth } = letter;
  const reach = bottom + heightOf(letter) * FOOT_GAP;
  const foot = pieces.find((it) => it.bottom > bottom && it.top <= reach && it.left < right && it.right > left - 2);
  return foot ? { left, top, right, bottom: foot.bottom, area, depth } : letter;
}

function lowered(row: Row, heights: number): Row {
  return { ...row, baseline: { ...row.baseline, intercept: row.baseline.intercept + heights * row.height } };
}

function isSpeck(blot: Blot, { height }: Run): boolean {
  return Math.max(widthOf(blot), heightOf(blot)) < height * 0.2 || blot.area < height ** 2 * 0.03;
}
