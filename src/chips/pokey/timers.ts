/** POKEY's four counters, kept as the cycle at which each next runs out. */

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

/** Machine cycles in a tick of the 64 kHz and 15 kHz clocks. */
const BASE_TICK = 28;
const SLOW_BASE_TICK = 114;
/** On the machine's own clock, reloading costs a counter 3 cycles more, and a linked pair 6. */
const RELOAD_CYCLES = 3;

function initialTimerState() {
  return {
    audf: [0, 0, 0, 0],
    audctl: 0,
    /** Infinity for a counter whose clock is stopped. */
    expiry: [Infinity, Infinity, Infinity, Infinity],
    /** The cycle at which the base clocks and the polynomials were released; `null` while SKCTL holds them. */
    origin: null as number | null,
  };
}

export type TimerState = ReturnType<typeof initialTimerState>;

export class Timers {
  state = initialTimerState();

  /** In machine cycles. The low half of a linked pair is taken to run round all 256 counts. */
  period(channel: number): number {
    const { audf, audctl } = this.state;
    const tick = this.tick(channel);
    const reload = tick === 1 ? RELOAD_CYCLES : 0;
    if (!(audctl & (channel < 2 ? AUDCTL.link12 : AUDCTL.link34))) return (audf[channel] + 1) * tick + reload;
    if (channel % 2 === 0) return 256 * tick;
    return (audf[channel] * 256 + audf[channel - 1] + 1) * tick + 2 * reload;
  }

  /** Moves past every expiry up to `now`, and returns a bit for each channel that had one. */
  advance(now: number): number {
    const { expiry } = this.state;
    let expired = 0;
    for (let channel = 0; channel < 4; channel++) {
      if (expiry[channel] > now) continue;
      const period = this.period(channel);
      expiry[channel] += (Math.floor((now - expiry[channel]) / period) + 1) * period;
      expired |= 1 << channel;
    }
    return expired;
  }

  /** Reloads the counters, as STIMER does. */
  restart(now: number): void {
    for (let channel = 0; channel < 4; channel++) this.schedule(channel, now, this.period(channel));
  }

  /** Each counter goes on from its count, at its new clock. */
  setAudctl(value: number, now: number): void {
    const { state } = this;
    if (value === state.audctl) return;
    const ticksLeft = state.expiry.map((expiry, channel) => Math.ceil((expiry - now) / this.tick(channel)));
    state.audctl = value;
    ticksLeft.forEach((ticks, channel) => {
      this.schedule(channel, now, Math.min(ticks * this.tick(channel), this.period(channel)));
    });
  }

  /** SKCTL's initialisation mode stops the base clocks, but not a counter on the machine's own. */
  setRunning(running: boolean, now: number): void {
    if (running === (this.state.origin !== null)) return;
    this.state.origin = running ? now : null;
    for (let channel = 0; channel < 4; channel++) {
      if (this.tick(channel) > 1) this.schedule(channel, now, this.period(channel));
    }
  }

  private tick(channel: number): number {
    const { audctl } = this.state;
    const fast = audctl & (channel < 2 ? AUDCTL.fast1 : AUDCTL.fast3);
    const linked = audctl & (channel < 2 ? AUDCTL.link12 : AUDCTL.link34);
    if (fast && (channel % 2 === 0 || linked)) return 1;
    return audctl & AUDCTL.slowBase ? SLOW_BASE_TICK : BASE_TICK;
  }

  /** The base clocks run freely, so the first tick may come early. */
  private schedule(channel: number, now: number, cycles: number): void {
    const { origin, expiry } = this.state;
    const tick = this.tick(channel);
    if (tick === 1) expiry[channel] = now + cycles;
    else expiry[channel] = origin === null ? Infinity : now - ((now - origin) % tick) + cycles;
  }
}
