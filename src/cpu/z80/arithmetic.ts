/**
 * The code of the ALU. F's bits, from the top, are S Z Y H X P/V N C, where Y and X (0x28) are undocumented copies of
 * some result's bits 5 and 3. Flags are computed without branches or tables, which is what runs fastest.
 */

/** Sets the flags, and Q with them. */
export const setFlags = (flags: string): string => `$q = $f = ${flags};`;

/** Only 0 borrows into bit 8 when 1 is taken from it. */
export const zero = (byte: string): string => `(${byte} - 1 >> 8 & 0x40)`;
/** S, Z, Y and X. */
export const signZero = (byte: string): string => `(${byte} & 0xa8 | ${zero(byte)})`;
/** 0x9669 has a bit set for each nibble of even parity. */
export const parity = (byte: string): string => `(0x9669 << 2 >> ((${byte} ^ ${byte} >> 4) & 15) & 4)`;
export const signZeroParity = (byte: string): string => `${signZero(byte)} | ${parity(byte)}`;

const HALF_CARRY = "($a ^ value ^ word) & 0x10";
const SUBTRACTION_FLAGS = `word >> 8 & 1 | 2 | ${HALF_CARRY} | (($a ^ value) & ($a ^ word)) >> 5 & 4`;

const add = (carry: string): string => `word = $a + value${carry}; result = word & 0xff;
  ${setFlags(`word >> 8 | ${HALF_CARRY} | (($a ^ word) & (value ^ word)) >> 5 & 4 | ${signZero("result")}`)} $a = result;`;

export const subtract = (carry = ""): string => `word = $a - value${carry}; result = word & 0xff;
  ${setFlags(`${SUBTRACTION_FLAGS} | ${signZero("result")}`)} $a = result;`;

const logic = (operator: string, flags = ""): string =>
  `$a ${operator}= value; ${setFlags(signZeroParity("$a") + flags)}`;

/** ADD, ADC, SUB, SBC, AND, XOR, OR and CP, of A and `value`. */
export const ACCUMULATE = [
  add(""),
  add(" + ($f & 1)"),
  subtract(),
  subtract(" - ($f & 1)"),
  logic("&", " | 0x10"),
  logic("^"),
  logic("|"),
  `word = $a - value; ${setFlags(`${SUBTRACTION_FLAGS} | word & 0x80 | ${zero("(word & 0xff)")} | value & 0x28`)}`,
];

export const INCREMENT = `result = value + 1 & 0xff;
  ${setFlags(`$f & 1 | (value ^ result) & 0x10 | (~value & result) >> 5 & 4 | ${signZero("result")}`)}`;

export const DECREMENT = `result = value - 1 & 0xff;
  ${setFlags(`$f & 1 | 2 | (value ^ result) & 0x10 | (value & ~result) >> 5 & 4 | ${signZero("result")}`)}`;

/** RLC, RRC, RL, RR, SLA, SRA, SLL and SRL: the even ones go left. */
const SHIFTED = [
  "value << 1 | value >> 7",
  "value >> 1 | value << 7",
  "value << 1 | $f & 1",
  "value >> 1 | $f << 7",
  "value << 1",
  "value >> 1 | value & 0x80",
  "value << 1 | 1",
  "value >> 1",
];

/** Shifts `value` into `result`, and sets the carry beside the flags given. */
export const shift = (kind: number, flags = signZeroParity("result")): string =>
  `result = (${SHIFTED[kind]}) & 0xff; ${setFlags(`${kind & 1 ? "value & 1" : "value >> 7"} | ${flags}`)}`;

/** BIT, of `value`. Y and X come from `leak`. */
export const testBit = (mask: string, leak: string): string => `result = value & ${mask};
  ${setFlags(`$f & 1 | 0x10 | ${leak} & 0x28 | result & 0x80 | result - 1 >> 8 & 0x44`)}`;

export const addWord = (target: string, operand: string): string => `word = ${target} + ${operand};
  $wz = ${target} + 1 & 0xffff;
  ${setFlags(`$f & 0xc4 | word >> 16 | word >> 8 & 0x28 | (${target} ^ ${operand} ^ word) >> 8 & 0x10`)}
  ${target} = word & 0xffff;`;

/** ADC HL or SBC HL. */
export function carryWord(sign: "+" | "-", operand: string): string {
  const overflow = `(($hl ^ word) & (${operand} ^ ${sign === "+" ? "word" : "$hl"})) >> 13 & 4`;
  const flags = `word >> 16 & 1 | word >> 8 & 0xa8 | ($hl ^ ${operand} ^ word) >> 8 & 0x10 | result - 1 >> 16 & 0x40`;
  return `word = $hl ${sign} ${operand} ${sign} ($f & 1); result = word & 0xffff; $wz = $hl + 1 & 0xffff;
    ${setFlags(`${flags} | ${overflow}${sign === "-" ? " | 2" : ""}`)} $hl = result;`;
}

export const DECIMAL_ADJUST = `word = $a > 0x99 ? 1 : $f & 1;
  value = word * 0x60 | (($f & 0x10) !== 0 || ($a & 15) > 9 ? 6 : 0);
  result = (($f & 2) !== 0 ? $a - value : $a + value) & 0xff;
  ${setFlags(`word | $f & 2 | ($a ^ result) & 0x10 | ${signZeroParity("result")}`)} $a = result;`;

/** SCF and CCF take Y and X from A, and from F too unless the last instruction set the flags. */
export const changeCarry = (flags: string): string => setFlags(`$f & 0xc4 | ($q ^ $f | $a) & 0x28 | ${flags}`);
