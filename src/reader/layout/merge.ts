import { centreOf, heightOf } from "./blots.ts";
import type { Row } from "./gather.ts";
import type { Rules } from "./rules.ts";
import { baselineAt, runOf } from "./runs.ts";

/** In cells. */
const [TOUCHING, LONGEST_RULE] = [0.8, 40];

/** Makes one row of pieces that overlap or touch, or that a row of dashes or underscores joins. */
export function mergePieces(rows: readonly Row[], rules: Rules): Row[] {
  const merged: Row[] = [];
  for (const piece of rows.toSorted((a, b) => a.left - b.left)) {
    const at = merged.findIndex((row) => leadsTo(row, piece, rules));
    if (at < 0) merged.push(piece);
    else merged[at] = together(merged[at], piece);
  }
  return merged;
}

function leadsTo(row: Row, piece: Row, rules: Rules): boolean {
  const gap = (piece.left - row.right) / row.pitch;
  if (gap > LONGEST_RULE || Math.abs(piece.height / row.height - 1) > 0.3) return false;
  const foot = baselineAt(piece, piece.left);
  if (Math.abs(baselineAt(row, piece.left) - foot) > row.height * 0.35) return false;
  if (gap < TOUCHING) return !rules.divide(row.right, piece.left, foot - row.height / 2);
  const isAlike = !piece.isProportional && Math.abs(piece.pitch / row.pitch - 1) < 0.04;
  const middle = (row.right + piece.left) / 2;
  const y = baselineAt(row, middle);
  return isAlike && gap > 4 && rules.runsThrough(middle, y - row.height * 0.7, y + row.height * 0.35);
}

function together(first: Row, second: Row): Row {
  const weight = ({ letters, isProportional }: Row): number => letters.length / (isProportional ? 100 : 1);
  const main = weight(first) >= weight(second) ? first : second;
  const letters = [...first.letters, ...second.letters].sort((a, b) => centreOf(a) - centreOf(b));
  const tall = letters.filter((letter) => heightOf(letter) > main.height * 0.6);
  const baseline = tall.length >= 6 ? runOf(tall, main.baseline.slope).baseline : main.baseline;
  return { ...main, letters, baseline, left: first.left, right: Math.max(first.right, second.right) };
}
