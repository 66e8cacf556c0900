/**
 * The disk drive and the printer as a program meets them when it works POKEY itself: frames with checksums, at 19,200
 * baud. The delays are within the limits of Atari's serial bus specification, and the disk takes no time to turn.
 */
import { serialChecksum } from "../../../media/atari/cassette.ts";
import type { BusCommands, Command, Job } from "./bus-commands.ts";
import type { CableDevice } from "./serial-cable.ts";

const REPLY = { acknowledge: 0x41, complete: 0x43, refuse: 0x4e };
const COMMAND_SIZE = 4;
const BAUD = 19_200;
/** Further off than this, the last bits of a byte are sampled outside their cells. */
const BAUD_TOLERANCE = 0.05;
const BITS_PER_BYTE = 10;
const STOP_BIT = 0x200;
/** Before an acknowledgement, from that to "complete", and from that to the data. */
const DELAY_MS = { acknowledge: 1, complete: 2, data: 0.5 };

/** Bytes that follow one another with no gap. */
interface Burst {
  start: number;
  bytes: readonly number[];
}

export class BusWire implements CableDevice {
  /** The arrays are never changed, only replaced, so that a saved state can share them. */
  readonly state = {
    /** The frame that is coming in; `null` while the devices are not listening. */
    frame: null as readonly number[] | null,
    /** The command whose data that frame is. */
    command: null as Command | null,
    bursts: [] as readonly Burst[],
  };
  private readonly commands: BusCommands;
  private readonly cyclesPerMs: number;
  private readonly cyclesPerBit: number;

  constructor(commands: BusCommands, cyclesPerSecond: number) {
    this.commands = commands;
    this.cyclesPerMs = cyclesPerSecond / 1000;
    this.cyclesPerBit = Math.round(cyclesPerSecond / BAUD);
  }

  /** A new command ends whatever was going on. One that is garbled gets no answer, as nobody knows whose it is. */
  setCommandLine(asserted: boolean, cycle: number): void {
    const { state } = this;
    const { frame } = state;
    Object.assign(state, { frame: asserted ? [] : null, command: null, bursts: [] });
    if (asserted || frame === null || !isSound(frame, COMMAND_SIZE)) return;
    const command = { device: frame[0], code: frame[1], aux: frame[2] | (frame[3] << 8) };
    const job = this.commands.answer(command);
    if (job === "nobody") return;
    const end = this.send(cycle, DELAY_MS.acknowledge, [job === "refused" ? REPLY.refuse : REPLY.acknowledge]);
    if (job === "refused") return;
    if (job.takes === 0) this.complete(job, [], end);
    else Object.assign(state, { frame: [], command });
  }

  receive(byte: number, cycle: number, cyclesPerBit: number): void {
    const { state } = this;
    if (state.frame === null) return;
    if (Math.abs(cyclesPerBit / this.cyclesPerBit - 1) > BAUD_TOLERANCE) {
      state.frame = null;
      return;
    }
    const frame = [...state.frame, byte];
    if (state.command === null) {
      state.frame = frame.slice(0, COMMAND_SIZE + 1);
      return;
    }
    const job = this.commands.answer(state.command);
    state.frame = typeof job === "object" && frame.length <= job.takes ? frame : null;
    if (state.frame !== null || typeof job !== "object") return;
    const isAccepted = isSound(frame, job.takes);
    const end = this.send(cycle, DELAY_MS.acknowledge, [isAccepted ? REPLY.acknowledge : REPLY.refuse]);
    if (isAccepted) this.complete(job, frame.slice(0, job.takes), end);
  }

  levelAt(cycle: number): number {
    for (const { start, bytes } of this.state.bursts) {
      const bit = Math.floor((cycle - start) / this.cyclesPerBit);
      if (bit >= 0 && bit < bytes.length * BITS_PER_BYTE) return levelOf(bytes, bit);
    }
    return 1;
  }

  nextFall(cycle: number): number {
    for (const { start, bytes } of this.state.bursts) {
      const first = Math.max(0, Math.ceil((cycle - start) / this.cyclesPerBit));
      for (let bit = first; bit < bytes.length * BITS_PER_BYTE; bit++) {
        if (levelOf(bytes, bit) === 0 && (bit === 0 || levelOf(bytes, bit - 1) === 1)) {
          return start + bit * this.cyclesPerBit;
        }
      }
    }
    return Infinity;
  }

  private complete(job: Job, data: readonly number[], acknowledged: number): void {
    const reply = Uint8Array.from(job.perform(Uint8Array.from(data)));
    const end = this.send(acknowledged, DELAY_MS.complete, [REPLY.complete]);
    if (reply.length > 0) this.send(end, DELAY_MS.data, [...reply, serialChecksum(reply)]);
  }

  /** Returns the cycle at which the last byte will end. */
  private send(cycle: number, delayMs: number, bytes: readonly number[]): number {
    const start = cycle + Math.round(delayMs * this.cyclesPerMs);
    this.state.bursts = [...this.state.bursts, { start, bytes }];
    return start + bytes.length * BITS_PER_BYTE * this.cyclesPerBit;
  }
}

function isSound(frame: readonly number[], size: number): boolean {
  return frame[size] === serialChecksum(Uint8Array.from(frame.slice(0, size)));
}

function levelOf(bytes: readonly number[], bit: number): number {
  return (((bytes[Math.floor(bit / BITS_PER_BYTE)] << 1) | STOP_BIT) >> (bit % BITS_PER_BYTE)) & 1;
}
