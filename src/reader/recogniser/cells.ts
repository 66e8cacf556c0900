/** From the network's frames to what each cell may be. */
import type { Grey, Reading } from "../page.ts";
import { type Frames, frameFrom, middleOf, TRAIT } from "./frames.ts";

/** The reading of ink beside a listing: a star or a square in the margin, a bracket, a leader line. */
export const MARGIN_MARK = "★";

export interface StripCell {
  /** In the strip's pixels. */
  left: number;
  right: number;
  /** The likeliest first. Never empty. */
  readings: Reading[];
  isUnderlined: boolean;
  /** Blotted, or unlike the other prints of its character. Set by `learnFace`. */
  isDamaged?: boolean;
  /** Cells of one page with the same number have the same shape. Set by `learnFace`. */
  glyph?: number;
}

export interface StripRow {
  strip: Grey;
  /** From edge to edge of the strip. A blank one is a space. */
  cells: StripCell[];
  /** A cell's width as measured, in the strip's pixels. */
  pitch: number;
  /** "sinclair", "atari" or "cpc", where the row is in a machine's own face. */
  face?: string;
}

/** The log odds against a character that the face lacks. It is not ruled out, as the face may be mistaken. */
const FOREIGN = 5;
const MOST_READINGS = 6;
const LEAST_PROBABILITY = 0.0002;
/** An inverse block is only another block, and is read as that. */
const NEVER_INVERSE = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█★\uFFFD";

/** The mean of the frames in a cell, trusting most those near its middle. */
export function outputsOf({ count, outputs }: Frames, left: number, right: number): Float32Array {
  const size = outputs.length / count;
  const mean = new Float32Array(size);
  let total = 0;
  for (let frame = frameFrom(left); frame < count && middleOf(frame) < right; frame++) {
    const weight = Math.max(0.001, 0.35 - Math.abs((middleOf(frame) - left) / (right - left) - 0.5));
    for (let at = 0; at < size; at++) mean[at] += weight * outputs[frame * size + at];
    total += weight;
  }
  if (total === 0) return outputs.slice(left < 0 ? 0 : -size).subarray(0, size);
  for (let at = 0; at < size; at++) mean[at] /= total;
  return mean;
}

/** `characters` are those that the face has, where that is known. */
export function cellAt(frames: Frames, left: number, right: number, characters?: string): StripCell {
  const { alphabet } = frames;
  const outputs = outputsOf(frames, left, right);
  const scores = alphabet.map((text, index) => outputs[index] - (characters?.includes(text) === false ? FOREIGN : 0));
  const top = Math.max(...scores);
  const inverse = 1 / (1 + Math.exp(-outputs[alphabet.length + TRAIT.inverse]));
  const readings: Reading[] = [];
  const least = top + Math.log(LEAST_PROBABILITY);
  for (let index = 0; index < alphabet.length; index++) {
    if (scores[index] < least) continue;
    const [text, probability] = [alphabet[index], Math.exp(scores[index] - top)];
    if (NEVER_INVERSE.includes(text)) readings.push({ text, probability });
    else {
      readings.push({ text, probability: probability * (1 - inverse) });
      readings.push({ text, probability: probability * inverse, isInverse: true });
    }
  }
  return { left, right, readings: ranked(readings), isUnderlined: outputs[alphabet.length + TRAIT.underlined] > 0 };
}

/** The likeliest few, in order, out of a total of 1. */
export function ranked(readings: readonly Reading[]): Reading[] {
  const total = readings.reduce((sum, { probability }) => sum + probability, 0);
  return readings
    .map(({ text, probability, isInverse }) => ({ text, probability: probability / total, isInverse }))
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .sort((a, b) => b.probability - a.probability)
    .slice(0, MOST_READINGS);
}

export function isBlank({ readings }: { readings: readonly Reading[] }): boolean {
  return readings[0].text === " ";
}

/** The machine in whose face most of the inked cells are, if any. */
export function faceOf(frames: Frames, cells: readonly StripCell[]): string | undefined {
  const inked = cells.filter((cell) => !isBlank(cell)).map(({ left, right }) => outputsOf(frames, left, right));
  return frames.machines.find((_, index) => {
    const at = frames.alphabet.length + TRAIT.firstMachine + index;
    return inked.filter((outputs) => outputs[at] > 0).length > inked.length / 2;
  })?.name;
}
