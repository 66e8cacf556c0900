/**
 * The NMOS 6502. Known gaps: SHA, SHX, SHY and TAS take no notice of a cycle that DMA steals from them, and `runFast`
 * does not wrap the operand of an instruction that straddles $FFFF.
 */
import { instantiate, newSharedBuffer } from "../wasm/runtime.ts";
import { FAST_INTERPRETER, fastInterpreterInJavaScript } from "./fast.generated.ts";
import {
  ADDRESS_SPACE,
  BLOCK_BYTES,
  GUARDS_OFFSET,
  JAM,
  NO_BRANCH,
  REGISTER,
  REGISTER_COUNT,
  REGISTERS_OFFSET,
  SHORT_BRANCH,
} from "./layout.ts";
import { INSTRUCTIONS, packFlags } from "./plain.generated.ts";

export interface Bus {
  /** Each read or write is one cycle. */
  read(address: number): number;
  write(address: number, value: number): void;
  /** Asked as a BRK or an IRQ is about to fetch its vector, which an NMI may take over. */
  irqVector?(): number;
}

export const VECTOR = { nmi: 0xfffa, reset: 0xfffc, irq: 0xfffe } as const;

const STACK_PAGE = 0x100;
const INTERRUPT_MASK = 0x04;
const BREAK_FLAG = 0x10;
const BRK = 0x00;
const RTI = 0x40;

/** How many cycles before its end an instruction looks at the interrupt lines. A BRK, an interrupt and a JAM never do. */
const POLL = { never: 0, usual: 2, shortBranch: 3 };

/** Twelve opcodes end in 2, and the 6502 never gets past one. */
export const isJam = (opcode: number): boolean => (opcode & 0x0f) === 2 && (opcode < 0x80 || (opcode & 0x10) !== 0);

export interface CpuState {
  registers: Int32Array;
  maskLags: boolean;
  polledAgo: number;
}

export class Cpu6502 {
  /** What `runFast` takes memory to be. */
  readonly memory: Uint8Array;
  /** `GUARD` bits for each address. */
  readonly guards: Uint8Array;
  /** Indexed by `REGISTER`. During `step` they keep the values from before the instruction. */
  readonly registers: Int32Array;
  /** How many of its cycles ago the CPU looked at the interrupt lines, or 0 if it must first run an instruction. */
  polledAgo = POLL.never;
  private readonly run: (cycles: number) => number;
  /** CLI, SEI and PLP change the I flag after the IRQ line has been polled, so the old value holds once more. */
  private maskLags = false;

  constructor() {
    const buffer = newSharedBuffer(BLOCK_BYTES);
    this.memory = new Uint8Array(buffer, 0, ADDRESS_SPACE);
    this.guards = new Uint8Array(buffer, GUARDS_OFFSET, ADDRESS_SPACE);
    this.registers = new Int32Array(buffer, REGISTERS_OFFSET, SHORT_BRANCH + 1);
    this.run = instantiate(FAST_INTERPRETER, "run", buffer, {}) ?? fastInterpreterInJavaScript(buffer);
    new Uint8Array(buffer).fill(JAM, ADDRESS_SPACE, REGISTERS_OFFSET);
  }

  get interruptsDisabled(): boolean {
    return (this.registers[REGISTER.p] & INTERRUPT_MASK) !== 0;
  }

  get acceptsIrq(): boolean {
    return this.interruptsDisabled === this.maskLags;
  }

  get flags(): number {
    const { registers } = this;
    return packFlags(registers[REGISTER.p], registers[REGISTER.c], registers[REGISTER.nz]);
  }

  /**
   * Runs whole instructions, off the bus, until `cycles` are spent, and returns how many were. It spends fewer when it
   * meets an instruction that needs `step`. It does not watch the interrupt lines.
   */
  runFast(cycles: number): number {
    this.registers[SHORT_BRANCH] = NO_BRANCH;
    const left = this.run(cycles);
    if (left === cycles) return 0;
    this.maskLags = false;
    this.polledAgo = this.registers[SHORT_BRANCH] === left ? POLL.shortBranch : POLL.usual;
    return cycles - left;
  }

  /** Runs one instruction, with every cycle on the bus. */
  step(bus: Bus): void {
    const wasDisabled = this.interruptsDisabled;
    const opcode = bus.read(this.registers[REGISTER.pc]);
    this.registers[SHORT_BRANCH] = NO_BRANCH;
    INSTRUCTIONS[opcode](this.registers, bus);
    if (opcode === BRK || isJam(opcode)) this.polledAgo = POLL.never;
    else this.polledAgo = this.registers[SHORT_BRANCH] === NO_BRANCH ? POLL.usual : POLL.shortBranch;
    this.maskLags = opcode !== RTI && opcode !== BRK && this.interruptsDisabled !== wasDisabled;
  }

  interrupt(bus: Bus, vector: number): void {
    const { registers } = this;
    const pc = registers[REGISTER.pc];
    bus.read(pc);
    bus.read(pc);
    for (const byte of [pc >> 8, pc & 0xff, this.flags & ~BREAK_FLAG]) {
      const top = STACK_PAGE + registers[REGISTER.s];
      if (vector === VECTOR.reset) bus.read(top);
      else bus.write(top, byte);
      registers[REGISTER.s] = (top - 1) & 0xff;
    }
    registers[REGISTER.p] |= INTERRUPT_MASK;
    const address = vector === VECTOR.irq ? (bus.irqVector?.() ?? vector) : vector;
    registers[REGISTER.pc] = bus.read(address) | (bus.read(address + 1) << 8);
    this.polledAgo = POLL.never;
    this.maskLags = false;
  }

  saveState(): CpuState {
    return { registers: this.registers.slice(0, REGISTER_COUNT), maskLags: this.maskLags, polledAgo: this.polledAgo };
  }

  restoreState(state: CpuState): void {
    this.registers.set(state.registers);
    this.maskLags = state.maskLags;
    this.polledAgo = state.polledAgo;
  }
}
