/** The AY-3-8912 sound generator, with its three channels mixed to one. Times are in the host's cycles. */
import type { SoundSampler } from "./sound-sampler.ts";

const NOISE_PERIOD = 6;
const MIXER = 7;
const FIRST_VOLUME = 8;
const ENVELOPE_PERIOD = 11;
const ENVELOPE_SHAPE = 13;
const PORT_A = 14;
const REGISTER_MASKS = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255];

const CHANNELS = 3;
/** The noise generator's counter comes after those of the tones. */
const NOISE = CHANNELS;
const PORT_A_OUTPUT = 0x40;
const USE_ENVELOPE = 0x10;
const HOLD = 1;
const ALTERNATE = 2;
const ATTACK = 4;
const CONTINUE = 8;
const RAMP_STEPS = 16;
/** The chip divides its clock by 8 before anything counts it. */
const CLOCKS_PER_TICK = 8;

/** The converter is logarithmic, at about 3 dB a step. */
const AMPLITUDES = Float64Array.from({ length: 16 }, (_, volume) => (volume === 0 ? 0 : 2 ** ((volume - 15) / 2)));

/** The phases of the tones and the noise are left out: neither a program nor a listener can tell them. */
export interface AyState {
  registers: Uint8Array;
  selected: number;
  /** Steps since the shape was written, kept within the first three ramps, and ticks into the current one. */
  envelopeStep: number;
  envelopeTicks: number;
}

export class Ay38912 {
  readonly state: AyState = { registers: new Uint8Array(16), selected: 0, envelopeStep: 0, envelopeTicks: 0 };
  sampler: SoundSampler | null = null;
  private readonly cyclesPerTick: number;
  private readonly counters = new Int32Array(CHANNELS + 1);
  /** A bit a channel. */
  private tones = 0;
  private noiseBits = 1;
  private mixedIn = 0;
  /** How far the chip has run. */
  private tick = 0;

  constructor(cyclesPerClock: number) {
    this.cyclesPerTick = cyclesPerClock * CLOCKS_PER_TICK;
  }

  select(register: number): void {
    this.state.selected = register;
  }

  /** `portA` is what the outside world puts on the chip's one port. */
  read(portA: number): number {
    const { registers, selected } = this.state;
    if (selected >= registers.length) return 0xff;
    if (selected !== PORT_A) return registers[selected];
    return registers[MIXER] & PORT_A_OUTPUT ? registers[PORT_A] & portA : portA;
  }

  write(cycle: number, value: number): void {
    const { state } = this;
    if (state.selected >= state.registers.length) return;
    this.catchUp(cycle);
    state.registers[state.selected] = value & REGISTER_MASKS[state.selected];
    if (state.selected === ENVELOPE_SHAPE) state.envelopeStep = state.envelopeTicks = 0;
  }

  /** From `cycle` on, adds the level of another source that shares the loudspeaker. */
  mixIn(cycle: number, level: number): void {
    this.catchUp(cycle);
    this.mixedIn = level;
  }

  catchUp(cycle: number): void {
    const { sampler } = this;
    const end = Math.floor(cycle / this.cyclesPerTick);
    while (this.tick < end) {
      let ticks = end - this.tick;
      if (sampler) {
        sampler.setLevel(this.tick * this.cyclesPerTick, this.level());
        ticks = this.ticksToChange(ticks);
        this.runOscillators(ticks);
      }
      this.runEnvelope(ticks);
      this.tick += ticks;
    }
  }

  /** Goes on from `cycle` with no sound for the gap, as after a rewind. */
  jumpTo(cycle: number): void {
    this.tick = Math.floor(cycle / this.cyclesPerTick);
    this.sampler?.jumpTo(cycle);
  }

  private level(): number {
    const { registers } = this.state;
    const noise = this.noiseBits & 1 ? 7 : 0;
    // A mixer bit that is set turns its source off, which leaves the channel high.
    const high = (this.tones | registers[MIXER]) & (noise | (registers[MIXER] >> CHANNELS));
    let sum = 0;
    for (let channel = 0; channel < CHANNELS; channel++) {
      const volume = registers[FIRST_VOLUME + channel];
      if ((high >> channel) & 1) sum += AMPLITUDES[volume & USE_ENVELOPE ? this.envelopeVolume() : volume];
    }
    return sum / CHANNELS + this.mixedIn;
  }

  /** Until the next change that can be heard, or `limit`. */
  private ticksToChange(limit: number): number {
    const { registers, envelopeTicks } = this.state;
    let ticks = limit;
    for (let channel = 0; channel < CHANNELS; channel++) {
      const volume = registers[FIRST_VOLUME + channel];
      if (volume === 0) continue;
      const sourcesOff = registers[MIXER] >> channel;
      if (!(sourcesOff & 1)) ticks = Math.min(ticks, this.period(channel) - this.counters[channel]);
      if (!(sourcesOff & (1 << CHANNELS))) ticks = Math.min(ticks, this.period(NOISE) - this.counters[NOISE]);
      if (volume & USE_ENVELOPE) ticks = Math.min(ticks, this.envelopePeriod() - envelopeTicks);
    }
    return Math.max(ticks, 1);
  }

  private runOscillators(ticks: number): void {
    for (let source = 0; source <= NOISE; source++) {
      const period = this.period(source);
      const count = Math.min(this.counters[source], period - 1) + ticks;
      this.counters[source] = count < period ? count : count % period;
      if (count < period) continue;
      if (source !== NOISE) this.tones ^= ((count / period) & 1) << source;
      // A 17-bit shift register. It can take several steps at once only while unheard, when one will do.
      else this.noiseBits = (this.noiseBits >> 1) | (((this.noiseBits ^ (this.noiseBits >> 3)) & 1) << 16);
    }
  }

  private runEnvelope(ticks: number): void {
    const { state } = this;
    const period = this.envelopePeriod();
    const count = Math.min(state.envelopeTicks, period - 1) + ticks;
    const step = state.envelopeStep + Math.floor(count / period);
    state.envelopeTicks = count % period;
    state.envelopeStep = step < RAMP_STEPS ? step : RAMP_STEPS + ((step - RAMP_STEPS) % (2 * RAMP_STEPS));
  }

  private envelopeVolume(): number {
    const { registers, envelopeStep } = this.state;
    const shape = registers[ENVELOPE_SHAPE];
    const attack = (shape & ATTACK) !== 0;
    const alternate = (shape & ALTERNATE) !== 0;
    if (envelopeStep >= RAMP_STEPS) {
      if (!(shape & CONTINUE)) return 0;
      if (shape & HOLD) return attack !== alternate ? 15 : 0;
    }
    const rising = attack !== (alternate && (envelopeStep & RAMP_STEPS) !== 0);
    return rising ? envelopeStep & 15 : 15 - (envelopeStep & 15);
  }

  /** In ticks: half a wave of a tone, or one step of the noise. */
  private period(source: number): number {
    const { registers } = this.state;
    if (source === NOISE) return 2 * (registers[NOISE_PERIOD] || 1);
    return registers[2 * source] | (registers[2 * source + 1] << 8) || 1;
  }

  private envelopePeriod(): number {
    const { registers } = this.state;
    return 2 * (registers[ENVELOPE_PERIOD] | (registers[ENVELOPE_PERIOD + 1] << 8) || 1);
  }
}
