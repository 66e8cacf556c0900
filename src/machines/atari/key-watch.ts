/**
 * Learns who wants a key, from the reads of CH, where the keyboard's interrupt leaves each one. It needs no address
 * inside a ROM: a system that finds CH empty is in its loop that waits for a key.
 */
import { POKEY_READ } from "../../chips/pokey/pokey.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import type { Board, BusWatcher } from "./board.ts";
import { BASIC_ROM_END, NO_KEY, OS } from "./locations.ts";

const OPCODE_GROUP = 0xe0;
const STORES = 0x80;

export class KeyWatch implements BusWatcher {
  /** In the current frame: whether the system is waiting for a key, and whether it or the program has looked for one. */
  readonly state = { blocked: false, asked: false };
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
    board.watcher = this;
    this.setBlocked(false);
  }

  beginFrame(): void {
    this.state.asked = false;
    this.setBlocked(false);
  }

  watchedRead(value: number): void {
    if (this.state.blocked || (this.inSystem() && this.board.cpu.interruptsDisabled)) return;
    // An indexed store reads its address first, so POKE would pass for a look.
    if ((this.board.memory.peek(this.board.cpu.registers[REGISTER.pc]) & OPCODE_GROUP) === STORES) return;
    this.state.asked = true;
    if (value === NO_KEY && this.inSystem()) this.setBlocked(true);
  }

  watchedWrite(): void {
    this.setBlocked(false);
  }

  pokeyRead(register: number): void {
    if ((register === POKEY_READ.kbcode || register === POKEY_READ.skstat) && !this.inSystem()) this.state.asked = true;
  }

  saveState(): KeyWatch["state"] {
    return { ...this.state };
  }

  restoreState({ asked, blocked }: KeyWatch["state"]): void {
    this.state.asked = asked;
    this.setBlocked(blocked);
  }

  private inSystem(): boolean {
    const { cpu, memory } = this.board;
    const pc = cpu.registers[REGISTER.pc];
    // On the XL a program can lie in the RAM under the system.
    return pc >= BASIC_ROM_END && (memory.isRom(pc) || memory.isCopyOfSystem(pc));
  }

  /** Once the wait is known, the rest of it can run unwatched, at full speed. */
  private setBlocked(blocked: boolean): void {
    this.state.blocked = blocked;
    this.board.memory.watch(OS.ch, !blocked);
  }
}
