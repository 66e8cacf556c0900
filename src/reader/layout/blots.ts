import { type Ink, stretchesOf } from "./ink.ts";

/** A connected piece of ink: a letter, a part of one, several that touch, or something else. */
export interface Blot {
  left: number;
  top: number;
  /** These two are exclusive. */
  right: number;
  bottom: number;
  area: number;
  /** Its strongest contrast with the paper. */
  depth: number;
}

export const heightOf = ({ top, bottom }: Blot): number => bottom - top;
export const widthOf = ({ left, right }: Blot): number => right - left;
export const centreOf = ({ left, right }: Blot): number => (left + right) / 2;
export const middleOf = ({ top, bottom }: Blot): number => (top + bottom) / 2;

const LEAST_AREA = 4;

interface Growing extends Blot {
  joinedTo?: Growing;
}

interface Stretch {
  start: number;
  end: number;
  blot: Growing;
}

/** From left to right. */
export function findBlots(ink: Ink): Blot[] {
  const bounds = stretchesOf(ink);
  const blots: Growing[] = [];
  let above: Stretch[] = [];
  for (let y = 0, next = 0; y < ink.height; y++) {
    above = growRow(ink, y, bounds, next, above, blots);
    next += 2 * above.length;
  }
  return blots
    .filter((blot) => !blot.joinedTo && blot.area >= LEAST_AREA)
    .map(({ left, top, right, bottom, area, depth }) => ({ left, top, right, bottom, area, depth }))
    .sort((a, b) => a.left - b.left);
}

/** Adds each stretch of a row, from `bounds[from]` on, to the blots that it touches `above`, or else starts one. */
function growRow(
  { width, pixels }: Ink,
  y: number,
  bounds: readonly number[],
  from: number,
  above: readonly Stretch[],
  blots: Growing[],
): Stretch[] {
  const stretches: Stretch[] = [];
  const row = y * width;
  for (let first = 0, next = from; next < bounds.length && bounds[next] < row + width; next += 2) {
    const start = bounds[next] - row;
    const end = bounds[next + 1] - row;
    while (first < above.length && above[first].end < start) first++;
    let blot: Growing | undefined;
    for (let index = first; index < above.length && above[index].start <= end; index++)
      blot = blot ? join(rootOf(above[index].blot), blot) : rootOf(above[index].blot);
    if (!blot) {
      blot = { left: start, top: y, right: end, bottom: y, area: 0, depth: 0, joinedTo: undefined };
      blots.push(blot);
    }
    blot.left = Math.min(blot.left, start);
    blot.right = Math.max(blot.right, end);
    blot.bottom = y + 1;
    blot.area += end - start;
    for (let x = start; x < end; x++) blot.depth = Math.max(blot.depth, pixels[row + x]);
    stretches.push({ start, end, blot });
  }
  return stretches;
}

function rootOf(blot: Growing): Growing {
  let root = blot;
  while (root.joinedTo) root = root.joinedTo;
  if (root !== blot) blot.joinedTo = root;
  return root;
}

function join(kept: Growing, other: Growing): Growing {
  if (kept === other) return kept;
  kept.left = Math.min(kept.left, other.left);
  kept.top = Math.min(kept.top, other.top);
  kept.right = Math.max(kept.right, other.right);
  kept.bottom = Math.max(kept.bottom, other.bottom);
  kept.area += other.area;
  kept.depth = Math.max(kept.depth, other.depth);
  other.joinedTo = kept;
  return kept;
}

const BAND = 16;

/** Finds blots by the height of their middles on the page. */
export class BlotIndex {
  private readonly bands: Blot[][] = [];

  constructor(blots: readonly Blot[]) {
    for (const blot of blots) {
      const band = Math.max(0, Math.floor(middleOf(blot) / BAND));
      this.bands[band] ??= [];
      this.bands[band].push(blot);
    }
  }

  /** Those whose centres are within the bounds, in no order. */
  within(left: number, top: number, right: number, bottom: number): Blot[] {
    const found: Blot[] = [];
    for (let band = Math.max(0, Math.floor(top / BAND)); band <= bottom / BAND; band++) {
      for (const blot of this.bands[band] ?? []) {
        if (blot.left > right) break;
        const x = centreOf(blot);
        const y = middleOf(blot);
        if (x >= left && x <= right && y >= top && y <= bottom) found.push(blot);
      }
    }
    return found;
  }
}
