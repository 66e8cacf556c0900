import { widthOf } from "./blots.ts";
import { gatherRows, type Row } from "./gather.ts";
import { throughBars } from "./inverse.ts";
import { mergePieces } from "./merge.ts";
import { findPitches, type PitchedRun } from "./pitch.ts";
import { baselineAt, capitalsOf, type Run } from "./runs.ts";
import type { Sheet } from "./sheet.ts";

/** The average width of a proportional face's characters, for capitals of height 1. */
const AVERAGE_WIDTH = 0.8;

/**
 * The rows that are worth reading: all fixed-pitch print, and other print that starts as a line of a program does,
 * with digits and capitals. Prose is passed over, as it would take most of the time.
 */
export function findRows(sheet: Sheet): Row[] {
  const rows = sheet.layers.flatMap((layer) => {
    const { fixed, others } = findPitches(layer.runs, layer.ink);
    const chosen = [...fixed];
    const rest: Run[] = [];
    for (const run of others.toSorted((a, b) => baselineAt(a, a.left) - baselineAt(b, b.left))) {
      const like = nearestInColumn(run, fixed);
      const isWanted = looksLikeCode(run) || chosen.some((above) => hangsFrom(run, above));
      if (like && (isWanted || isAmong(run, fixed))) chosen.push({ ...run, pitch: like.pitch, height: like.height });
      else if (isWanted) chosen.push({ ...run, pitch: run.height * AVERAGE_WIDTH, isProportional: true });
      else rest.push(run);
    }
    return mergePieces(gatherRows(layer, chosen, rest), layer.rules);
  });
  return throughBars(rows, sheet.picture);
}

function looksLikeCode(run: Run): boolean {
  const capitals = capitalsOf(run);
  // A whole word in one blot is as high as its highest letter.
  const isParted = run.letters.filter((letter) => widthOf(letter) < run.height * 1.4).length * 2 > capitals.length;
  const isInCapitals = capitals.slice(0, 5).every(Boolean) || capitals.filter(Boolean).length > capitals.length * 0.8;
  return capitals.length >= 3 && run.right - run.left > run.height * 3.5 && isParted && isInCapitals;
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
  if (drop < 0.9 || drop > 2.6 || !sharesColumn(run, above)) return false;
  return run.left > above.left + above.pitch || looksLikeCode(above);
}

/** Marks in the margin, or letters that have run together, can hide the grid of a row in a listing's column. */
function isAmong(run: Run, fixed: readonly PitchedRun[]): boolean {
  const drops = fixed.filter((other) => sharesColumn(run, other)).map((other) => dropTo(run, other));
  const isBetween = drops.some((drop) => drop > 0 && drop < 10) && drops.some((drop) => drop < 0 && drop > -10);
  const isTall = capitalsOf(run).filter(Boolean).length > run.letters.length * 0.6;
  return drops.length >= 3 && (isBetween || drops.some((drop) => Math.abs(drop) < (isTall ? 16 : 3.5)));
}
