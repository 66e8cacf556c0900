import type { Memory, Rom } from "./memory.ts";

/** Added to an entry of the table, this lets the processor pass unless its carry flag is set. */
export const ONLY_WITH_CARRY = 0x80;

/** The places in the ROMs at which the processor stops, and what is done at each. */
export class Traps {
  /** By address: 0, or one more than an index into `actions`. */
  private readonly table: Uint8Array;
  private readonly memory: Memory;
  private readonly actions: { rom: Rom; action: () => void }[] = [];

  constructor(table: Uint8Array, memory: Memory) {
    this.table = table;
    this.memory = memory;
  }

  set(rom: Rom, addresses: readonly number[], action: () => void): void {
    this.actions.push({ rom, action });
    for (const address of addresses) this.table[address] = this.actions.length;
  }

  setOnlyWithCarry(address: number, only: boolean): void {
    this.table[address] = (this.table[address] & ~ONLY_WITH_CARRY) | (only ? ONLY_WITH_CARRY : 0);
  }

  /** Code in RAM or another ROM can stop at the same address, and is left alone. */
  fire(address: number): void {
    const { rom, action } = this.actions[(this.table[address] & ~ONLY_WITH_CARRY) - 1];
    if (this.memory.romAt(address) === rom) action();
  }
}
