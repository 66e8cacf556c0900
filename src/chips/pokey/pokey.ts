/**
 * POKEY: sound, timers, RANDOM, the keyboard, paddles and the serial port. It catches up when it is touched, or when
 * `nextEvent` falls due.
 *
 * What happens in one cycle shows to the CPU from the next.
 *
 * Known gaps: an initialisation too short to empty the polynomials resets them all the same; a device hears whole
 * bytes, so not those made with the break bit; a key registers at once, with no scan or debounce; the channels mix
 * linearly.
 */
import { LONG_NOISE_PERIOD, randomByte, randomLead } from "./polynomials.ts";
import { SERIAL_IRQ, type SerialDevice, SerialPort, type SerialState, SKCTL } from "./serial.ts";
import { AUDCTL, NO_PULSE, type TimerState, Timers } from "./timers.ts";
import type { Voices } from "./voices.ts";

const WRITE = { audctl: 0x8, stimer: 0x9, skres: 0xa, potgo: 0xb, serout: 0xd, irqen: 0xe, skctl: 0xf };
export const POKEY_READ = { allpot: 0x8, kbcode: 0x9, random: 0xa, serin: 0xd, irqst: 0xe, skstat: 0xf } as const;
const IRQ = { key: 0x40, breakKey: 0x80 };
/** Channel 3 has no interrupt. */
const TIMER_IRQS = [0x01, 0x02, 0, 0x04];
const TWO_TONE_CHANNELS = 0b0011;
/** Each of these reads as 0 when it is so. */
const SKSTAT = {
  receiving: 0x02,
  keyHeld: 0x04,
  shiftHeld: 0x08,
  inputLow: 0x10,
  serialOverrun: 0x20,
  keyOverrun: 0x40,
  framingError: 0x80,
};
export const KEY_MODIFIER = { shift: 0x40, control: 0x80 } as const;
/** The count at which the scan ends, and so what an empty port reads. */
export const POT_LIMIT = 228;
const CYCLES_PER_POT_COUNT = 114;
/** Keys change while the machine stands still, so their interrupts are already due when it goes on. */
const BETWEEN_FRAMES = -Infinity;

function initialState() {
  return {
    audc: [0, 0, 0, 0],
    skctl: 0,
    irqen: 0,
    /** The interrupts that are latched, as set bits. */
    irqs: 0,
    irqSince: Infinity,
    /** When initialisation began, and how many cycles the polynomials had run by then. */
    stoppedAt: -Infinity,
    stoppedAfter: 0,
    overruns: 0,
    kbcode: 0xff,
    heldKey: null as number | null,
    shiftHeld: false,
    pots: new Array<number>(8).fill(POT_LIMIT),
    potScanStart: 0,
  };
}

export interface PokeyState {
  own: ReturnType<typeof initialState>;
  timers: TimerState;
  serial: SerialState;
}

export class Pokey {
  /** `null` while no sound is wanted. */
  voices: Voices | null = null;
  /** The cycle by which `catchUp` must be called. */
  nextEvent = Infinity;
  /** The first cycle in which the IRQ line is low, or Infinity while it is high. */
  irqSince = Infinity;
  private state = initialState();
  private readonly timers = new Timers();
  private readonly serial: SerialPort;

  constructor(device: SerialDevice) {
    this.serial = new SerialPort(this.timers, device);
  }

  get irqAsserted(): boolean {
    return this.irqSince !== Infinity;
  }

  catchUp(now: number): void {
    this.advance(now);
    this.refreshOutputs();
  }

  /** Has no side effect, beyond catching up. */
  read(register: number, now: number): number {
    const { state } = this;
    if (now > this.nextEvent) this.catchUp(now - 1);
    switch (register) {
      case POKEY_READ.allpot:
        return state.pots.reduce((busy, pot, index) => (this.potCount(now) < pot ? busy | (1 << index) : busy), 0);
      case POKEY_READ.kbcode:
        return state.kbcode;
      case POKEY_READ.random:
        return this.random(now);
      case POKEY_READ.serin:
        return this.serial.state.serin;
      case POKEY_READ.irqst:
        return ~this.activeIrqs() & 0xff;
      case POKEY_READ.skstat:
        return ~this.conditions(now) & 0xff;
      default:
        return register < POKEY_READ.allpot ? Math.min(state.pots[register], this.potCount(now)) : 0xff;
    }
  }

  write(register: number, value: number, now: number): void {
    const { state, timers, serial } = this;
    if (this.voices === null && register < WRITE.audctl && register & 1) {
      // Only the sound depends on AUDC, so the counters need not catch up.
      state.audc[register >> 1] = value;
      return;
    }
    this.advance(now);
    switch (register) {
      case WRITE.audctl:
        timers.setAudctl(value, now);
        break;
      case WRITE.stimer:
        timers.restart(now);
        break;
      case WRITE.skres:
        state.overruns = 0;
        serial.state.framingError = false;
        break;
      case WRITE.potgo:
        state.potScanStart = now;
        break;
      case WRITE.serout:
        serial.state.waiting = value;
        break;
      case WRITE.irqen:
        state.irqen = value;
        state.irqs &= value;
        break;
      case WRITE.skctl:
        this.setControl(value, now);
        break;
      default:
        if (register < WRITE.audctl) (register & 1 ? state.audc : timers.state.audf)[register >> 1] = value;
    }
    this.raise(0, now);
    this.voices?.mix(state.audc, timers.state.audctl, now);
    this.refreshOutputs();
  }

  setSpeaker(on: boolean, now: number): void {
    if (this.voices === null) return;
    this.catchUp(now);
    this.voices.setSpeaker(on);
    this.voices.mix(this.state.audc, this.timers.state.audctl, now);
  }

  /** `key` is the six-bit code of the key that is held, and `modifiers` a sum of `KEY_MODIFIER` bits. */
  setKeyboard(key: number | null, modifiers: number): void {
    const { state } = this;
    const pressed = key !== null && key !== state.heldKey;
    state.heldKey = key;
    state.shiftHeld = (modifiers & KEY_MODIFIER.shift) !== 0;
    if (!pressed || !(state.skctl & SKCTL.scanKeyboard)) return;
    state.kbcode = key | modifiers;
    if (state.irqs & IRQ.key) state.overruns |= SKSTAT.keyOverrun;
    this.raise(IRQ.key, BETWEEN_FRAMES);
    this.refreshOutputs();
  }

  pressBreak(): void {
    this.raise(IRQ.breakKey, BETWEEN_FRAMES);
    this.refreshOutputs();
  }

  setPot(index: number, count: number): void {
    this.state.pots[index] = count;
  }

  /** For when the serial device has started, stopped or been changed. */
  serialInputChanged(now: number): void {
    this.serial.listen(now);
    this.refreshOutputs();
  }

  /** Puts everything that runs freely at a known point, where RANDOM is `steps` along its sequence. */
  resetPhase(steps: number, now: number): void {
    this.catchUp(now);
    this.timers.resetPhase(now - steps + randomLead(17) - LONG_NOISE_PERIOD, now);
    this.state.potScanStart = now - POT_LIMIT * CYCLES_PER_POT_COUNT;
    this.refreshOutputs();
  }

  saveState(now: number): PokeyState {
    this.catchUp(now);
    return structuredClone({ own: this.state, timers: this.timers.state, serial: this.serial.state });
  }

  restoreState(saved: PokeyState): void {
    const { own, timers, serial } = structuredClone(saved);
    Object.assign(this.state, own);
    Object.assign(this.timers.state, timers);
    Object.assign(this.serial.state, serial);
    this.refreshOutputs();
  }

  private advance(now: number): void {
    const { timers, serial, state, voices } = this;
    const audible = voices === null ? 0 : voices.audibleChannels(state.audc, timers.state.audctl);
    const twoTone = state.skctl & SKCTL.twoTone ? TWO_TONE_CHANNELS : 0;
    let followed = timers.withReloaders(audible | twoTone | serial.busyClocks);
    for (;;) {
      const due = serial.nextEvent;
      const channel = timers.nextPulse(Math.min(now, due), followed);
      if (channel !== NO_PULSE) {
        const time = timers.pulsedAt;
        if (audible & (1 << channel)) voices?.pulse(channel, state.audc, timers.state, time);
        const irqs = (TIMER_IRQS[channel] | serial.clock(channel, time)) & state.irqen;
        if (irqs !== 0) this.raise(irqs, time);
      } else if (due <= now) {
        this.raise(serial.handleEvent(), due);
        followed = timers.withReloaders(audible | twoTone | serial.busyClocks);
      } else {
        return;
      }
    }
  }

  private setControl(skctl: number, now: number): void {
    const { state, timers } = this;
    const { origin } = timers.state;
    const running = (skctl & SKCTL.running) !== 0;
    if (!running && origin !== null) Object.assign(state, { stoppedAt: now, stoppedAfter: now - origin });
    state.skctl = skctl;
    timers.setRunning(running, now);
    this.serial.setControl(skctl, now);
  }

  /** Initialisation shifts ones into the polynomial, from the top. */
  private random(now: number): number {
    const { origin, audctl } = this.timers.state;
    const length = audctl & AUDCTL.shortNoise ? 9 : 17;
    if (origin !== null) return randomByte(length, now - origin);
    const ones = Math.min(Math.max(now - this.state.stoppedAt - 1, 0), 8);
    return ((0xff00 | randomByte(length, this.state.stoppedAfter + 1)) >> ones) & 0xff;
  }

  /** Latches interrupts that came in the cycle `time`, and follows the IRQ line. */
  private raise(irqs: number, time: number): void {
    const { state } = this;
    if (irqs & state.irqs & SERIAL_IRQ.inputReady) state.overruns |= SKSTAT.serialOverrun;
    state.irqs |= irqs & state.irqen;
    state.irqSince = this.activeIrqs() & state.irqen ? Math.min(state.irqSince, time + 1) : Infinity;
  }

  /** "Output done" is not latched: it shows whenever the shift register is idle. */
  private activeIrqs(): number {
    return this.state.irqs | (this.serial.state.sending === null ? SERIAL_IRQ.outputDone : 0);
  }

  private refreshOutputs(): void {
    const { irqen, irqs, irqSince } = this.state;
    let awaited = this.serial.busyClocks;
    for (let channel = 0; channel < 4; channel++) if (irqen & ~irqs & TIMER_IRQS[channel]) awaited |= 1 << channel;
    this.nextEvent = Math.min(this.serial.nextEvent, this.timers.earliestPulse(awaited));
    this.irqSince = irqSince;
  }

  private potCount(now: number): number {
    const elapsed = now - this.state.potScanStart;
    return this.state.skctl & SKCTL.fastPots ? elapsed : Math.floor(elapsed / CYCLES_PER_POT_COUNT);
  }

  private conditions(now: number): number {
    const { state, serial } = this;
    return (
      state.overruns |
      (serial.state.bitsReceived === null ? 0 : SKSTAT.receiving) |
      (state.heldKey === null ? 0 : SKSTAT.keyHeld) |
      (state.shiftHeld ? SKSTAT.shiftHeld : 0) |
      (serial.inputLevel(now) === 0 ? SKSTAT.inputLow : 0) |
      (serial.state.framingError ? SKSTAT.framingError : 0)
    );
  }
}
