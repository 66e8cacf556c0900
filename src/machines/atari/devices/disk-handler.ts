/** Plugs the file manager into CIO as device `D:`, with no DOS in memory. */
import { END_OF_LINE } from "../../../../tokenizers/atari/atascii.ts";
import { REGISTER } from "../../../cpu/6502/layout.ts";
import { DosError } from "../../../media/atari/dos2.ts";
import type { Board } from "../board.ts";
import { IO_STATUS, IOCB, OS } from "../locations.ts";
import type { FileManager } from "./file-manager.ts";
import { HANDLER_ENTRIES, HANDLER_TABLE, returnStatus } from "./handler-page.ts";

const DEVICE_LETTER = 0x44;
const HATABS_ENTRIES = 11;
const HATABS_ENTRY_SIZE = 3;
const COMMAND = { point: 37, note: 38 };
const LONGEST_NAME = 64;
const READ_MODE = 4;
const CLOSED = 0xff;

export class DiskHandler {
  private readonly board: Board;
  private readonly files: FileManager;

  constructor(board: Board, files: FileManager) {
    this.board = board;
    this.files = files;
  }

  connect(): void {
    const { board, files } = this;
    const routines: ((channel: number) => number)[] = [
      (channel) => files.open(channel, this.fileName(), board.memory.peek(this.iocb + IOCB.mode)),
      (channel) => files.close(channel),
      (channel) => this.get(channel),
      (channel) => files.put(channel, board.cpu.registers[REGISTER.a]),
      (channel) => files.status(channel, () => this.fileName()),
      (channel) => this.special(channel),
    ];
    routines.forEach((routine, index) => {
      board.traps.set(HANDLER_ENTRIES + index, () => this.call(routine));
    });
    board.traps.set(OS.ciov, () => files.state.isOffered && this.install());
  }

  /** Leaves a channel as an OPEN to read would, on a file that is on no disk. */
  openOn(channel: number, bytes: Uint8Array): void {
    const { memory } = this.board;
    const iocb = OS.iocb0 + (channel << 4);
    this.files.lend(channel, bytes);
    memory.pokeBytes(iocb, [this.install() - OS.hatabs, 1]);
    memory.poke(iocb + IOCB.mode, READ_MODE);
  }

  closeOn(channel: number): void {
    this.files.close(channel);
    this.board.memory.poke(OS.iocb0 + (channel << 4), CLOSED);
  }

  /** A handler finds its control block by the X register. */
  private get iocb(): number {
    return OS.iocb0 + (this.board.cpu.registers[REGISTER.x] & 0x70);
  }

  /** RESET rebuilds the table of devices, so this is checked at each call. A `D:` that is there already is kept. */
  private install(): number {
    const { memory } = this.board;
    let free: number | null = null;
    for (let index = 0; index < HATABS_ENTRIES; index++) {
      const entry = OS.hatabs + index * HATABS_ENTRY_SIZE;
      if (memory.peek(entry) === DEVICE_LETTER) return entry;
      if (memory.peek(entry) === 0) free ??= entry;
    }
    if (free !== null) memory.pokeBytes(free, [DEVICE_LETTER, HANDLER_TABLE & 0xff, HANDLER_TABLE >> 8]);
    return free ?? OS.hatabs;
  }

  private call(routine: (channel: number) => number): void {
    try {
      returnStatus(this.board, routine((this.iocb - OS.iocb0) >> 4));
    } catch (error) {
      if (!(error instanceof DosError)) throw error;
      returnStatus(this.board, error.status);
    }
  }

  private get(channel: number): number {
    const { status, byte } = this.files.get(channel);
    this.board.cpu.registers[REGISTER.a] = byte;
    return status;
  }

  private special(channel: number): number {
    const { memory } = this.board;
    const { iocb, files } = this;
    const command = memory.peek(iocb + IOCB.command);
    if (command === COMMAND.point) {
      return files.point(channel, memory.peekWord(iocb + IOCB.sector), memory.peek(iocb + IOCB.byte));
    }
    if (command !== COMMAND.note) return files.command(command, this.fileName());
    const { sector, byte } = files.note(channel);
    memory.pokeBytes(iocb + IOCB.sector, [sector & 0xff, sector >> 8, byte]);
    return IO_STATUS.ok;
  }

  /** What follows `D:` or `D1:`. */
  private fileName(): string {
    const { memory } = this.board;
    const bytes = memory.peekBytes(memory.peekWord(this.iocb + IOCB.buffer), LONGEST_NAME);
    const [text] = String.fromCharCode(...bytes).split(String.fromCharCode(END_OF_LINE));
    if (/^.[2-9]/.test(text)) throw new DosError(IO_STATUS.noSuchDrive, "there is only drive 1");
    return text.slice(text.indexOf(":") + 1);
  }
}
