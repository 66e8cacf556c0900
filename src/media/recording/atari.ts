/** The Atari writes serial bytes in two tones, and the higher of them alone between records. */

import { serialChecksum } from "../atari/cassette.ts";
import { MARK_HERTZ, SPACE_HERTZ } from "../atari/wav.ts";
import { type Bits, bytesOf, CERTAIN, expectedErrors, unheardBits } from "./bits.ts";
import type { Coding, HeardBlock } from "./heard.ts";
import { clamp, SAMPLE_RATE, type Signal, sumAt } from "./signal.ts";
import { surroundingsOf } from "./surroundings.ts";
import { FRAME_SIZE, spectrumAt, strongestTone } from "./tones.ts";

const SPACE_RATIO = SPACE_HERTZ / MARK_HERTZ;
export const RECORD_SIZE = 132;
export const RECORD_BITS = 8 * RECORD_SIZE;
const FRAME_BITS = 10;
/** The two bytes of $55 that start a record make twenty bits that alternate. */
const SPEED_BITS = 20;
const BIT_SAMPLES = { least: SAMPLE_RATE / 1500, usual: SAMPLE_RATE / 600, most: SAMPLE_RATE / 400 };
const LEAST_ALTERNATION = 0.42;
const GAINS = { steady: { phase: 0.6, speed: 0.025 }, wavering: { phase: 1, speed: 0.06 } };
const CAUTION = 0.7;
/** Two errors can cancel in the sum. With so few expected, that befalls one record in several thousand. */
const TOLERATED_ERRORS = 0.1;
/** The gap is searched in pieces of this many samples. */
const PIECE = 441;
const PIECES_A_WINDOW = 16;
const PATIENCE_PIECES = 15;

export const ATARI: Coding = {
  family: "atari",
  oneLength: 1,
  isWhole(bits) {
    const bytes = bytesOf(bits);
    const isSound = bytes.length === RECORD_SIZE && serialChecksum(bytes.subarray(0, -1)) === bytes[RECORD_SIZE - 1];
    return isSound && bytes[0] === 0x55 && expectedErrors(bits) < TOLERATED_ERRORS;
  },
  realign: (bits) => bits,
};

/** The strength of one tone over any stretch of a window. */
class ToneMeter {
  private readonly real: Float64Array;
  private readonly imaginary: Float64Array;

  constructor(samples: Float32Array, hertz: number) {
    const [real, imaginary] = [new Float64Array(samples.length + 1), new Float64Array(samples.length + 1)];
    const angle = (2 * Math.PI * hertz) / SAMPLE_RATE;
    const [stepCosine, stepSine] = [Math.cos(angle), Math.sin(angle)];
    for (let index = 0, cosine = 1, sine = 0; index < samples.length; index++) {
      real[index + 1] = real[index] + samples[index] * cosine;
      imaginary[index + 1] = imaginary[index] + samples[index] * sine;
      const turned = cosine * stepCosine - sine * stepSine;
      sine = sine * stepCosine + cosine * stepSine;
      cosine = turned;
    }
    this.real = real;
    this.imaginary = imaginary;
  }

  over(start: number, length: number): number {
    const real = sumAt(this.real, start + length) - sumAt(this.real, start);
    const imaginary = sumAt(this.imaginary, start + length) - sumAt(this.imaginary, start);
    return Math.sqrt(real * real + imaginary * imaginary) / length || 0;
  }
}

class Tones {
  readonly mark: ToneMeter;
  readonly space: ToneMeter;
  /** What makes the space as loud as the mark, which a recorder short of treble weakens. */
  balance = 1;
  /** Measuring a bit in halves lets in more noise, but stands a tone that wavers more. */
  inHalves = false;

  constructor(signal: Signal, start: number, count: number, markHertz: number) {
    const samples = signal.read(start, Math.ceil(count));
    this.mark = new ToneMeter(samples, markHertz);
    this.space = new ToneMeter(samples, markHertz * SPACE_RATIO);
  }

  /** Positive for a mark. */
  lead(start: number, length: number): number {
    if (!this.inHalves) return this.whole(start, length);
    return (this.whole(start, length / 2) + this.whole(start + length / 2, length / 2)) / 2;
  }

  private whole(start: number, length: number): number {
    return this.mark.over(start, length) - this.balance * this.space.over(start, length);
  }
}

interface Onset {
  place: number;
  bitSamples: number;
  balance: number;
}

/** The start and speed of a record, if the space heard near `near` is its first bit. */
function onsetNear(tones: Tones, near: number): Onset | undefined {
  let best: Onset | undefined;
  let bestScore = LEAST_ALTERNATION;
  for (let length = BIT_SAMPLES.least; length < BIT_SAMPLES.most; length *= 1.015) {
    for (let place = near - 6; place < near + BIT_SAMPLES.usual; place += 6) {
      let [marks, spaces, score, bit] = [0, 0, 0, 0];
      for (; bit < SPEED_BITS && score > bit / 8 - 1; bit++) {
        const mark = tones.mark.over(place + bit * length, length);
        const space = tones.space.over(place + bit * length, length);
        if (bit & 1) marks += mark;
        else spaces += space;
        score += (bit & 1 ? mark - space : space - mark) / (mark + space);
      }
      if (!(score / SPEED_BITS > bestScore)) continue;
      bestScore = score / SPEED_BITS;
      best = { place, bitSamples: length, balance: marks / spaces };
    }
  }
  return best;
}

function readRecord(tones: Tones, onset: Onset): { bits: Bits; end: number } {
  const leads = new Float32Array(RECORD_SIZE * FRAME_BITS);
  let { place, bitSamples: length } = onset;
  const contrastAt = (start: number): number => {
    let sum = tones.lead(start - length, length) - tones.lead(start, length) + tones.lead(start + 9 * length, length);
    for (let bit = 1; bit < 9; bit++) sum += Math.abs(tones.lead(start + bit * length, length));
    return sum;
  };
  const gain = tones.inHalves ? GAINS.wavering : GAINS.steady;
  let usual = contrastAt(place);
  for (let byte = 0; byte < RECORD_SIZE; byte++) {
    const step = length / 5;
    const [early, onTime, late] = [contrastAt(place - step), contrastAt(place), contrastAt(place + step)];
    // The contrast peaks like a roof. Where the signal has gone, the clock runs on by itself.
    const slope = Math.max(onTime - Math.min(early, late), Math.abs(late - early) / 3, usual / 20);
    const lateness = Math.max(early, onTime, late) > usual / 4 ? (step * (late - early)) / (2 * slope) || 0 : 0;
    usual += (Math.max(onTime, usual / 2) - usual) / 16;
    place += gain.phase * lateness;
    length = clamp(length + gain.speed * lateness, 0.9 * onset.bitSamples, 1.1 * onset.bitSamples);
    for (let bit = 0; bit < FRAME_BITS; bit++)
      leads[byte * FRAME_BITS + bit] = tones.lead(place + bit * length, length);
    place += FRAME_BITS * length;
  }
  return { bits: weigh(leads), end: place };
}

/** A start or stop bit that is wrong counts as noise, and so casts doubt on the bytes around it. */
function weigh(leads: Float32Array): Bits {
  const agreed = leads.map((lead, index) => {
    const position = index % FRAME_BITS;
    return position === 0 ? -lead : position === FRAME_BITS - 1 ? lead : Math.abs(lead);
  });
  const { heights, noises } = surroundingsOf(agreed);
  const bits = unheardBits(RECORD_BITS);
  for (let bit = 0; bit < RECORD_BITS; bit++) {
    const frame = (bit >> 3) * FRAME_BITS;
    // The lowest bit is sent first.
    const at = frame + 8 - (bit & 7);
    const isFramed = agreed[frame] > 0 && agreed[frame + FRAME_BITS - 1] > 0;
    bits.values[bit] = leads[at] > 0 ? 1 : 0;
    if (isFramed && heights[at] ** 2 > 3 * noises[at]) {
      bits.sureness[bit] = clamp((CAUTION * 2 * agreed[at] * heights[at]) / noises[at], 0, CERTAIN);
    }
  }
  return bits;
}

function recordAt(signal: Signal, base: number, onset: Onset, markHertz: number): HeardBlock {
  const margin = 4 * BIT_SAMPLES.most;
  const start = Math.floor(base + onset.place - margin);
  const tones = new Tones(signal, start, 1.15 * RECORD_SIZE * FRAME_BITS * onset.bitSamples + 2 * margin, markHertz);
  tones.balance = onset.balance;
  const local = { ...onset, place: base + onset.place - start };
  let { bits, end } = readRecord(tones, local);
  if (!ATARI.isWhole(bits)) {
    tones.inHalves = true;
    const other = readRecord(tones, local);
    if (ATARI.isWhole(other.bits) || expectedErrors(other.bits) < expectedErrors(bits)) ({ bits, end } = other);
  }
  const [from, to] = [(start + local.place) / SAMPLE_RATE, (start + end) / SAMPLE_RATE];
  const bitSeconds = (to - from) / (RECORD_SIZE * FRAME_BITS);
  const isWhole = ATARI.isWhole(bits);
  return { coding: ATARI, leader: from, start: from, end: to, bitSeconds, bits, size: RECORD_BITS, isWhole };
}

export interface Gap {
  /** The stretches, in seconds, in which the mark tone sounded alone. */
  marks: [number, number][];
  markHertz: number;
  /** The sample at which the search stopped. */
  end: number;
  record?: HeardBlock;
}

/** Follows the mark tone from `from` to the next record, to where the tone is lost, or to `limit`. */
export function followGap(signal: Signal, from: number, hertz: number, limit: number): Gap {
  const gap: Gap = { marks: [], markHertz: hertz, end: Math.round(from) };
  const probe = Math.round(0.7 * BIT_SAMPLES.usual);
  for (let lost = 0; lost < PATIENCE_PIECES && gap.end < limit; ) {
    const base = gap.end - PIECE;
    const reach = (PIECES_A_WINDOW + 2) * PIECE + SPEED_BITS * BIT_SAMPLES.most;
    const tones = new Tones(signal, base, reach, gap.markHertz);
    for (let piece = 1; piece <= PIECES_A_WINDOW && lost < PATIENCE_PIECES; piece++, gap.end += PIECE) {
      let spaces = 0;
      for (let at = piece * PIECE, wasMark = lost === 0; at < (piece + 1) * PIECE; at += 9) {
        const isMark: boolean = tones.lead(at, probe) > 0;
        const onset = wasMark && !isMark && spaces < 12 ? onsetNear(tones, at) : undefined;
        if (onset) return { ...gap, record: recordAt(signal, base, onset, gap.markHertz) };
        if (!isMark) spaces++;
        wasMark = isMark;
      }
      lost = spaces > 2 ? lost + 1 : 0;
      if (lost > 0) continue;
      const [start, end] = [gap.end / SAMPLE_RATE, (gap.end + PIECE) / SAMPLE_RATE];
      const last = gap.marks.at(-1);
      if (last?.[1] === start) last[1] = end;
      else gap.marks.push([start, end]);
      if (piece % 4 > 0) continue;
      const band = [0.9 * gap.markHertz, 1.1 * gap.markHertz];
      const tone = strongestTone(spectrumAt(signal, gap.end + PIECE - FRAME_SIZE), band);
      if (tone.purity > 0.5) gap.markHertz = clamp((4 * gap.markHertz + tone.hertz) / 5, 4200, 6600);
    }
  }
  return gap;
}
