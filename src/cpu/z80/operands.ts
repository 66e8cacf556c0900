import type { Z80Bus } from "./bus.ts";

/** The refresh address, which stays on the bus when an M1 cycle is stretched. */
export const IR = "($i << 8 | $r7 | $r)";

/** Where an operand's number, 0 to 7, means memory. */
export const MEMORY = 6;

const CONDITION_FLAGS = ["0x40", "0x01", "0x04", "0x80"];

/** NZ, Z, NC, C, PO, PE, P and M. */
export const condition = (code: number): string => `($f & ${CONDITION_FLAGS[code >> 1]}) ${code & 1 ? "!==" : "==="} 0`;
export const plus = (word: string, step: number): string =>
  `(${word} ${step < 0 ? "-" : "+"} ${Math.abs(step)} & 0xffff)`;
export const signed = (byte: string): string => `(${byte} << 24 >> 24)`;
export const high = (word: string): string => `(${word} >> 8)`;
export const low = (word: string): string => `(${word} & 0xff)`;

/**
 * Writes the code for the steps that instructions are made of. The code's scratch variables are `address`, `value`,
 * `word` and `result`.
 */
export class Operands {
  readonly bus: Z80Bus;
  /** HL, or after a prefix the index register that stands in for it. */
  readonly hl: string;

  constructor(bus: Z80Bus, hl = "$hl") {
    this.bus = bus;
    this.hl = hl;
  }

  get indexed(): boolean {
    return this.hl !== "$hl";
  }

  /** For an instruction with (IX+d), in which H and L are themselves. */
  get unindexed(): Operands {
    return new Operands(this.bus);
  }

  /** BC, DE, HL or SP. */
  pair(code: number): string {
    return ["$bc", "$de", this.hl, "$sp"][code];
  }

  /** B, C, D, E, H, L or, as 7, A. */
  register(code: number): string {
    return code === 7 ? "$a" : (code & 1 ? low : high)(this.pair(code >> 1));
  }

  setRegister(code: number, value: string): string {
    if (code === 7) return `$a = ${value};`;
    const pair = this.pair(code >> 1);
    return code & 1 ? `${pair} = ${pair} & 0xff00 | ${value};` : `${pair} = ${pair} & 0xff | ${value} << 8;`;
  }

  read(address: string, target = "value"): string {
    return this.bus.read(address, target);
  }

  write(address: string, value: string): string {
    return this.bus.write(address, value);
  }

  idle(address: string, cycles: number): string {
    return this.bus.idle?.(address, cycles) ?? `$t += ${cycles};`;
  }

  input(port: string): string {
    return `${this.bus.input(port, "value")} $stop = 0;`;
  }

  output(port: string, value: string): string {
    return `${this.bus.output(port, value)} $stop = 0;`;
  }

  fetch(): string {
    return `${this.bus.fetch("$pc")} $pc = ${plus("$pc", 1)}; $r = $r + 1 & 0x7f;`;
  }

  /** The byte at PC, into `value`, and then `idleCycles` spent at its address. */
  immediate(idleCycles = 0): string {
    return `${this.read("$pc")} ${idleCycles ? this.idle("$pc", idleCycles) : ""} $pc = ${plus("$pc", 1)};`;
  }

  /** Reads a word at a register, and steps the register past it. */
  takeWord(pointer: string, target: string): string {
    const step = `${pointer} = ${plus(pointer, 1)};`;
    return `${this.read(pointer, "word")} ${step} ${this.read(pointer)} ${step} ${target} = word | value << 8;`;
  }

  push(highByte: string, lowByte: string): string {
    const step = `$sp = ${plus("$sp", -1)};`;
    return `${step} ${this.write("$sp", highByte)} ${step} ${this.write("$sp", lowByte)}`;
  }

  /** Pushes PC and goes to the target. */
  call(target: string): string {
    return `${this.push(high("$pc"), low("$pc"))} $pc = $wz = ${target};`;
  }

  return(): string {
    return `${this.takeWord("$sp", "$pc")} $wz = $pc;`;
  }

  /** Sets `address` to HL, or to IX+d. */
  memoryOperand(idleCycles = 5): string {
    if (!this.indexed) return "address = $hl;";
    return `${this.immediate(idleCycles)} $wz = address = ${this.hl} + ${signed("value")} & 0xffff;`;
  }

  /** Puts a register or the memory operand in `value`. */
  load(code: number): string {
    return code === MEMORY ? `${this.memoryOperand()} ${this.read("address")}` : `value = ${this.register(code)};`;
  }

  /** Replaces a register or the memory operand with the `result` that the operation makes of its `value`. */
  modify(code: number, operation: string): string {
    const store =
      code === MEMORY
        ? `${this.idle("address", 1)} ${this.write("address", "result")}`
        : this.setRegister(code, "result");
    return `${this.load(code)} ${operation} ${store}`;
  }

  /** LD rr,(nn). */
  loadPair(pair: string): string {
    return `${this.takeWord("$pc", "address")} ${this.read("address", "word")}
      $wz = address = ${plus("address", 1)}; ${this.read("address")} ${pair} = word | value << 8;`;
  }

  /** LD (nn),rr. */
  storePair(pair: string): string {
    return `${this.takeWord("$pc", "address")} ${this.write("address", low(pair))}
      $wz = address = ${plus("address", 1)}; ${this.write("address", high(pair))}`;
  }

  /** The displacement of JR or DJNZ is read whether or not the jump is taken. */
  jumpRelative(taken?: string): string {
    const jump = `${this.idle("$pc", 5)} $pc = $wz = $pc + 1 + ${signed("value")} & 0xffff;`;
    return `${this.read("$pc")} ${taken ? `if (${taken}) { ${jump} } else $pc = ${plus("$pc", 1)};` : jump}`;
  }
}
