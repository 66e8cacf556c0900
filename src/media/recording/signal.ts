/** Every recording is brought to this rate, at which the Atari's 5.3 kHz still has four samples a cycle. */
export const SAMPLE_RATE = 22_050;

const PAGE_SIZE = 4096;
/** Below the least step of 24 bits. */
const SILENCE = 1e-7;
const FULL_SCALE = 0x7fff;
/** Above mains hum and its first harmonics, and well below the slowest leader. */
const HUM_HERTZ = 180;

/** Scaled to its own peak, so that a faint recording loses nothing in 16 bits. */
interface Page {
  samples: Int16Array;
  scale: number;
}

/** The part of one channel that is still needed, without its hum. Places are counted in samples from the start. */
export class Signal {
  private readonly pages = new Map<number, Page>();
  private readonly spare: Int16Array[] = [];
  private readonly filling = new Float32Array(PAGE_SIZE);
  private readonly humFilter = new Biquad("high-pass", HUM_HERTZ, Math.SQRT1_2);
  private filled = 0;
  private pageCount = 0;
  private firstPage = 0;
  /** Of the sample being made: the area so far, and the share of its time still to come. */
  private area = 0;
  private room = 1;

  get length(): number {
    return this.pageCount * PAGE_SIZE;
  }

  get seconds(): number {
    return (this.length + this.filled) / SAMPLE_RATE;
  }

  /** Each level lasts for `width` of our samples, which are the means of what falls in them. */
  append(levels: ArrayLike<number>, width: number): void {
    let { area, room } = this;
    for (let index = 0; index < levels.length; index++) {
      const level = levels[index];
      let left = width;
      while (left >= room) {
        this.filling[this.filled++] = area + level * room;
        if (this.filled === PAGE_SIZE) this.turnPage();
        left -= room;
        area = 0;
        room = 1;
      }
      area += level * left;
      room -= left;
    }
    this.area = area;
    this.room = room;
  }

  finish(): void {
    this.append([0], PAGE_SIZE);
  }

  /** Silence where the recording has ended, or has been forgotten. */
  read(start: number, count: number): Float32Array {
    const samples = new Float32Array(count);
    for (let number = Math.floor(start / PAGE_SIZE); number * PAGE_SIZE < start + count; number++) {
      const page = this.pages.get(number);
      if (!page) continue;
      const { samples: stored, scale } = page;
      const offset = number * PAGE_SIZE - start;
      const end = Math.min(count, offset + PAGE_SIZE);
      for (let index = Math.max(0, offset); index < end; index++) samples[index] = stored[index - offset] * scale;
    }
    return samples;
  }

  forgetBefore(place: number): void {
    for (; (this.firstPage + 1) * PAGE_SIZE <= Math.min(place, this.length); this.firstPage++) {
      const page = this.pages.get(this.firstPage);
      if (page) this.spare.push(page.samples);
      this.pages.delete(this.firstPage);
    }
  }

  private turnPage(): void {
    const { filling } = this;
    this.humFilter.run(filling);
    let peak = 0;
    for (let index = 0; index < PAGE_SIZE; index++) peak = Math.max(peak, Math.abs(filling[index]));
    if (peak > SILENCE && Number.isFinite(peak)) {
      const samples = this.spare.pop() ?? new Int16Array(PAGE_SIZE);
      const gain = FULL_SCALE / peak;
      for (let index = 0; index < PAGE_SIZE; index++) samples[index] = filling[index] * gain;
      this.pages.set(this.pageCount, { samples, scale: 1 / gain });
    }
    this.pageCount++;
    this.filled = 0;
  }
}

/** Below this a filter's ringing is dropped: arithmetic on vanishing numbers is very slow. */
const NEGLIGIBLE = 1e-12;

/** A filter of the second order, by the bilinear transform. */
export class Biquad {
  private readonly factors: number[];
  private held = [0, 0];

  constructor(kind: "high-pass" | "band-pass", hertz: number, quality: number) {
    const angle = (2 * Math.PI * hertz) / SAMPLE_RATE;
    const [cosine, damping] = [Math.cos(angle), Math.sin(angle) / (2 * quality)];
    const forward = kind === "band-pass" ? [damping, 0, -damping] : [0.5, -1, 0.5].map((part) => part * (1 + cosine));
    this.factors = [...forward, -2 * cosine, 1 - damping].map((factor) => factor / (1 + damping));
  }

  /** In place. */
  run(samples: Float32Array): void {
    const { factors } = this;
    const [now, last, beforeLast, back, furtherBack] = factors;
    let [first, second] = this.held;
    for (let index = 0; index < samples.length; index++) {
      const input = samples[index] + NEGLIGIBLE;
      const output = now * input + first;
      first = last * input - back * output + second;
      second = beforeLast * input - furtherBack * output;
      samples[index] = output;
    }
    // A file of floating-point samples may hold infinities, which must not deafen the filter for good.
    this.held = Number.isFinite(first + second) ? [first, second] : [0, 0];
  }
}

/** The sum of the values before each place, from which the mean of any stretch takes two look-ups. */
export function runningSums(values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(values.length + 1);
  for (let index = 0, sum = 0; index < values.length; index++) {
    sum += values[index];
    sums[index + 1] = sum;
  }
  return sums;
}

/** At a place that may lie between two values. */
export function sumAt(sums: Float64Array, place: number): number {
  const index = place | 0;
  return sums[index] + (sums[index + 1] - sums[index]) * (place - index);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
