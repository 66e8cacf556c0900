/** Loads an executable as DOS would, but takes no memory: each INITAD is called as it comes, and RUNAD at the end. */
import { wordBytes } from "../../../../tokenizers/bytes.ts";
import { REGISTER } from "../../../cpu/6502/layout.ts";
import { segmentAt } from "../../../media/atari/xex.ts";
import type { Board } from "../board.ts";
import { OS } from "../locations.ts";
import type { DiskHandler } from "./disk-handler.ts";
import type { FileManager } from "./file-manager.ts";
import { HANDLER_TABLE, RETURN } from "./handler-page.ts";

const JMP = 0x4c;
const STACK = 0x100;
/** DOS keeps the file open on this channel, and some programs read the rest of themselves from it. */
const CHANNEL = 1;
/** Each is a jump to the last, which jumps to itself. */
const ENTRY = { load: HANDLER_TABLE + 0x40, end: HANDLER_TABLE + 0x43, idle: HANDLER_TABLE + 0x46 };

export class BinaryLoader {
  readonly state = { file: new Uint8Array(0) as Uint8Array, offset: 0, hasEnded: false };
  private readonly board: Board;
  private readonly handler: DiskHandler;
  private readonly files: FileManager;

  constructor(board: Board, handler: DiskHandler, files: FileManager) {
    this.handler = handler;
    this.files = files;
    this.board = board;
    for (const address of Object.values(ENTRY)) board.memory.addRom(address, [JMP, ...wordBytes(ENTRY.idle)]);
    board.traps.set(ENTRY.load, () => this.goOn());
    board.traps.set(ENTRY.end, () => void Object.assign(this.state, { hasEnded: true }));
  }

  /** Takes over from a system that is about to boot its disk, and leaves it as a boot would. */
  begin(file: Uint8Array): void {
    const { memory, cpu } = this.board;
    Object.assign(this.state, { file, offset: 0, hasEnded: false });
    this.handler.openOn(CHANNEL, file);
    memory.poke(OS.coldst, 0);
    memory.poke(OS.bootFlag, 1);
    memory.pokeBytes(OS.dosvec, wordBytes(ENTRY.end));
    memory.pokeBytes(OS.dosini, wordBytes(RETURN));
    // A file that names no start runs from its first byte, as under most loaders.
    memory.pokeBytes(OS.runad, wordBytes(segmentAt(file, 0)?.address ?? ENTRY.end));
    cpu.registers[REGISTER.s] = 0xff;
    cpu.registers[REGISTER.pc] = ENTRY.load;
  }

  private goOn(): void {
    const { board, state } = this;
    const { memory } = board;
    const open = this.files.lentTo(CHANNEL) ?? { position: state.offset };
    memory.pokeBytes(OS.initad, wordBytes(RETURN));
    for (let segment = segmentAt(state.file, open.position); segment; segment = segmentAt(state.file, segment.end)) {
      state.offset = open.position = segment.end;
      for (const [index, byte] of segment.bytes.entries()) board.poke(segment.address + index, byte);
      if (memory.peekWord(OS.initad) === RETURN) continue;
      this.call(OS.initad, ENTRY.load);
      return;
    }
    if (this.files.lentTo(CHANNEL)) this.handler.closeOn(CHANNEL);
    this.call(OS.runad, ENTRY.end);
  }

  private call(vector: number, after: number): void {
    const { memory, cpu } = this.board;
    const { registers } = cpu;
    for (const byte of [...wordBytes(after - 1)].reverse()) {
      memory.poke(STACK + registers[REGISTER.s], byte);
      registers[REGISTER.s] = (registers[REGISTER.s] - 1) & 0xff;
    }
    registers[REGISTER.pc] = memory.peekWord(vector);
  }
}
