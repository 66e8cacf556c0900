/** Makes POKEY's sound from its counters. Nothing here is visible to the program. */
import type { SoundSampler } from "../sound-sampler.ts";
import { polynomial } from "./polynomials.ts";
import { AUDCTL, type TimerState } from "./timers.ts";

const AUDC = { volume: 0x0f, volumeOnly: 0x10, pureTone: 0x20, fourBitNoise: 0x40, ungated: 0x80 };
/** In steps of a channel's volume. */
const SPEAKER_VOLUME = 12;
const FULL_VOLUME = 4 * 15 + SPEAKER_VOLUME;

export class Voices {
  readonly sampler: SoundSampler;
  /** A bit for each channel: its flip-flop, and for the first two the latch of its high-pass filter. */
  private outputs = 0;
  private filters = 0;
  private speaker = 0;
  private readonly gate = polynomial(5);
  private readonly buzz = polynomial(4);
  private readonly shortNoise = polynomial(9);
  private readonly longNoise = polynomial(17);

  constructor(sampler: SoundSampler) {
    this.sampler = sampler;
  }

  /** GTIA's console speaker is mixed into the same output. */
  setSpeaker(on: boolean): void {
    this.speaker = on ? SPEAKER_VOLUME : 0;
  }

  /** A bit for each channel whose pulses can be heard. */
  audibleChannels(audc: readonly number[], audctl: number): number {
    let channels = 0;
    for (let channel = 0; channel < 4; channel++) {
      const audible = (audc[channel] & AUDC.volume) !== 0 && !(audc[channel] & AUDC.volumeOnly);
      if (audible || filteredBy(channel, audctl) !== 0) channels |= 1 << channel;
    }
    return channels;
  }

  pulse(channel: number, audc: readonly number[], { audctl, origin }: TimerState, time: number): void {
    this.clock(channel, audc[channel], audctl, origin === null ? 0 : time - origin);
    this.mix(audc, audctl, time);
  }

  mix(audc: readonly number[], audctl: number, now: number): void {
    const high = this.outputs ^ (this.filters & (filteredBy(2, audctl) | filteredBy(3, audctl)));
    let level = this.speaker;
    for (let channel = 0; channel < 4; channel++) {
      if (audc[channel] & AUDC.volumeOnly || high & (1 << channel)) level += audc[channel] & AUDC.volume;
    }
    this.sampler.setLevel(now, level / FULL_VOLUME);
  }

  private clock(channel: number, control: number, audctl: number, step: number): void {
    const bit = 1 << channel;
    const filtered = filteredBy(channel, audctl);
    this.filters = (this.filters & ~filtered) | (this.outputs & filtered);
    if (!(control & AUDC.ungated) && !(this.gate[step % this.gate.length] & 1)) return;
    if (control & AUDC.pureTone) {
      this.outputs ^= bit;
      return;
    }
    const noise = audctl & AUDCTL.shortNoise ? this.shortNoise : this.longNoise;
    const source = control & AUDC.fourBitNoise ? this.buzz : noise;
    this.outputs = source[step % source.length] & 1 ? this.outputs | bit : this.outputs & ~bit;
  }
}

/** The bit of the channel whose high-pass filter this one clocks, or 0. */
function filteredBy(channel: number, audctl: number): number {
  if (channel === 2) return audctl & AUDCTL.filter1 ? 1 : 0;
  return channel === 3 && audctl & AUDCTL.filter2 ? 2 : 0;
}
