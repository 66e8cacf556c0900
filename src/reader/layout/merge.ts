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
  // A leader line is as high as a dash, but it leads to more than a closing quote.
  const rise = piece.letters.length <= 4 ? 0.7 : 0.15;
  const ruled = [0.1, 0.3, 0.5, 0.7, 0.9].filter((share) => {
    const x = row.right + share * (piece.left - row.right);
    return rules.runsThrough(x, baselineAt(row, x) - row.height * rise, baselineAt(row, x) + row.height * 0.35);
  });
  return isAlike && ruled.length > 0;
}

function together(first: Row, second: Row): Row {
  const weight = ({ letters, isProportional }: Row): number => letters.length / (isProportional ? 100 : 1);
  const main = weight(first) >= weight(second) ? first : second;
  const letters = [...first.letters, ...second.letters].sort((a, b) => centreOf(a) - centreOf(b));
  const tall = letters.filter((letter) => heightOf(letter) > main.height * 0.6);
  const baseline = tall.length >= 6 ? runOf(tall, main.baseline.slope).baseline : main.baseline;
  return { ...main, letters, baseline, left: first.left, right: Math.max(first.right, second.right) };
}
