/** POKEY's serial port: ten bits a byte, each lasting two periods of a counter. */
import type { Timers } from "./timers.ts";

/** What is plugged into the port. Times are machine cycles. */
export interface SerialDevice {
  /** The level on the input line: 1 is mark, or idle. */
  levelAt(cycle: number): number;
  /** The first fall of the input line at or after `cycle`, or Infinity. */
  nextFall(cycle: number): number;
  /** A byte has been sent in full. */
  receive(byte: number, cycle: number, cyclesPerBit: number): void;
}

export const SERIAL_IRQ = { outputDone: 0x08, outputWanted: 0x10, inputReady: 0x20 } as const;

const SKCTL_CLOCKS = 0x70;
const ASYNCHRONOUS_INPUT = 0x10;
const OUTPUT_ON_CHANNEL_2 = 0x60;
const BITS_PER_BYTE = 10;

function initialState() {
  return {
    clocks: 0,
    /** The byte in SEROUT, and the one being shifted out. */
    waiting: null as number | null,
    sending: null as number | null,
    outputEvent: Infinity,
    /** The time of the start bit of the byte coming in. */
    receivingSince: null as number | null,
    inputEvent: Infinity,
    serin: 0,
    framingError: false,
  };
}

export type SerialState = ReturnType<typeof initialState>;

export class SerialPort {
  state = initialState();
  private readonly timers: Timers;
  private readonly device: SerialDevice;

  constructor(timers: Timers, device: SerialDevice) {
    this.timers = timers;
    this.device = device;
  }

  get nextEvent(): number {
    return Math.min(this.state.outputEvent, this.state.inputEvent);
  }

  inputLevel(now: number): number {
    return this.device.levelAt(now);
  }

  setControl(skctl: number, now: number): void {
    if ((skctl & 3) === 0) Object.assign(this.state, initialState(), { serin: this.state.serin });
    this.state.clocks = skctl & SKCTL_CLOCKS;
    if (!(skctl & ASYNCHRONOUS_INPUT)) this.state.receivingSince = null;
    this.listen(now);
  }

  /** Looks for the next start bit. It is called again whenever the device's future changes. */
  listen(now: number): void {
    const { state } = this;
    if (state.receivingSince !== null) return;
    state.inputEvent = state.clocks & ASYNCHRONOUS_INPUT ? Math.ceil(this.device.nextFall(now)) : Infinity;
  }

  send(byte: number, now: number): void {
    const { state } = this;
    state.waiting = byte;
    if (state.sending === null) state.outputEvent = now + this.outputBitCycles() / 2;
  }

  /** Does what is due at `nextEvent`, and returns the interrupts that it raises. */
  handleEvent(): number {
    return this.state.outputEvent <= this.state.inputEvent ? this.shiftOut() : this.shiftIn();
  }

  private outputBitCycles(): number {
    return 2 * this.timers.period(this.state.clocks >= OUTPUT_ON_CHANNEL_2 ? 1 : 3);
  }

  private shiftOut(): number {
    const { state } = this;
    const bitCycles = this.outputBitCycles();
    if (state.sending !== null) this.device.receive(state.sending, state.outputEvent, bitCycles);
    state.sending = state.waiting;
    state.waiting = null;
    state.outputEvent += state.sending === null ? Infinity : BITS_PER_BYTE * bitCycles;
    return state.sending === null ? 0 : SERIAL_IRQ.outputWanted;
  }

  /** A start bit restarts channel 4, which then samples the middle of each bit. */
  private shiftIn(): number {
    const { state, device } = this;
    const halfBit = this.timers.period(3);
    const start = state.receivingSince;
    if (start === null) {
      state.receivingSince = state.inputEvent;
      state.inputEvent += (2 * BITS_PER_BYTE - 1) * halfBit;
      return 0;
    }
    state.serin = 0;
    for (let bit = 0; bit < 8; bit++) state.serin |= device.levelAt(start + (2 * bit + 3) * halfBit) << bit;
    if (device.levelAt(state.inputEvent) === 0) state.framingError = true;
    state.receivingSince = null;
    this.listen(state.inputEvent);
    return SERIAL_IRQ.inputReady;
  }
}
