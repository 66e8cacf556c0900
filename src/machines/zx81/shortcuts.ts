/**
 * In SLOW mode three quarters of the CPU's time goes to two short handlers in the ROM. These functions work out their
 * effect in one step. Each leaves the machine exactly as the instructions would have, or leaves it alone.
 */

import { NEWLINE } from "../../../tokenizers/zx81/characters.ts";
import { CYCLES_PER_LINE, NMI_WAIT, type Zx81Ula } from "../../chips/zx81-ula.ts";
import { FLAG, LAST, NO_TRAP, type Z80 } from "../../cpu/z80/state.ts";
import { RAM_START, SCREEN_COLUMNS } from "../../media/zx81/system-variables.ts";
import type { AddressSpace } from "../common/address-space.ts";

/** The NMI itself, then EX AF,AF'; INC A; JP M; EX AF,AF'; RET. */
const MARGIN_NMI = { cycles: NMI_WAIT + 11 + 4 + 4 + 10 + 4 + 10, fetches: 6 };

/** What the INT handler loads into R, so that A6 falls one fetch after the 32nd character's HALT. */
const LINE_REFRESH = 0xdd;
const FIRST_CHARACTER_REFRESH = LINE_REFRESH + 2;
/** R as the handler is entered after such a line. */
const REFRESH_AFTER_LINE = 2;
/** From the handler's first instruction. */
const CYCLES_TO_FIRST_CHARACTER = 58;
const INTERRUPT_CYCLES = 13;
const LINES_PER_CHARACTER = 8;
const ECHO = 0x8000;
const NOT_A_CHARACTER = 0x40;

/** As much of the board as the handlers touch. */
interface Board extends AddressSpace {
  readonly cpu: Z80;
  readonly ula: Zx81Ula;
  readonly memory: Uint8Array;
  readonly ramSize: number;
  readonly frameLength: number;
}

function stackIsInRam(address: number): boolean {
  return (address & (address + 1) & RAM_START) !== 0;
}

/** Takes a pending NMI that only counts a line of the margin, in A'. */
export function passMarginNmi(board: Board): void {
  const { cpu } = board;
  const count = ((cpu.af2 >> 8) + 1) & 0xff;
  const end = cpu.t + MARGIN_NMI.cycles;
  if (count < 0x80 || cpu.halted || cpu.last >= LAST.ixPrefix || cpu.trappedAt !== NO_TRAP) return;
  if (end > board.frameLength || end > board.ula.state.nextLineSync || !stackIsInRam(cpu.sp - 2)) return;
  board.pokeWord(cpu.sp - 2, cpu.pc);
  const flags =
    (cpu.af2 & FLAG.carry) |
    (count & (FLAG.sign | FLAG.y | FLAG.x)) |
    ((count & 0x0f) === 0 ? FLAG.half : 0) |
    (count === 0x80 ? FLAG.parity : 0);
  cpu.af2 = (count << 8) | flags;
  cpu.r = (cpu.r + MARGIN_NMI.fetches) & 0x7f;
  cpu.t = end;
  cpu.wz = cpu.pc;
  cpu.q = 0;
  cpu.last = LAST.ordinary;
  cpu.nmi = cpu.iff1 = false;
}

/**
 * From the start of the INT handler, passes whole scan lines of ordinary text, and stops at the start of the handler
 * again. C counts the lines of a row and B the rows; HL is the row, and the stack holds the address after it.
 */
export function passPictureLines(board: Board): void {
  const { cpu, ula } = board;
  if (cpu.a !== LINE_REFRESH || cpu.im !== 1 || cpu.nmi || ula.state.nmiOn || !stackIsInRam(cpu.sp)) return;
  let length = -1;
  while (cpu.t + CYCLES_PER_LINE < board.frameLength) {
    const resumeAt = board.peekWord(cpu.sp);
    const startsRow = (cpu.bc & 0xff) === 1;
    const row = startsRow ? resumeAt : cpu.hl;
    if (startsRow && cpu.bc >> 8 === 1) return;
    if (startsRow || length < 0) length = rowLength(board, row);
    if (length < 0) return;

    cpu.bc = startsRow ? ((cpu.bc - 0x100) & 0xff00) | LINES_PER_CHARACTER : (cpu.bc & 0xff00) | ((cpu.bc - 1) & 0xff);
    cpu.hl = row;
    if (!startsRow) cpu.de = resumeAt;
    const refresh = (cpu.i << 8) | FIRST_CHARACTER_REFRESH;
    ula.shiftOutRow(board.memory, row - ECHO, length, refresh, cpu.t + CYCLES_TO_FIRST_CHARACTER);
    cpu.t += CYCLES_PER_LINE;
    ula.acknowledgeInterrupt(cpu.t - INTERRUPT_CYCLES);
    board.pokeWord(cpu.sp, row + length + 1);
    cpu.r = REFRESH_AFTER_LINE;
    cpu.r7 = LINE_REFRESH & 0x80;
  }
}

/** How many characters come before the row's NEWLINE; -1 if it is no ordinary row, or the stack lies in it. */
function rowLength(board: Board, row: number): number {
  if (row < ECHO || row + SCREEN_COLUMNS >= 0xffff) return -1;
  let length = 0;
  while (length < SCREEN_COLUMNS && (board.peek(row + length) & NOT_A_CHARACTER) === 0) length++;
  const stackInRow = ((board.cpu.sp + 1 - row) & (board.ramSize - 1)) <= length + 1;
  return board.peek(row + length) === NEWLINE && !stackInRow ? length : -1;
}
