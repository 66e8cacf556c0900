/** Answers calls to SIO at once, for the printer, the disk drive and a cassette that is not at real speed. */
import { END_OF_LINE } from "../../../../tokenizers/atari/atascii.ts";
import { REGISTER } from "../../../cpu/6502/layout.ts";
import { serialChecksum } from "../../../media/atari/cassette.ts";
import type { Board } from "../board.ts";
import { BASIC_ROM_END, DCB, IO_STATUS, OS } from "../locations.ts";
import { readableText } from "../probe/readable-text.ts";
import type { DiskDrive } from "./disk-drive.ts";
import { returnStatus } from "./handler-page.ts";

const DEVICE = { disk: 0x31, printer: 0x40 };
/** Atari's systems call the cassette $60, and AltirraOS $5F. */
const CASSETTE_DEVICES = [0x5f, 0x60];
const COMMAND = { format: 0x21, put: 0x50, read: 0x52, status: 0x53, write: 0x57 };
const SENDS_DATA = 0x80;
const SHORT_GAPS = 0x80;
const GAP_MS = { leader: 20_000, short: 260, long: 3000 };
/** A wait of more frames than this is for a tape's leader. */
const LONGEST_GAP_FRAMES = 240;

const PRINTER_STATUS = [0x00, 0x00, 0x1e, 0x00];
const DRIVE_STATUS = [0x10, 0xff, 0xe0, 0x00];
const DOUBLE_DENSITY = 0x20;

export class SerialBus {
  readonly state = { printed: "" };
  private readonly board: Board;
  private readonly drive: DiskDrive;

  constructor(board: Board, drive: DiskDrive) {
    this.board = board;
    this.drive = drive;
    // SIOV is a jump, and the system may call its target directly.
    board.traps.set(board.memory.peekWord(OS.siov + 1), () => this.serve());
  }

  /** Cuts short the system's wait for a tape to pass. Call it once a frame. */
  skipTapeWait(): void {
    const { deck, memory, cpu } = this.board;
    if (!deck.motorOn || deck.realSpeed || cpu.registers[REGISTER.pc] < BASIC_ROM_END) return;
    const frames = memory.peekWord(OS.cdtmv1);
    if (frames > LONGEST_GAP_FRAMES) deck.noteLeader();
    if (frames > 1) memory.pokeBytes(OS.cdtmv1, [1, 0]);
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
    const command = memory.peek(DCB.command);
    if (device === DEVICE.printer) return this.servePrinter(command);
    return device === DEVICE.disk && this.drive.hasDisk ? this.serveDisk(command) : IO_STATUS.timeout;
  }

  /** The handler pads each line to a whole buffer. */
  private servePrinter(command: number): number {
    if (command === COMMAND.status) return this.reply(PRINTER_STATUS);
    if (command !== COMMAND.write) return IO_STATUS.refused;
    const bytes = this.sentBytes();
    const end = bytes.indexOf(END_OF_LINE);
    this.state.printed += end < 0 ? readableText(bytes) : `${readableText(bytes.subarray(0, end))}\n`;
    return IO_STATUS.ok;
  }

  private serveDisk(command: number): number {
    const disk = this.drive.disk();
    const sector = this.board.memory.peekWord(DCB.aux);
    if (command === COMMAND.status) {
      const [flags, ...rest] = DRIVE_STATUS;
      return this.reply([flags | (disk.sectorSize > 128 ? DOUBLE_DENSITY : 0), ...rest]);
    }
    if (command === COMMAND.format) {
      this.drive.change((copy) => copy.bytes.fill(0, copy.offsetOf(1)));
      const noBadSectors = [0xff, 0xff];
      return this.reply(noBadSectors);
    }
    if (!disk.hasSector(sector)) return IO_STATUS.refused;
    if (command === COMMAND.read) return this.reply(disk.sector(sector));
    if (command !== COMMAND.put && command !== COMMAND.write) return IO_STATUS.refused;
    this.drive.change((copy) => copy.sector(sector).set(this.sentBytes().subarray(0, disk.sector(sector).length)));
    return IO_STATUS.ok;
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
