import { median, sum } from "../layout/statistics.ts";
import { isBlank, type StripCell } from "./cells.ts";

const FEWEST_STEPS = 5;
/** Of the pitch: how far a step from one letter to the next may stray in fixed-pitch print. */
const LOOSEST_STEP = 0.1;
const SHORTEST_GAP = 3;

function centreOf({ left, right }: StripCell): number {
  return (left + right) / 2;
}

/** In a long gap the network has no letters to keep time by, so its spaces are counted again from the letters' pitch. */
export function withGapsCounted(cells: readonly StripCell[]): StripCell[] {
  const inked = cells.flatMap((cell, index) => (isBlank(cell) ? [] : [index]));
  const steps = inked.flatMap((index, at) =>
    inked[at - 1] === index - 1 ? [centreOf(cells[index]) - centreOf(cells[index - 1])] : [],
  );
  const usual = median(steps);
  const even = steps.filter((step) => Math.abs(step / usual - 1) < LOOSEST_STEP);
  if (even.length < Math.max(FEWEST_STEPS, steps.length * 0.75)) return [...cells];
  const pitch = sum(even) / even.length;
  const counted = cells.slice(0, inked[0] + 1);
  for (const [at, index] of inked.slice(1).entries()) {
    const [before, gap] = [cells[inked[at]], cells.slice(inked[at] + 1, index)];
    const count = Math.round((centreOf(cells[index]) - centreOf(before)) / pitch) - 1;
    const width = (cells[index].left - before.right) / count;
    const spaces = Array.from({ length: Math.max(0, count) }, (_, space) => {
      const left = before.right + space * width;
      return { ...gap[Math.min(space, gap.length - 1)], left, right: left + width };
    });
    counted.push(...(gap.length < SHORTEST_GAP || count === gap.length ? gap : spaces), cells[index]);
  }
  return [...counted, ...cells.slice(inked[inked.length - 1] + 1)];
}
