/**
 * The program recorder, with its PLAY key always down. At real speed it runs with the motor and talks to POKEY;
 * otherwise it hands over whole records. A finished recording is put at the head of the tape, ready to load.
 */
import type { SerialDevice } from "../../chips/pokey/serial.ts";
import type { CassetteBlock } from "../../media/atari/cassette.ts";
import { TapeSignal } from "./devices/tape-signal.ts";

const CONTROL_OFFSET = 2;
const END_RECORD = 0xfe;
const RECORD_SIZE = 132;
const STANDARD_BAUD = 600;
/** Anything faster is meant for a disk drive or a printer. */
const FASTEST_BAUD = 2000;

const isEndRecord = (block: CassetteBlock): boolean =>
  block.kind === "data" && block.bytes[CONTROL_OFFSET] === END_RECORD;

export class CassetteDeck implements SerialDevice {
  /** The arrays are never changed, only replaced, so that a saved state can share them. */
  readonly state = {
    realSpeed: false,
    blocks: [] as readonly CassetteBlock[],
    /** In milliseconds, as of `motorSince`. */
    position: 0,
    motorSince: null as number | null,
    /** Whether the next record read is the first since the system waited for a leader. */
    afterLeader: false,
    /** The bytes of the record being written at real speed, the gap before it, and when its last byte ended. */
    record: [] as readonly number[],
    gapMs: 0,
    lastByteAt: null as number | null,
    recording: [] as readonly CassetteBlock[],
    /** Each is one file. */
    recordings: [] as readonly (readonly CassetteBlock[])[],
  };
  private signal = new TapeSignal([]);
  private readonly cyclesPerMs: number;

  constructor(cyclesPerSecond: number) {
    this.cyclesPerMs = cyclesPerSecond / 1000;
  }

  get motorOn(): boolean {
    return this.state.motorSince !== null;
  }

  get playing(): boolean {
    return this.state.realSpeed && this.motorOn && this.state.lastByteAt === null;
  }

  get realSpeed(): boolean {
    return this.state.realSpeed;
  }

  insert(blocks: readonly CassetteBlock[], realSpeed: boolean): void {
    Object.assign(this.state, { blocks, realSpeed, position: 0 });
    this.signal = new TapeSignal(blocks);
  }

  setMotor(on: boolean, now: number): void {
    const { state } = this;
    // Recording is on a tape of its own, and does not use up the one that plays.
    if (this.playing) state.position = this.positionAt(now);
    state.motorSince = on ? now : null;
    state.lastByteAt = null;
  }

  noteLeader(): void {
    this.state.afterLeader = true;
  }

  /** The next record, or `null` at the end of the tape. */
  readRecord(): Uint8Array | null {
    const { state, signal } = this;
    for (let index = signal.blockAfter(state.position); index < state.blocks.length; index++) {
      const block = state.blocks[index];
      // LOAD stops short of a file's end record, which passes unread while the system waits for the next leader.
      if (block.kind !== "data" || (state.afterLeader && isEndRecord(block))) continue;
      state.position = signal.starts[index + 1];
      state.afterLeader = false;
      return block.bytes;
    }
    return null;
  }

  get isRecording(): boolean {
    return this.state.recording.length > 0;
  }

  writeRecord(bytes: Uint8Array, gapMs: number): void {
    const { state } = this;
    const block: CassetteBlock = { kind: "data", gapMs, baud: STANDARD_BAUD, bytes };
    state.recording = [...state.recording, block];
    if (!isEndRecord(block)) return;
    state.recordings = [...state.recordings, state.recording];
    this.insert([...state.recording, ...state.blocks.slice(this.signal.blockAfter(state.position))], state.realSpeed);
    state.recording = [];
  }

  levelAt(cycle: number): number {
    return this.playing ? this.signal.levelAt(this.positionAt(cycle)) : 1;
  }

  nextFall(cycle: number): number {
    if (!this.playing) return Infinity;
    const position = this.positionAt(cycle);
    return cycle + (this.signal.nextFall(position) - position) * this.cyclesPerMs;
  }

  receive(byte: number, cycle: number, cyclesPerBit: number): void {
    const { state } = this;
    if (state.motorSince === null || cyclesPerBit * FASTEST_BAUD < this.cyclesPerMs * 1000) return;
    if (state.record.length === 0) {
      state.gapMs = (cycle - 10 * cyclesPerBit - (state.lastByteAt ?? state.motorSince)) / this.cyclesPerMs;
    }
    state.lastByteAt = cycle;
    state.record = [...state.record, byte];
    if (state.record.length < RECORD_SIZE) return;
    this.writeRecord(Uint8Array.from(state.record), Math.max(0, Math.round(state.gapMs)));
    state.record = [];
  }

  saveState(): CassetteDeck["state"] {
    return { ...this.state };
  }

  restoreState(state: CassetteDeck["state"]): void {
    Object.assign(this.state, state);
    if (state.blocks !== this.signal.blocks) this.signal = new TapeSignal(state.blocks);
  }

  private positionAt(cycle: number): number {
    return this.state.position + (cycle - (this.state.motorSince ?? cycle)) / this.cyclesPerMs;
  }
}
