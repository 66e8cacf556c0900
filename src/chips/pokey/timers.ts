/**
 * POKEY's four counters, kept as the cycle of each one's next pulse. A counter that runs out gives its pulse, and is
 * reloaded, three cycles later. The timings are those of the Altirra Hardware Reference Manual and Acid800.
 */

export const AUDCTL = {
  slowBase: 0x01,
  filter2: 0x02,
  filter1: 0x04,
  link34: 0x08,
  link12: 0x10,
  fast3: 0x20,
  fast1: 0x40,
  shortNoise: 0x80,
} as const;

export const NO_PULSE = -1;

/** The 64 kHz and 15 kHz clocks: the machine cycles in a tick, and from the end of initialisation to the first. */
const BASE_CLOCK = { tick: 28, first: 21 };
const SLOW_BASE_CLOCK = { tick: 114, first: 80 };
const MACHINE_CLOCK = { tick: 1, first: 0 };
const BORROW_CYCLES = 3;
const STIMER_CYCLES = 3;
const TWO_TONE_CYCLES = 2;
const COUNTS = 256;
const CHANNELS = [0, 1, 2, 3];
const FIRST_PAIR = 0b0011;
const SECOND_PAIR = 0b1100;
const SERIAL_CLOCKS = 0b1010;

function initialTimerState() {
  return {
    audf: [0, 0, 0, 0],
    audctl: 0,
    /** Infinity for a counter whose clock is stopped. */
    pulses: [Infinity, Infinity, Infinity, Infinity],
    /** How many more counts a stopped counter needs to run out. */
    countsLeft: [1, 1, 1, 1],
    /** The serial port's clocks: a bit for each of channels 2 and 4, which every pulse turns over. */
    phases: 0,
    /** The cycle at which the base clocks and the polynomials were released; `null` while SKCTL holds them. */
    origin: null as number | null,
    /** When STIMER will reload all the counters, and when the two-tone mode will reload the first two. */
    restartAt: Infinity,
    resyncAt: Infinity,
    /** A bit for each channel whose pulse reloads the first two. */
    twoTone: 0,
    /** Asynchronous input holds channels 3 and 4 until a start bit comes. */
    awaitsStartBit: false,
  };
}

export type TimerState = ReturnType<typeof initialTimerState>;

export class Timers {
  readonly state = initialTimerState();
  /** The cycle of the pulse that `nextPulse` has just given. */
  pulsedAt = 0;

  /** In machine cycles. The low half of a linked pair runs round all its counts until the high half reloads it. */
  period(channel: number): number {
    const { audf } = this.state;
    const { tick } = this.clock(channel);
    const borrow = tick === 1 ? BORROW_CYCLES : 0;
    if (!this.isLinked(channel)) return (audf[channel] + 1) * tick + borrow;
    if (channel % 2 === 0) return COUNTS * tick;
    return (audf[channel] * COUNTS + audf[channel - 1] + 1) * tick + 2 * borrow;
  }

  /** Adds to a set of channels those whose pulses reload them. */
  withReloaders(channels: number): number {
    const { audctl, twoTone } = this.state;
    let all = channels;
    if (audctl & AUDCTL.link12) all |= (channels & 0b0001) << 1;
    if (audctl & AUDCTL.link34) all |= (channels & 0b0100) << 1;
    return channels & FIRST_PAIR ? all | twoTone : all;
  }

  /** No pulse of these channels comes before this cycle. */
  earliestPulse(channels: number): number {
    if (channels === 0) return Infinity;
    const { pulses, restartAt, resyncAt } = this.state;
    const all = this.withReloaders(channels);
    let earliest = Math.min(restartAt, resyncAt);
    for (let channel = 0; channel < 4; channel++) {
      if (all & (1 << channel) && pulses[channel] < earliest) earliest = pulses[channel];
    }
    return earliest;
  }

  /**
   * Goes on to the next pulse up to `until`, and returns its channel or `NO_PULSE`. A channel outside `followed` gives
   * its first pulse and its last, and skips those between.
   */
  nextPulse(until: number, followed: number): number {
    const { state } = this;
    const { pulses } = state;
    for (;;) {
      let channel = 0;
      for (let other = 1; other < 4; other++) if (pulses[other] < pulses[channel]) channel = other;
      const time = pulses[channel];
      const reloadAt = Math.min(state.restartAt, state.resyncAt);
      if (time < reloadAt && time <= until) {
        this.pulse(channel, time);
        if (!(followed & (1 << channel))) this.skip(channel, Math.min(until, reloadAt - 1));
        return channel;
      }
      if (reloadAt > until) return NO_PULSE;
      // A reload also cancels a pulse that is on its way.
      const isRestart = reloadAt === state.restartAt;
      state[isRestart ? "restartAt" : "resyncAt"] = Infinity;
      this.reload(isRestart ? FIRST_PAIR | SECOND_PAIR : FIRST_PAIR, reloadAt);
    }
  }

  /** What STIMER does. */
  restart(now: number): void {
    this.state.restartAt = now + STIMER_CYCLES;
  }

  /** Starts afresh, as if the base clocks had been released at `origin`. */
  resetPhase(origin: number, now: number): void {
    Object.assign(this.state, { origin, phases: 0, restartAt: Infinity, resyncAt: Infinity });
    this.reload(FIRST_PAIR | SECOND_PAIR, now);
  }

  setAudctl(value: number, now: number): void {
    if (value !== this.state.audctl) this.changeClocks({ audctl: value }, now);
  }

  /** SKCTL's initialisation mode stops the base clocks, but not a counter on the machine's own. */
  setRunning(running: boolean, now: number): void {
    if (running !== (this.state.origin !== null)) this.changeClocks({ origin: running ? now : null }, now);
  }

  setAwaitsStartBit(awaits: boolean, now: number): void {
    if (awaits === this.state.awaitsStartBit) return;
    this.state.awaitsStartBit = awaits;
    this.reload(SECOND_PAIR, now);
  }

  private pulse(channel: number, time: number): void {
    const { state } = this;
    const bit = 1 << channel;
    this.pulsedAt = time;
    state.phases ^= bit & SERIAL_CLOCKS;
    if (state.twoTone & bit) state.resyncAt = Math.min(state.resyncAt, time + TWO_TONE_CYCLES);
    if (!this.isLinked(channel)) this.count(channel, time, state.audf[channel] + 1);
    else if (channel % 2 === 0) this.count(channel, time - BORROW_CYCLES, COUNTS);
    else this.reload(bit | (bit >> 1), time);
  }

  private skip(channel: number, until: number): void {
    const { state } = this;
    if (state.pulses[channel] > until) return;
    const period = this.period(channel);
    const skipped = Math.floor((until - state.pulses[channel]) / period);
    state.pulses[channel] += skipped * period;
    state.phases ^= ((skipped & 1) << channel) & SERIAL_CLOCKS;
  }

  private reload(channels: number, time: number): void {
    for (let channel = 0; channel < 4; channel++) {
      if (channels & (1 << channel)) this.count(channel, time, this.state.audf[channel] + 1);
    }
  }

  /** Sets a counter to run out `counts` after `time`. The high half of a pair counts the low half's pulses. */
  private count(channel: number, time: number, counts: number): void {
    const { pulses, countsLeft } = this.state;
    countsLeft[channel] = counts;
    if (channel % 2 === 0 || !this.isLinked(channel)) {
      pulses[channel] = this.tickAfter(channel, time, counts) + BORROW_CYCLES;
      return;
    }
    const lowRunsOut = pulses[channel - 1] - BORROW_CYCLES;
    const last = counts === 1 ? lowRunsOut : this.tickAfter(channel, lowRunsOut, (counts - 1) * COUNTS);
    pulses[channel] = last + 2 * BORROW_CYCLES;
  }

  /** Each counter goes on from its count, at its new clock. One that has just run out still gives its pulse. */
  private changeClocks(change: Partial<TimerState>, now: number): void {
    const counts = CHANNELS.map((channel) => this.countsLeft(channel, now));
    Object.assign(this.state, change);
    for (const channel of CHANNELS) if (counts[channel] > 0) this.count(channel, now, counts[channel]);
  }

  private countsLeft(channel: number, now: number): number {
    const { pulses, countsLeft } = this.state;
    const runsOut = pulses[channel] - BORROW_CYCLES;
    if (runsOut === Infinity) return countsLeft[channel];
    if (runsOut <= now) return 0;
    const { tick } = this.clock(channel);
    if (channel % 2 === 0 || !this.isLinked(channel)) return Math.ceil((runsOut - now) / tick);
    return Math.round((runsOut - pulses[channel - 1]) / (COUNTS * tick)) + 1;
  }

  /** The base clocks run freely, so the first tick may come at once. */
  private tickAfter(channel: number, time: number, ticks: number): number {
    const { origin, awaitsStartBit } = this.state;
    if (awaitsStartBit && channel >= 2) return Infinity;
    const { tick, first } = this.clock(channel);
    if (tick === 1) return time + ticks;
    if (origin === null) return Infinity;
    return origin + first + (Math.floor((time - origin - first) / tick) + ticks) * tick;
  }

  private isLinked(channel: number): boolean {
    return (this.state.audctl & (channel < 2 ? AUDCTL.link12 : AUDCTL.link34)) !== 0;
  }

  private clock(channel: number): typeof BASE_CLOCK {
    const { audctl } = this.state;
    const fast = audctl & (channel < 2 ? AUDCTL.fast1 : AUDCTL.fast3);
    if (fast && (channel % 2 === 0 || this.isLinked(channel))) return MACHINE_CLOCK;
    return audctl & AUDCTL.slowBase ? SLOW_BASE_CLOCK : BASE_CLOCK;
  }
}
