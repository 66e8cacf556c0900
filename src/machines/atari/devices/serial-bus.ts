/** Answers calls to SIO at once, for the printer, the disk drive and a cassette that is not at real speed. */
import { REGISTER } from "../../../cpu/6502/layout.ts";
import { serialChecksum } from "../../../media/atari/cassette.ts";
import type { Board } from "../board.ts";
import { BASIC_ROM_END, DCB, IO_STATUS, OS } from "../locations.ts";
import type { BusCommands } from "./bus-commands.ts";
import { returnStatus } from "./handler-page.ts";

/** Atari's systems call the cassette $60, and AltirraOS $5F. */
const CASSETTE_DEVICES = [0x5f, 0x60];
const SENDS_DATA = 0x80;
const SHORT_GAPS = 0x80;
const GAP_MS = { leader: 20_000, short: 260, long: 3000 };
/** A wait of more frames than this is for a tape's leader. */
const LONGEST_GAP_FRAMES = 240;

export class SerialBus {
  /** While it `awaitsBoot`, the next call pauses the machine. */
  readonly state = { awaitsBoot: false };
  private readonly board: Board;
  private readonly commands: BusCommands;

  constructor(board: Board, commands: BusCommands) {
    this.board = board;
    this.commands = commands;
    // SIOV is a jump, and the system may call its target directly.
    board.traps.set(board.memory.peekWord(OS.siov + 1), () => this.meetsBoot() || this.serve());
  }

  /** Cuts short the system's wait for a tape to pass. Call it once a frame. */
  skipTapeWait(): void {
    const { deck, memory, cpu } = this.board;
    if (!deck.motorOn || deck.realSpeed || cpu.registers[REGISTER.pc] < BASIC_ROM_END) return;
    const frames = memory.peekWord(OS.cdtmv1);
    if (frames > LONGEST_GAP_FRAMES) deck.noteLeader();
    if (frames > 1) memory.pokeBytes(OS.cdtmv1, [1, 0]);
  }

  private meetsBoot(): boolean {
    const { awaitsBoot } = this.state;
    this.state.awaitsBoot = false;
    return awaitsBoot;
  }

  private serve(): void {
    const { memory, deck } = this.board;
    const isCassette = CASSETTE_DEVICES.includes(memory.peek(DCB.device));
    if (isCassette && deck.realSpeed) return;
    const status = isCassette ? this.serveCassette() : this.serveDevice();
    memory.poke(DCB.status, status);
    memory.poke(OS.status, status);
    memory.poke(OS.critic, 0);
    returnStatus(this.board, status);
  }

  private serveDevice(): number {
    const { memory } = this.board;
    const device = memory.peek(DCB.device) + Math.max(memory.peek(DCB.unit), 1) - 1;
    const job = this.commands.answer({ device, code: memory.peek(DCB.command), aux: memory.peekWord(DCB.aux) });
    if (job === "nobody") return IO_STATUS.timeout;
    if (job === "refused") return IO_STATUS.refused;
    return this.reply(job.perform(this.sentBytes()));
  }

  private serveCassette(): number {
    const { memory, deck } = this.board;
    if (memory.peek(DCB.status) & SENDS_DATA) {
      const bytes = this.sentBytes();
      const gapMs = memory.peek(OS.ftype) & SHORT_GAPS ? GAP_MS.short : GAP_MS.long;
      deck.writeRecord(Uint8Array.of(...bytes, serialChecksum(bytes)), deck.isRecording ? gapMs : GAP_MS.leader);
      return IO_STATUS.ok;
    }
    const record = deck.readRecord();
    const length = memory.peekWord(DCB.length);
    if (record === null || record.length <= length) return IO_STATUS.timeout;
    this.reply(record);
    return serialChecksum(record.subarray(0, length)) === record[length] ? IO_STATUS.ok : IO_STATUS.checksum;
  }

  private sentBytes(): Uint8Array {
    const { memory } = this.board;
    return memory.peekBytes(memory.peekWord(DCB.buffer), memory.peekWord(DCB.length));
  }

  private reply(bytes: ArrayLike<number>): number {
    const { memory } = this.board;
    memory.pokeBytes(memory.peekWord(DCB.buffer), Array.from(bytes).slice(0, memory.peekWord(DCB.length)));
    return IO_STATUS.ok;
  }
}
