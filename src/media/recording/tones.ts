/** Finds the steady tones that lead into data. */

import { clamp, SAMPLE_RATE, type Signal } from "./signal.ts";

export const FRAME_SIZE = 1024;
const HERTZ_PER_BIN = SAMPLE_RATE / FRAME_SIZE;
/** Flutter spreads a tone over this share of its frequency. */
const TONE_WIDTH = 0.015;
const COSINES = Float64Array.from({ length: FRAME_SIZE }, (_, index) => Math.cos((2 * Math.PI * index) / FRAME_SIZE));
const BIT_REVERSED = Uint16Array.from(COSINES, (_, index) =>
  Number.parseInt([...(index + FRAME_SIZE).toString(2).slice(1)].reverse().join(""), 2),
);

export interface Tone {
  hertz: number;
  /** Its share of the power in the band that was searched. */
  purity: number;
  power: number;
}

/** The power at each frequency of one frame, under a Hann window. */
export function spectrumAt(signal: Signal, start: number): Float64Array {
  const samples = signal.read(Math.round(start), FRAME_SIZE);
  const [real, imaginary] = [new Float64Array(FRAME_SIZE), new Float64Array(FRAME_SIZE)];
  for (let index = 0; index < FRAME_SIZE; index++) real[BIT_REVERSED[index]] = samples[index] * (1 - COSINES[index]);
  for (let half = 1; half < FRAME_SIZE; half *= 2) {
    for (let offset = 0; offset < half; offset++) {
      const turn = (offset * FRAME_SIZE) / (2 * half);
      const cosine = COSINES[turn];
      const sine = COSINES[turn + FRAME_SIZE / 4];
      for (let low = offset, high = offset + half; low < FRAME_SIZE; low += 2 * half, high += 2 * half) {
        const turnedReal = real[high] * cosine - imaginary[high] * sine;
        const turnedImaginary = real[high] * sine + imaginary[high] * cosine;
        real[high] = real[low] - turnedReal;
        imaginary[high] = imaginary[low] - turnedImaginary;
        real[low] += turnedReal;
        imaginary[low] += turnedImaginary;
      }
    }
  }
  for (let bin = 0; bin < FRAME_SIZE / 2; bin++) real[bin] = real[bin] ** 2 + imaginary[bin] ** 2;
  return real;
}

export function strongestTone(powers: Float64Array, [lowest, highest]: readonly number[]): Tone {
  let peak = Math.round(lowest / HERTZ_PER_BIN);
  let total = 0;
  for (let bin = peak; bin <= highest / HERTZ_PER_BIN; bin++) {
    total += powers[bin];
    if (powers[bin] > powers[peak]) peak = bin;
  }
  const reach = Math.max(2, Math.round(peak * TONE_WIDTH));
  let [power, moment] = [0, 0];
  for (let bin = peak - reach; bin <= peak + reach; bin++) {
    power += powers[bin];
    moment += powers[bin] * bin;
  }
  return { hertz: (moment / power) * HERTZ_PER_BIN || 0, purity: power / total || 0, power };
}

/** Where a leader ends, to within a few cycles, and the samples in a cycle there. */
export interface LeaderEnd {
  place: number;
  period: number;
}

const SETTLING_CYCLES = 40;
/** A cycle counts for the tone if it keeps this much of the level and phase of those before it. */
const LIKENESS = 0.6;
const CYCLES_OF_DISBELIEF = 10;
const GAIN = { phase: 0.2, period: 0.012, level: 0.05 };

/** Follows a tone cycle by cycle with a phase-locked loop, no further than `limit`. */
export function followLeader(signal: Signal, start: number, hertz: number, limit: number): LeaderEnd {
  const nominal = SAMPLE_RATE / hertz;
  let [place, period, level, belief] = [start, nominal, 0, 0];
  let [base, samples] = [start, signal.read(0, 0)];
  const end = { place, period };
  for (let cycle = 0; place < limit && belief > -CYCLES_OF_DISBELIEF; cycle++) {
    if (place < base || place + 2 * period > base + samples.length) {
      base = Math.floor(place - period);
      samples = signal.read(base, 4 * FRAME_SIZE);
    }
    let [inPhase, across] = [0, 0];
    for (let at = Math.ceil(place); at < place + period; at++) {
      const turn = Math.floor(((at - place) / period) * FRAME_SIZE);
      inPhase += samples[at - base] * COSINES[turn];
      across -= samples[at - base] * COSINES[(turn + FRAME_SIZE / 4) % FRAME_SIZE];
    }
    const lateness = (Math.atan2(across, inPhase) / (2 * Math.PI)) * period;
    if (cycle === 0) level = Math.hypot(inPhase, across);
    const likeness = level > 0 ? Math.min(1, inPhase / level) : 0;
    belief = cycle < SETTLING_CYCLES ? 0 : Math.min(0, belief + likeness - LIKENESS);
    place += period;
    // While the tone is in doubt the loop coasts, lest it lock on to the data.
    if (belief < -LIKENESS) continue;
    place += cycle === 0 ? lateness : GAIN.phase * lateness;
    if (cycle > 0) period = clamp(period + GAIN.period * lateness, 0.85 * nominal, 1.15 * nominal);
    level += GAIN.level * (Math.hypot(inPhase, across) - level);
    if (belief < 0) continue;
    end.place = place;
    end.period += 0.1 * (period - end.period);
  }
  return end;
}
