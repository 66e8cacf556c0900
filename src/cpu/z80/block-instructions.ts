/** The code of LDI, CPI, INI and OUTI, with their decrementing and repeating forms. */
import { parity, setFlags, signZero, zero } from "./arithmetic.ts";
import { high, IR, type Operands, plus } from "./operands.ts";

/** P/V says that BC has not run out. */
const COUNT_FLAG = "(-$bc >> 16 & 4)";
/** Y is bit 1 of `word` here. */
const LEAKED_FLAGS = "word & 8 | word << 4 & 0x20";
const DECREMENT_B = "$bc = $bc - 0x100 & 0xffff;";

/** An instruction repeats by stepping PC back, which leaks PC's high byte into Y and X. */
function repeatWhile(o: Operands, test: string, address: string, moreFlags = ""): string {
  return `if (${test}) {
    ${o.idle(address, 5)} $pc = ${plus("$pc", -2)}; $wz = ${plus("$pc", 1)};
    ${setFlags("$f & 0xd7 | $pc >> 8 & 0x28")} ${moreFlags}
  }`;
}

export function blockLoad(o: Operands, step: number, repeats: boolean): string {
  return `${o.read("$hl")} ${o.write("$de", "value")} ${o.idle("$de", 2)}
    $bc = ${plus("$bc", -1)}; word = value + $a; ${setFlags(`$f & 0xc1 | ${COUNT_FLAG} | ${LEAKED_FLAGS}`)}
    ${repeats ? repeatWhile(o, "$bc !== 0", "$de") : ""}
    $hl = ${plus("$hl", step)}; $de = ${plus("$de", step)};`;
}

export function blockCompare(o: Operands, step: number, repeats: boolean): string {
  const half = "(($a ^ value ^ result) & 0x10)";
  return `${o.read("$hl")} ${o.idle("$hl", 5)}
    $bc = ${plus("$bc", -1)}; $wz = ${plus("$wz", step)}; result = $a - value & 0xff; word = result - (${half} >> 4);
    ${setFlags(`$f & 1 | 2 | ${half} | result & 0x80 | ${zero("result")} | ${COUNT_FLAG} | ${LEAKED_FLAGS}`)}
    ${repeats ? repeatWhile(o, "($f & 0x44) === 4", "$hl") : ""}
    $hl = ${plus("$hl", step)};`;
}

/** The byte moved is in `value`, and is added to `addend` for the carries. */
function transferFlags(addend: string): string {
  return `word = value + (${addend} & 0xff); result = ${high("$bc")};
    ${setFlags(`value >> 6 & 2 | (word >> 8) * 0x11 | ${parity("(word & 7 ^ result)")} | ${signZero("result")}`)}`;
}

/** While a transfer repeats, the ALU steps B again if there was a carry, and H and P/V show it. */
const REPEATED_TRANSFER_FLAGS = `word = ($f & 1) === 0 ? result : ($f & 2) === 0 ? result + 1 : result - 1;
  ${setFlags(`($f & 0xef | (word ^ result) & 0x10) ^ ${parity("(word & 7)")} ^ 4`)}`;

export function blockInput(o: Operands, step: number, repeats: boolean): string {
  return `${o.idle(IR, 1)} ${o.input("$bc")} ${o.write("$hl", "value")}
    $wz = ${plus("$bc", step)}; ${DECREMENT_B} ${transferFlags(plus("$bc", step))}
    ${repeats ? repeatWhile(o, "result !== 0", "$hl", REPEATED_TRANSFER_FLAGS) : ""}
    $hl = ${plus("$hl", step)};`;
}

export function blockOutput(o: Operands, step: number, repeats: boolean): string {
  return `${o.idle(IR, 1)} ${o.read("$hl")} ${DECREMENT_B} ${o.output("$bc", "value")}
    $wz = ${plus("$bc", step)}; $hl = ${plus("$hl", step)}; ${transferFlags("$hl")}
    ${repeats ? repeatWhile(o, "result !== 0", "$bc", REPEATED_TRANSFER_FLAGS) : ""}`;
}
