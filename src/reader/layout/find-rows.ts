import { type Blot, heightOf, widthOf } from "./blots.ts";
import { gatherRows, type Row } from "./gather.ts";
import { throughBars } from "./inverse.ts";
import { mergePieces } from "./merge.ts";
import { findPitches, type PitchedRun } from "./pitch.ts";
import { baselineAt, capitalsOf, type Run, stepsOf } from "./runs.ts";
import type { Sheet } from "./sheet.ts";
import { quantile } from "./statistics.ts";

/** Of a row with no grid, for capitals of height 1. The least is narrow enough to leave an `i` a cell of its own. */
const AVERAGE_WIDTH = { least: 0.74, most: 0.88 };
/** In heights of a capital. */
const NEXT_ROW = 2.6;

/**
 * The rows that are worth reading: all fixed-pitch print, and other print that starts as a line of a program does,
 * with digits and capitals. Prose is passed over, as it would take most of the time.
 */
export function findRows(sheet: Sheet): Row[] {
  const rows = sheet.layers.flatMap((layer) => {
    const { fixed, others } = findPitches(layer.runs, layer.ink);
    const chosen = [...fixed];
    const rest: Run[] = [];
    const pitched = (run: Run): PitchedRun => {
      const like = nearestInColumn(run, fixed);
      return like
        ? { ...run, pitch: like.pitch, height: like.height }
        : { ...run, pitch: averageWidthOf(run), isProportional: true };
    };
    for (const run of others.toSorted((a, b) => baselineAt(a, a.left) - baselineAt(b, b.left))) {
      const isWanted = looksLikeCode(run) || chosen.some((above) => hangsFrom(run, above));
      if (isWanted || (isAmong(run, fixed) && nearestInColumn(run, fixed))) chosen.push(pitched(run));
      else rest.push(run);
    }
    const adjoining = adjoiningCode(chosen, rest);
    const prose = rest.filter((run) => !adjoining.includes(run));
    return mergePieces(gatherRows(layer, [...chosen, ...adjoining.map(pitched)], prose, others), layer.rules);
  });
  return throughBars(rows, sheet.picture);
}

/** A typewriter's row may be too short to show its grid, but even its narrower steps are wide. */
function averageWidthOf(run: Run): number {
  const { height } = run;
  const steps = stepsOf(run);
  const width = steps.length > 0 ? quantile(steps, 0.25) * 0.85 : 0;
  return Math.min(height * AVERAGE_WIDTH.most, Math.max(height * AVERAGE_WIDTH.least, width));
}

function looksLikeCode(run: Run): boolean {
  const capitals = capitalsOf(run);
  // A whole word in one blot is as high as its highest letter.
  const isParted = run.letters.filter((letter) => widthOf(letter) < run.height * 1.4).length * 2 > capitals.length;
  const isInCapitals = capitals.slice(0, 5).every(Boolean) || capitals.filter(Boolean).length > capitals.length * 0.8;
  return capitals.length >= 3 && run.right - run.left > run.height * 3.5 && isParted && isInCapitals;
}

function isMostlyTall(run: Run): boolean {
  return capitalsOf(run).filter(Boolean).length > run.letters.length * 0.6;
}

/** A line number's digits are as high as the listing's capitals, and have a space after them. */
function startsLikeLine({ letters }: Run, listing: Run): boolean {
  const digits = letters.findIndex(
    (letter, at) => at > 0 && letter.left - letters[at - 1].right > listing.height * 0.25,
  );
  const isDigit = (letter: Blot): boolean => Math.abs(heightOf(letter) / listing.height - 1) < 0.15;
  return digits <= 5 && letters.slice(0, Math.max(1, digits)).every(isDigit);
}

/** Where letters run together, or a remark is in small letters, only its place beside a listing shows a line. */
function adjoiningCode(chosen: readonly PitchedRun[], others: readonly Run[]): Run[] {
  const isNear = (run: Run, row: Run, rows = 1): boolean =>
    run !== row && Math.abs(run.left - row.left) < row.height * 4 && Math.abs(dropTo(run, row)) < NEXT_ROW * rows;
  const code = chosen.filter((run) => !run.isProportional || looksLikeCode(run));
  const found = new Set<Run>();
  for (const seed of code.filter((row) => code.filter((other) => isNear(other, row, 2)).length >= 2)) {
    const reached: Run[] = [seed];
    for (const row of reached) {
      const next = others.filter((run) => !found.has(run) && isNear(run, row) && startsLikeLine(run, seed));
      for (const run of next) found.add(run);
      reached.push(...next);
    }
  }
  return [...found];
}

/** In heights of a capital. */
function dropTo(run: Run, from: Run): number {
  return (baselineAt(run, run.left) - baselineAt(from, run.left)) / from.height;
}

function sharesColumn(run: Run, other: PitchedRun): boolean {
  return Math.abs(run.left - other.left) < other.pitch * 8 && Math.abs(run.height / other.height - 1) < 0.3;
}

function nearestInColumn(run: Run, fixed: readonly PitchedRun[]): PitchedRun | undefined {
  const near = fixed.filter((other) => sharesColumn(run, other) && other.letters.length >= 8);
  return near.sort((a, b) => Math.abs(dropTo(run, a)) - Math.abs(dropTo(run, b)))[0];
}

/** Whether the run could be the rest of a wrapped line. */
function hangsFrom(run: Run, above: PitchedRun): boolean {
  const drop = dropTo(run, above);
  if (drop < 0.9 || drop > NEXT_ROW || !sharesColumn(run, above)) return false;
  return run.left > above.left + above.pitch || looksLikeCode(above);
}

/** Marks in the margin, or letters that have run together, can hide the grid of a row in a listing's column. */
function isAmong(run: Run, fixed: readonly PitchedRun[]): boolean {
  const drops = fixed.filter((other) => sharesColumn(run, other)).map((other) => dropTo(run, other));
  const isBetween = drops.some((drop) => drop > 0 && drop < 10) && drops.some((drop) => drop < 0 && drop > -10);
  return drops.length >= 3 && (isBetween || drops.some((drop) => Math.abs(drop) < (isMostlyTall(run) ? 16 : 3.5)));
}
