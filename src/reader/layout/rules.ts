import { type Blot, heightOf, middleOf } from "./blots.ts";
import type { Ink } from "./ink.ts";

const [LEVEL, UPRIGHT] = [1, 2];

/** Frames, brackets and leader lines. */
export class Rules {
  private readonly kinds: Uint8Array;
  private readonly width: number;
  private readonly letterHeight: number;

  /** Rubs them out of the ink, so that a letter which touches one comes free. */
  constructor({ width, height, pixels }: Ink, letterHeight: number) {
    const kinds = new Uint8Array(pixels.length);
    const [longest, tallest] = [letterHeight * 5, letterHeight * 2.8];
    const heights = new Uint16Array(width);
    for (let y = 0; y <= height; y++) {
      let length = 0;
      for (let x = 0, at = y * width; x < width; x++, at++) {
        if (y < height && pixels[at] !== 0) {
          heights[x]++;
          length++;
          if (x === width - 1 && length > longest) kinds.fill(LEVEL, at + 1 - length, at + 1);
        } else if (length > 0 || heights[x] > 0) {
          if (length > longest) kinds.fill(LEVEL, at - length, at);
          if (heights[x] > tallest) for (let up = 1; up <= heights[x]; up++) kinds[at - up * width] = UPRIGHT;
          heights[x] = 0;
          length = 0;
        }
      }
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
