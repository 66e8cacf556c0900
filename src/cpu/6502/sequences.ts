/** Writes out an instruction cycle by cycle, for any bus. `pc` stays on the opcode until the instruction's end. */
import { GUARD } from "./layout.ts";
import type { Instruction, Mode } from "./opcodes.ts";
import {
  BRANCH_CONDITIONS,
  MODIFIES,
  PACK_FLAGS,
  READS,
  REGISTER_OPERATIONS,
  STORES,
  UNPACK_FLAGS,
  UNSTABLE_STORES,
} from "./operations.ts";

export const SCRATCH_VARIABLES = ["value", "address", "base", "low", "sum"];

/** The text of each kind of bus cycle. It is asked for once a cycle, so a writer can count them. */
export interface BusWriter {
  /** Expressions. */
  operand(offset: number): string;
  read(address: string): string;
  /** Statements. */
  write(address: string, value: string): string;
  idleRead(address: string): string;
  idleWrite(address: string, value: string): string;
  /** An idle read that happens only under some condition. */
  extraRead(address: string): string;
  /** No cycle. It comes before the instruction changes anything, and lets an interpreter decline the access. */
  claim(address: string, guards: number): string;
  /** No cycle. Likewise, for an instruction that is about to change the I flag to that of `flags`. */
  claimMask(flags: string): string;
  /** No cycle. Steps over the instruction. */
  advance(bytes: number): string;
  /** No cycle. Notes that a branch is taken within its page. */
  markShortBranch(): string;
  /** No cycle. An expression for the address of BRK's vector. */
  breakVector(): string;
}

const STACK = "0x100 + s";
const NEXT_BYTE = "pc + 1 & 0xffff";
/** Where an indexed access goes before the carry has reached the high byte. */
const UNCARRIED = "base & 0xff00 | address & 0xff";
const CROSSES_PAGE = "(base ^ address) & 0xff00";

function byteLength(mode: Mode): number {
  if (mode === "imp") return 1;
  return mode.startsWith("ab") ? 3 : 2;
}

function operandWord(bus: BusWriter): string {
  return `${bus.operand(1)} | ${bus.operand(2)} << 8`;
}

function pointerAt(bus: BusWriter, pointer: string): string {
  return `${bus.read(pointer)} | ${bus.read(`${pointer} + 1 & 0xff`)} << 8`;
}

/** Sets `address`, with every cycle that comes before the access itself. */
function addressing(bus: BusWriter, mode: Mode, guards: number): string {
  const index = mode.endsWith("x") ? "x" : "y";
  const indexed = (): string => `address = base + ${index} & 0xffff; ${bus.claim("address", guards)}
    ${guards === GUARD.read ? `if (${CROSSES_PAGE}) { ${bus.extraRead(UNCARRIED)} }` : bus.idleRead(UNCARRIED)}`;
  switch (mode) {
    case "zp":
      return `address = ${bus.operand(1)};`;
    case "zpx":
    case "zpy":
      return `base = ${bus.operand(1)}; ${bus.idleRead("base")} address = base + ${index} & 0xff;`;
    case "abs":
      return `address = ${operandWord(bus)}; ${bus.claim("address", guards)}`;
    case "abx":
    case "aby":
      return `base = ${operandWord(bus)}; ${indexed()}`;
    case "izx":
      return `low = ${bus.operand(1)}; ${bus.idleRead("low")} low = low + x & 0xff;
        address = ${pointerAt(bus, "low")}; ${bus.claim("address", guards)}`;
    case "izy":
      return `low = ${bus.operand(1)}; base = ${pointerAt(bus, "low")}; ${indexed()}`;
    default:
      throw new Error(`mode ${mode} has no address`);
  }
}

/** An instruction that goes on to the next one. */
function straightLine(bus: BusWriter, { mnemonic, mode }: Instruction): string {
  if (mode === "imp") {
    const operation = REGISTER_OPERATIONS[mnemonic] ?? `value = a; ${MODIFIES[mnemonic]} a = value;`;
    return bus.idleRead(NEXT_BYTE) + operation;
  }
  if (mode === "imm") return `value = ${bus.operand(1)}; ${READS[mnemonic]}`;
  if (mnemonic in READS) {
    return `${addressing(bus, mode, GUARD.read)} value = ${bus.read("address")}; ${READS[mnemonic]}`;
  }
  if (mnemonic in STORES) return addressing(bus, mode, GUARD.write) + bus.write("address", STORES[mnemonic]);
  if (mnemonic in UNSTABLE_STORES) {
    return `${addressing(bus, mode, GUARD.write)} ${UNSTABLE_STORES[mnemonic]} value = value & (base >> 8) + 1;
      if (${CROSSES_PAGE}) { address = value << 8 | address & 0xff; } ${bus.write("address", "value")}`;
  }
  return `${addressing(bus, mode, GUARD.read | GUARD.write)} value = ${bus.read("address")};
    ${bus.idleWrite("address", "value")} ${MODIFIES[mnemonic]} ${bus.write("address", "value")}`;
}

function branch(bus: BusWriter, condition: string): string {
  return `value = ${bus.operand(1)}; ${bus.advance(2)}
    if (${condition}) {
      base = pc; address = pc + (value << 24 >> 24) & 0xffff; ${bus.extraRead("base")}
      if (${CROSSES_PAGE}) { ${bus.extraRead(UNCARRIED)} } else { ${bus.markShortBranch()} }
      pc = address;
    }`;
}

/** Jumps and the stack's instructions, or `null` for any other. */
function control(bus: BusWriter, { mnemonic, mode }: Instruction): string | null {
  const push = (byte: string): string => `${bus.write(STACK, byte)} s = s - 1 & 0xff;`;
  const pushReturn = (): string => push("pc + 2 >> 8 & 0xff") + push("pc + 2 & 0xff");
  const pull = (into: string): string => `s = s + 1 & 0xff; ${into} = ${bus.read(STACK)};`;
  const beforePull = (): string => bus.idleRead(NEXT_BYTE) + bus.idleRead(STACK);
  const pullAddress = (): string => `${pull("low")} ${pull("value")} pc = low | value << 8;`;
  switch (mnemonic) {
    case "JMP":
      if (mode === "abs") return `pc = ${operandWord(bus)};`;
      // The pointer's second byte never comes from the next page.
      return `base = ${operandWord(bus)}; address = base & 0xff00 | base + 1 & 0xff;
        ${bus.claim("base", GUARD.read)} ${bus.claim("address", GUARD.read)}
        pc = ${bus.read("base")} | ${bus.read("address")} << 8;`;
    case "JSR":
      return `low = ${bus.operand(1)}; ${bus.idleRead(STACK)} ${pushReturn()} pc = low | ${bus.operand(2)} << 8;`;
    case "RTS":
      return `${beforePull()} ${pullAddress()} ${bus.idleRead("pc")} ${bus.advance(1)}`;
    case "RTI":
      return `${beforePull()} ${pull("value")} ${UNPACK_FLAGS} ${pullAddress()}`;
    case "BRK":
      return `${bus.idleRead(NEXT_BYTE)} ${pushReturn()} ${push(PACK_FLAGS)} p = p | 4;
        address = ${bus.breakVector()}; pc = ${bus.read("address")} | ${bus.read("address + 1")} << 8;`;
    case "PHA":
    case "PHP":
      return bus.idleRead(NEXT_BYTE) + push(mnemonic === "PHA" ? "a" : PACK_FLAGS) + bus.advance(1);
    case "PLA":
      return `${beforePull()} ${pull("a")} nz = a; ${bus.advance(1)}`;
    case "PLP":
      return `${beforePull()} low = s + 1 & 0xff; value = ${bus.read("0x100 + low")}; ${bus.claimMask("value")}
        s = low; ${UNPACK_FLAGS} ${bus.advance(1)}`;
    case "JAM":
      return bus.idleRead(NEXT_BYTE);
    default:
      return null;
  }
}

/** Everything that follows the fetch of the opcode. */
export function sequence(bus: BusWriter, instruction: Instruction): string {
  if (instruction.mode === "rel") return branch(bus, BRANCH_CONDITIONS[instruction.mnemonic]);
  return control(bus, instruction) ?? straightLine(bus, instruction) + bus.advance(byteLength(instruction.mode));
}
