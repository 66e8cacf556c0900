import { type Blot, heightOf, middleOf } from "./blots.ts";
import { type Ink, stretchesOf } from "./ink.ts";

const [LEVEL, UPRIGHT] = [1, 2];

/** The columns of ink that end in a stretch, and are too tall for a letter. */
function markUprights({ width, pixels }: Ink, start: number, end: number, tallest: number, kinds: Uint8Array): void {
  for (let foot = start; foot < end; foot++) {
    if (foot + width < pixels.length && pixels[foot + width] !== 0) continue;
    let top = foot;
    while (top >= width && pixels[top - width] !== 0) top -= width;
    if (foot - top + width > tallest * width) for (let at = top; at <= foot; at += width) kinds[at] = UPRIGHT;
  }
}

/** Frames, brackets and leader lines. */
export class Rules {
  private readonly kinds: Uint8Array;
  private readonly width: number;
  private readonly letterHeight: number;

  /** Rubs them out of the ink, so that a letter which touches one comes free. */
  constructor(ink: Ink, letterHeight: number) {
    const { width, pixels } = ink;
    const kinds = new Uint8Array(pixels.length);
    const [longest, tallest] = [letterHeight * 5, letterHeight * 2.8];
    const bounds = stretchesOf(ink);
    for (let next = 0; next < bounds.length; next += 2) {
      if (bounds[next + 1] - bounds[next] > longest) kinds.fill(LEVEL, bounds[next], bounds[next + 1]);
      markUprights(ink, bounds[next], bounds[next + 1], tallest, kinds);
    }
    for (const kind of [LEVEL, UPRIGHT]) {
      for (let at = kinds.indexOf(kind); at >= 0; at = kinds.indexOf(kind, at + 1)) {
        pixels[at] = 0;
        if (at < width || at + width >= pixels.length) continue;
        // Its ragged edge goes with it.
        pixels[at - 1] = pixels[at + 1] = pixels[at - width] = pixels[at + width] = 0;
      }
    }
    this.kinds = kinds;
    this.width = width;
    this.letterHeight = letterHeight;
  }

  /** Whether an upright rule passes between two places at one height. */
  divide(left: number, right: number, y: number): boolean {
    const row = Math.round(y) * this.width;
    const end = row + Math.min(right, this.width);
    for (let at = row + Math.max(0, Math.round(left)); at < end; at++) if (this.kinds[at] === UPRIGHT) return true;
    return false;
  }

  /** Whether a level rule passes between two heights at one place. */
  runsThrough(x: number, top: number, bottom: number): boolean {
    for (let y = Math.round(top); y <= bottom; y++)
      if (this.kinds[y * this.width + Math.round(x)] === LEVEL) return true;
    return false;
  }

  /** Whether the blot is what is left of a bracket's arm. */
  isStub(blot: Blot): boolean {
    return heightOf(blot) < this.letterHeight * 0.4 && this.divide(blot.left - 3, blot.right + 3, middleOf(blot));
  }

  /** A chain of letters, parted wherever a rule crosses it. */
  part(letters: readonly Blot[]): Blot[][] {
    const parts: Blot[][] = [];
    for (const [index, blot] of letters.entries()) {
      if (index === 0 || this.divide(letters[index - 1].right, blot.left, middleOf(blot))) parts.push([]);
      parts[parts.length - 1].push(blot);
    }
    return parts;
  }
}
