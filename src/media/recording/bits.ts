/** Bits as they were heard, each with how sure it was. */

import type { ByteSpan } from "../format.ts";

export interface Bits {
  values: Uint8Array;
  /** The natural logarithm of the odds that the bit is right, up to `CERTAIN`. */
  sureness: Uint8Array;
}

export const CERTAIN = 40;
/** Odds of 3,000 to 1. */
export const SURE = 8;
const CHANCE_OF_ERROR = Array.from({ length: CERTAIN + 1 }, (_, sureness) => 1 / (1 + Math.exp(sureness)));

export function unheardBits(count: number): Bits {
  return { values: new Uint8Array(count), sureness: new Uint8Array(count) };
}

export function sliceBits({ values, sureness }: Bits, start: number, end?: number): Bits {
  return { values: values.slice(start, end), sureness: sureness.slice(start, end) };
}

export function joinBits(parts: readonly Bits[]): Bits {
  const whole = unheardBits(parts.reduce((count, { values }) => count + values.length, 0));
  let at = 0;
  for (const { values, sureness } of parts) {
    whole.values.set(values, at);
    whole.sureness.set(sureness, at);
    at += values.length;
  }
  return whole;
}

/** High bit first. A part of a byte at the end is left out. */
export function bytesOf({ values }: Bits, start = 0, count = Number.POSITIVE_INFINITY): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, Math.min(count, (values.length - start) >> 3)));
  for (let bit = 0; bit < 8 * bytes.length; bit++) bytes[bit >> 3] |= values[start + bit] << (7 - (bit & 7));
  return bytes;
}

export function expectedErrors({ sureness }: Bits, start = 0, end = sureness.length): number {
  let errors = 0;
  for (let index = start; index < end; index++) errors += CHANCE_OF_ERROR[sureness[index] ?? 0];
  return errors;
}

export function sureCount({ sureness }: Bits): number {
  let count = 0;
  for (let index = 0; index < sureness.length; index++) if (sureness[index] >= SURE) count++;
  return count;
}

/** The starts and ends of the stretches of at least `shortest` sure bits. */
export function sureRuns({ sureness }: Bits, shortest: number): [number, number][] {
  const runs: [number, number][] = [];
  for (let start = 0, index = 0; index <= sureness.length; index++) {
    if (index < sureness.length && sureness[index] >= SURE) continue;
    if (index - start >= shortest) runs.push([start, index]);
    start = index + 1;
  }
  return runs;
}

/** A bit this unsure may as well be two, or none. */
const SLIPPERY = 3;

/**
 * Where ones and zeros differ in length, a dropout loses count of the bits. If the block's end was heard, what follows
 * the last dropout is counted back from there; what lies between two dropouts may be out of step, and so is in doubt.
 */
export function fitToLength(bits: Bits, count: number): Bits {
  const { sureness } = bits;
  const first = sureness.findIndex((odds) => odds < SLIPPERY);
  const last = sureness.findLastIndex((odds) => odds < SLIPPERY);
  const tail = sureness.length - 1 - last;
  const isExplained = Math.abs(count - sureness.length) <= sureness.length - sureCount(bits);
  if (first < 0 || !isExplained || first + tail > count) {
    const kept = sliceBits(bits, 0, count);
    if (first >= 0) kept.sureness.fill(0, first);
    return kept;
  }
  const between = unheardBits(count - first - tail);
  between.values.set(bits.values.subarray(first, Math.min(last + 1, count - tail)));
  return joinBits([sliceBits(bits, 0, first), between, sliceBits(bits, last + 1)]);
}

/** Where no one bit is in doubt, many that are barely sure add up to it, and the least sure are named. */
export function doubtsIn({ sureness }: Bits, offset = 0): ByteSpan[] {
  const least = sureness.reduce((lowest, odds) => Math.min(lowest, odds), 2 * SURE);
  const limit = least < 2 * SURE ? Math.max(SURE, least + 1) : 0;
  const spans: ByteSpan[] = [];
  for (let bit = 0; bit < (sureness.length & ~7); bit++) {
    if (sureness[bit] >= limit) continue;
    const start = offset + (bit >> 3);
    const last = spans.at(-1);
    if (last && last.end >= start) last.end = start + 1;
    else spans.push({ start, end: start + 1 });
  }
  return spans;
}
