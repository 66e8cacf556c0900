import type { Ink } from "./ink.ts";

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
export function findBlots({ width, height, pixels }: Ink): Blot[] {
  const blots: Growing[] = [];
  let above: Stretch[] = [];
  for (let y = 0; y < height; y++) {
    const stretches: Stretch[] = [];
    const row = y * width;
    let first = 0;
    for (let x = 0; x < width; x++) {
      if (pixels[row + x] === 0) continue;
      const start = x;
      let depth = 0;
      for (; x < width && pixels[row + x] !== 0; x++) depth = Math.max(depth, pixels[row + x]);
      let blot: Growing = { left: start, top: y, right: x, bottom: y + 1, area: x - start, depth, joinedTo: undefined };
      while (first < above.length && above[first].end < start) first++;
      let isNew = true;
      for (let index = first; index < above.length && above[index].start <= x; index++) {
        blot = join(rootOf(above[index].blot), blot);
        isNew = false;
      }
      if (isNew) blots.push(blot);
      stretches.push({ start, end: x, blot });
    }
    above = stretches;
  }
  return blots.filter((blot) => !blot.joinedTo && blot.area >= LEAST_AREA).sort((a, b) => a.left - b.left);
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
        const [x, y] = [centreOf(blot), middleOf(blot)];
        if (x >= left && x <= right && y >= top && y <= bottom) found.push(blot);
      }
    }
    return found;
  }
}
