/** The ZX81 writes a bit as a burst of 3.3 kHz, four cycles for a zero and nine for a one, and then a silence. */

import { type Bits, CERTAIN, sureCount, sureRuns, unheardBits } from "./bits.ts";
import { Biquad, clamp, runningSums, SAMPLE_RATE, type Signal, sumAt } from "./signal.ts";
import { surroundingsOf } from "./surroundings.ts";

/** The samples in a zero, and a one's length in zeros. */
export interface Pace {
  unit: number;
  stretch: number;
}

/** One entry a bit. */
export interface Bursts {
  places: number[];
  values: number[];
  /** How much louder its head is than the silence before it. */
  rises: number[];
  /** The same, between the places where only a one and only a zero sounds. */
  leads: number[];
}

const CARRIER_HERTZ = 3100;
const ZERO_SAMPLES = 0.00245 * SAMPLE_RATE;
export const ONE_LENGTH = 1.62;
/** The ROM's, that of tools whose cycles are longer, and a fast and a slow recorder's. */
const PACES: readonly Pace[] = [
  [1, ONE_LENGTH],
  [1.075, 1.69],
  [0.88, ONE_LENGTH],
  [1.18, 1.65],
].map(([speed, stretch]) => ({ unit: speed * ZERO_SAMPLES, stretch }));
/** A one has five cycles more than a zero, which sounds for just under four. */
const HEAD_SHARE = 0.75;
/** In zeros: what is left out at each end of a burst, where the filter rings. */
const FRINGE = 0.06;
const ONSET_WIDTH = 0.36;
const GAIN = { phase: 0.7, speed: 0.04, stretch: 0.015 };
const TRIAL_BITS = 40;
const PATIENCE_BITS = 600;
const CAUTION = 0.7;
const LEAST_CLEARNESS = 5;

/** The loudness of the carrier, a window at a time. */
class Envelope {
  private readonly signal: Signal;
  private sums: Float64Array = new Float64Array(0);
  private base = 0;

  constructor(signal: Signal) {
    this.signal = signal;
  }

  cover(place: number): void {
    const margin = 8 * ZERO_SAMPLES;
    if (place - margin / 2 > this.base && place + margin < this.base + this.sums.length) return;
    this.base = Math.floor(place - margin);
    const samples = this.signal.read(this.base, clamp(2 * this.sums.length, 5000, 65_536));
    for (let pass = 0; pass < 2; pass++) new Biquad("band-pass", CARRIER_HERTZ, 1.4).run(samples);
    for (let index = 0; index < samples.length; index++) samples[index] = Math.abs(samples[index]);
    this.sums = runningSums(samples);
  }

  mean(place: number, unit: number, from: number, to: number): number {
    const start = place - this.base;
    return (sumAt(this.sums, start + to * unit) - sumAt(this.sums, start + from * unit)) / ((to - from) * unit);
  }

  rise(place: number, unit: number): number {
    return this.mean(place, unit, 0, ONSET_WIDTH) - this.mean(place, unit, -ONSET_WIDTH, 0);
  }

  /** The sample within `reach` of a place at which the carrier rises most. */
  onset(near: number, reach: number, unit: number): number {
    const { sums, base } = this;
    const width = Math.round(ONSET_WIDTH * unit);
    let best = near;
    for (let at = Math.ceil(near - reach - base), most = 0; at <= near + reach - base; at++) {
      const rise = sums[at + width] - 2 * sums[at] + sums[at - width];
      if (rise <= most) continue;
      best = base + at;
      most = rise;
    }
    return best;
  }
}

function follow(envelope: Envelope, from: number, pace: Pace, most: number, clearRun = 0): Bursts {
  const bursts: Bursts = { places: [], values: [], rises: [], leads: [] };
  let { unit, stretch } = pace;
  let [place, run, trusted] = [from, clearRun, 0];
  for (let count = 0; count < most && count - trusted < PATIENCE_BITS; count++) {
    envelope.cover(place);
    const lateness = envelope.onset(place, (run > 0 ? 0.22 : 0.55) * unit, unit) - place;
    place += run > 2 ? GAIN.phase * lateness : lateness;
    if (run > 2) {
      unit = clamp(unit + GAIN.speed * lateness, 0.8 * pace.unit, 1.25 * pace.unit);
      stretch = clamp(stretch + ((bursts.values[count - 1] ? 1 : -1) * GAIN.stretch * lateness) / unit, 1.5, 1.75);
    }
    const burst = HEAD_SHARE * (stretch - 1);
    const gap = envelope.mean(place, unit, burst - 1 + FRINGE, -FRINGE);
    const head = envelope.mean(place, unit, FRINGE, burst - FRINGE);
    const one = envelope.mean(place, unit, burst + FRINGE, 1 - FRINGE);
    const zero = envelope.mean(place, unit, burst + stretch - 1 + FRINGE, 1 + burst - FRINGE / 2);
    // After the last zero no burst follows, and both places are quiet.
    const value = one > zero && one > gap + (head - gap) / 8 ? 1 : 0;
    const lead = value ? one - zero : zero - one;
    bursts.places.push(place);
    bursts.values.push(value);
    bursts.rises.push(head - gap);
    bursts.leads.push(lead);
    run = head > 1.3 * gap && lead > 0.3 * (head - gap) ? run + 1 : 0;
    if (run >= 24) trusted = count;
    place += value ? unit * stretch : unit;
  }
  return bursts;
}

export function weighBursts({ values, rises, leads }: Bursts, start = 0, end = values.length): Bits {
  const bits = unheardBits(Math.max(0, Math.min(end, values.length) - start));
  const count = bits.values.length;
  const [levels, spreads, evidence] = [0, 1, 2].map(() => new Float32Array(count));
  for (let index = 0, at = start; index < count; index++, at++) {
    const lead = index === count - 1 && values[at] === 0 ? rises[at] : leads[at];
    bits.values[index] = values[at];
    levels[index] = (rises[at] + lead) / 2;
    spreads[index] = (rises[at] - lead) ** 2 / 4;
    evidence[index] = Math.min(lead, 1.5 * rises[at]);
  }
  const { heights, noises } = surroundingsOf(levels, spreads);
  for (let index = 0; index < count; index++) {
    if (!(heights[index] > 0 && heights[index] ** 2 > LEAST_CLEARNESS * noises[index])) continue;
    bits.sureness[index] = clamp((CAUTION * 2 * evidence[index] * heights[index]) / noises[index], 0, CERTAIN);
  }
  return bits;
}

/** A voice's pitch can pass for a run of ones, or of zeros, but not for both. */
function isVaried(values: Uint8Array): boolean {
  const ones = values.reduce((sum, value) => sum + value, 0);
  return ones >= 4 && values.length - ones >= 4;
}

/** The pace at which bursts are being written at a place, if they are. */
export function burstPaceAt(signal: Signal, place: number): Pace | undefined {
  const envelope = new Envelope(signal);
  const scores = PACES.map((pace) => {
    const bursts = follow(envelope, place, pace, TRIAL_BITS + 2);
    const bits = weighBursts(bursts, 2);
    if (sureCount(bits) < 0.75 * TRIAL_BITS || !isVaried(bits.values)) return 0;
    return bursts.leads.slice(2).reduce((sum, lead) => sum + lead);
  });
  const best = Math.max(...scores);
  return best > 0 ? PACES[scores.indexOf(best)] : undefined;
}

/** The first and last of the sure runs, or nothing if they hold no data. */
function sureSpan(bursts: Bursts): [number, number] | undefined {
  const bits = weighBursts(bursts);
  const runs = sureRuns(bits, 24);
  if (!runs.some(([start, end]) => isVaried(bits.values.subarray(start, end)))) return undefined;
  return [runs[0][0], runs[runs.length - 1][1]];
}

function meanRise({ rises }: Bursts, start: number): number {
  return rises.slice(start, start + 16).reduce((sum, rise) => sum + rise / 16, 0);
}

/** All the bursts of the first file that is under way by `sighted`. It has no leader, and starts out of silence. */
export function readBursts(
  signal: Signal,
  from: number,
  sighted: number,
  pace: Pace,
  most: number,
): Bursts | undefined {
  const envelope = new Envelope(signal);
  const opening = follow(envelope, from, pace, (sighted - from) / pace.unit + 2 * TRIAL_BITS);
  const first = sureSpan(opening)?.[0];
  if (first === undefined) return undefined;
  let start = opening.places[first + 4];
  for (const least = 0.4 * meanRise(opening, first); start > from; ) {
    envelope.cover(start);
    const earlier = envelope.onset(start - 1.33 * pace.unit, 0.55 * pace.unit, pace.unit);
    if (envelope.rise(earlier, pace.unit) < least) break;
    start = earlier;
  }
  const bursts = follow(envelope, start, pace, most, 1);
  let end = sureSpan(bursts)?.[1];
  if (end === undefined) return undefined;
  const least = 0.5 * meanRise(bursts, end - 20);
  while (bursts.rises[end] > least) end++;
  while (bursts.rises[end - 1] < least) end--;
  for (const column of Object.values(bursts)) column.length = end;
  return bursts;
}
