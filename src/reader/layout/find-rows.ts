import { gatherRows, type Row } from "./gather.ts";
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
  return sheet.layers.flatMap((layer) => {
    const { fixed, others } = findPitches(layer.runs, layer.ink);
    const chosen = [...fixed];
    const rest: Run[] = [];
    for (const run of others.toSorted((a, b) => baselineAt(a, a.left) - baselineAt(b, b.left))) {
      const like = nearestInColumn(run, fixed);
      const isWanted = startsInCapitals(run) || chosen.some((above) => hangsFrom(run, above));
      if (like && (isWanted || isBetween(run, fixed))) chosen.push({ ...run, pitch: like.pitch });
      else if (isWanted) chosen.push({ ...run, pitch: run.height * AVERAGE_WIDTH, isProportional: true });
      else rest.push(run);
    }
    return gatherRows(layer, chosen, rest);
  });
}

function startsInCapitals(run: Run): boolean {
  const capitals = capitalsOf(run).slice(0, 4);
  return capitals.length >= 3 && run.right - run.left > run.height * 3.5 && capitals.every((isCapital) => isCapital);
}

/** In heights of a capital. */
function dropTo(run: Run, from: Run): number {
  return (baselineAt(run, run.left) - baselineAt(from, run.left)) / from.height;
}

function sharesColumn(run: Run, other: PitchedRun): boolean {
  return Math.abs(run.left - other.left) < other.pitch * 7 && Math.abs(run.height / other.height - 1) < 0.3;
}

function nearestInColumn(run: Run, fixed: readonly PitchedRun[]): PitchedRun | undefined {
  const near = fixed.filter((other) => sharesColumn(run, other) && Math.abs(dropTo(run, other)) < 14);
  return near.sort((a, b) => Math.abs(dropTo(run, a)) - Math.abs(dropTo(run, b)))[0];
}

/** Whether the run could be the rest of a wrapped line. */
function hangsFrom(run: Run, above: PitchedRun): boolean {
  const drop = dropTo(run, above);
  if (drop < 0.9 || drop > 2.6 || !sharesColumn(run, above)) return false;
  return !above.isProportional || run.left > above.left + above.pitch || startsInCapitals(above);
}

function isBetween(run: Run, fixed: readonly PitchedRun[]): boolean {
  const drops = fixed.filter((other) => sharesColumn(run, other)).map((other) => dropTo(run, other));
  return drops.some((drop) => drop > 0 && drop < 6) && drops.some((drop) => drop < 0 && drop > -6);
}
