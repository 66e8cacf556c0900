/** The network answers once for every few pixels along a strip, and each answer is a frame. */
import type { MachineFace } from "./weights.ts";

export const FRAME_WIDTH = 4;

/** The size at which the network sees a row. The middle of the capitals is at half the height. */
export const STRIP = { height: 28, pitch: 14 } as const;

export interface Frames {
  alphabet: readonly string[];
  machines: readonly MachineFace[];
  count: number;
  /** For each frame, a score for each character of the alphabet, and then its traits. */
  outputs: Float32Array;
}

/** The first two say where the frame is in its cell, as an angle from the middle; the rest are log odds. */
export const TRAIT = { cosine: 0, sine: 1, inverse: 2, underlined: 3, firstMachine: 4 } as const;

export function traitOf({ alphabet, count, outputs }: Frames, frame: number, trait: number): number {
  return outputs[(frame * outputs.length) / count + alphabet.length + trait];
}

export function middleOf(frame: number): number {
  return (frame + 0.5) * FRAME_WIDTH;
}

/** The first frame whose middle is at or past `x`. */
export function frameFrom(x: number): number {
  return Math.max(0, Math.ceil(x / FRAME_WIDTH - 0.5));
}
