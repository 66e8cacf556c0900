/**
 * The NMOS 6502. Known gaps: an NMI does not take over a BRK or an IRQ that has begun; a taken branch does not delay an
 * interrupt; across a page SHA, SHX, SHY and TAS do as ProcessorTests of October 2022 has them, where a chip may
 * corrupt the address; a JAM repeats for ever but lets interrupts in; and `runFast` does not wrap the operand of an
 * instruction that straddles $FFFF.
 */
import { instantiate, newSharedBuffer } from "../wasm/runtime.ts";
import { FAST_INTERPRETER, fastInterpreterInJavaScript } from "./fast.generated.ts";
import {
  ADDRESS_SPACE,
  BLOCK_BYTES,
  GUARDS_OFFSET,
  JAM,
  REGISTER,
  REGISTER_COUNT,
  REGISTERS_OFFSET,
} from "./layout.ts";
import { INSTRUCTIONS, packFlags } from "./plain.generated.ts";

/** Each call is one cycle. */
export interface Bus {
  read(address: number): number;
  write(address: number, value: number): void;
}

export const VECTOR = { nmi: 0xfffa, reset: 0xfffc, irq: 0xfffe } as const;

const STACK_PAGE = 0x100;
const INTERRUPT_MASK = 0x04;
const BREAK_FLAG = 0x10;
const BRK = 0x00;
const RTI = 0x40;

export interface CpuState {
  registers: Int32Array;
  maskLags: boolean;
}

export class Cpu6502 {
  /** What `runFast` takes memory to be. */
  readonly memory: Uint8Array;
  /** `GUARD` bits for each address. */
  readonly guards: Uint8Array;
  /** Indexed by `REGISTER`. During `step` they keep the values from before the instruction. */
  readonly registers: Int32Array;
  private readonly run: (cycles: number) => number;
  /** CLI, SEI and PLP change the I flag after the IRQ line has been polled, so the old value holds once more. */
  private maskLags = false;

  constructor() {
    const buffer = newSharedBuffer(BLOCK_BYTES);
    this.memory = new Uint8Array(buffer, 0, ADDRESS_SPACE);
    this.guards = new Uint8Array(buffer, GUARDS_OFFSET, ADDRESS_SPACE);
    this.registers = new Int32Array(buffer, REGISTERS_OFFSET, REGISTER_COUNT);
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
    const spent = cycles - this.run(cycles);
    if (spent > 0) this.maskLags = false;
    return spent;
  }

  /** Runs one instruction, with every cycle on the bus. */
  step(bus: Bus): void {
    const wasDisabled = this.interruptsDisabled;
    const opcode = bus.read(this.registers[REGISTER.pc]);
    INSTRUCTIONS[opcode](this.registers, bus);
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
    registers[REGISTER.pc] = bus.read(vector) | (bus.read(vector + 1) << 8);
    this.maskLags = false;
  }

  saveState(): CpuState {
    return { registers: this.registers.slice(), maskLags: this.maskLags };
  }

  restoreState(state: CpuState): void {
    this.registers.set(state.registers);
    this.maskLags = state.maskLags;
  }
}
