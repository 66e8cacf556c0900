/** POKEY's serial port: ten bits a byte, each lasting two pulses of a counter. */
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

export const SKCTL = {
  scanKeyboard: 0x02,
  running: 0x03,
  fastPots: 0x04,
  twoTone: 0x08,
  asynchronous: 0x10,
  clocks: 0x70,
  forceBreak: 0x80,
} as const;

/** A bit for the channel that is the clock, in each of SKCTL's eight modes. Nothing drives the external clock. */
const [EXTERNAL, CHANNEL_1, CHANNEL_2, CHANNEL_4] = [0, 0b0001, 0b0010, 0b1000];
const OUTPUT_CLOCKS = [EXTERNAL, EXTERNAL, CHANNEL_4, CHANNEL_4, CHANNEL_4, CHANNEL_4, CHANNEL_2, CHANNEL_2];
const INPUT_CLOCKS = [EXTERNAL, CHANNEL_4, CHANNEL_4, CHANNEL_4, EXTERNAL, CHANNEL_4, CHANNEL_4, CHANNEL_4];
const BITS_PER_BYTE = 10;
const STOP_BIT = 0x200;
/** From a counter's pulse to the output register's shift. */
const SHIFT_CYCLES = 2;

function idleState() {
  return {
    /** The byte in SEROUT, and the one being shifted out, with its start and stop bits. */
    waiting: null as number | null,
    sending: null as number | null,
    bitsSent: 0,
    shiftAt: Infinity,
    /** `null` between bytes. */
    bitsReceived: null as number | null,
    received: 0,
    startBitAt: Infinity,
  };
}

const initialState = () => ({ ...idleState(), skctl: 0, outputLevel: 1, serin: 0, framingError: false });

export type SerialState = ReturnType<typeof initialState>;

export class SerialPort {
  readonly state = initialState();
  private readonly timers: Timers;
  private readonly device: SerialDevice;

  constructor(timers: Timers, device: SerialDevice) {
    this.timers = timers;
    this.device = device;
  }

  get nextEvent(): number {
    return Math.min(this.state.shiftAt, this.state.startBitAt);
  }

  /** A bit for each channel whose every pulse `clock` must be given. */
  get busyClocks(): number {
    const { waiting, sending, bitsReceived } = this.state;
    return (waiting === null && sending === null ? 0 : this.outputClock) | (bitsReceived === null ? 0 : CHANNEL_4);
  }

  inputLevel(now: number): number {
    return this.device.levelAt(now);
  }

  setControl(skctl: number, now: number): void {
    const { state, timers } = this;
    const isReset = (skctl & SKCTL.running) === 0;
    state.skctl = skctl;
    if (isReset) Object.assign(state, idleState());
    if (isReset || (skctl & SKCTL.clocks) === 0) timers.state.phases = 0;
    if (this.inputClock === EXTERNAL) state.bitsReceived = null;
    this.followOutput();
    this.listen(now);
  }

  /** Looks for the next start bit. It is called again whenever the device's future changes. */
  listen(now: number): void {
    const { state } = this;
    const isIdle = state.bitsReceived === null;
    const listens = isIdle && this.inputClock !== EXTERNAL && (state.skctl & SKCTL.running) !== 0;
    state.startBitAt = listens ? Math.ceil(this.device.nextFall(now)) : Infinity;
    this.timers.setAwaitsStartBit(isIdle && (state.skctl & SKCTL.asynchronous) !== 0, now);
  }

  /** Takes a channel's pulse, and returns the interrupts that it raises. */
  clock(channel: number, time: number): number {
    const { state } = this;
    const rising = this.timers.state.phases & (1 << channel);
    if (rising & this.outputClock && (state.waiting !== null || state.sending !== null)) {
      state.shiftAt = time + SHIFT_CYCLES;
    }
    return rising & CHANNEL_4 && state.bitsReceived !== null ? this.shiftIn(state.bitsReceived, time) : 0;
  }

  /** Does what is due at `nextEvent`, and returns the interrupts that it raises. */
  handleEvent(): number {
    const { state } = this;
    if (state.shiftAt <= state.startBitAt) return this.shiftOut();
    // Asynchronous input starts its clock at the start bit, and so samples the middle of each bit.
    if (state.skctl & SKCTL.asynchronous) this.timers.state.phases &= ~CHANNEL_4;
    state.bitsReceived = state.received = 0;
    this.listen(state.startBitAt);
    return 0;
  }

  private get outputClock(): number {
    return OUTPUT_CLOCKS[(this.state.skctl & SKCTL.clocks) >> 4];
  }

  private get inputClock(): number {
    return INPUT_CLOCKS[(this.state.skctl & SKCTL.clocks) >> 4];
  }

  private shiftOut(): number {
    const { state } = this;
    const time = state.shiftAt;
    state.shiftAt = Infinity;
    if (state.sending !== null && ++state.bitsSent === BITS_PER_BYTE) {
      const cyclesPerBit = 2 * this.timers.period(this.outputClock === CHANNEL_2 ? 1 : 3);
      if (!(state.skctl & SKCTL.forceBreak)) this.device.receive((state.sending >> 1) & 0xff, time, cyclesPerBit);
      state.sending = null;
      this.listen(time);
    }
    let raised = 0;
    if (state.sending === null && state.waiting !== null) {
      Object.assign(state, { sending: (state.waiting << 1) | STOP_BIT, waiting: null, bitsSent: 0 });
      raised = SERIAL_IRQ.outputWanted;
    }
    if (state.sending !== null) state.outputLevel = (state.sending >> state.bitsSent) & 1;
    this.followOutput();
    return raised;
  }

  private shiftIn(bit: number, time: number): number {
    const { state } = this;
    state.received |= this.device.levelAt(time) << bit;
    state.bitsReceived = bit + 1;
    if (state.bitsReceived < BITS_PER_BYTE) return 0;
    state.serin = (state.received >> 1) & 0xff;
    if (!(state.received & STOP_BIT)) state.framingError = true;
    state.bitsReceived = null;
    this.listen(time);
    return SERIAL_IRQ.inputReady;
  }

  /** The two-tone mode sends channel 2's tone for a space, and lets channel 1 cut it short for a mark. */
  private followOutput(): void {
    const { skctl, outputLevel } = this.state;
    const isMark = outputLevel === 1 && !(skctl & SKCTL.forceBreak);
    this.timers.state.twoTone = skctl & SKCTL.twoTone ? CHANNEL_2 | (isMark ? CHANNEL_1 : 0) : 0;
  }
}
