/** The Z80's instructions, undocumented ones included, each as the code that follows its opcode's fetch. */
import {
  ACCUMULATE,
  addWord,
  carryWord,
  changeCarry,
  DECIMAL_ADJUST,
  DECREMENT,
  INCREMENT,
  setFlags,
  shift,
  signZero,
  signZeroParity,
  subtract,
  testBit,
} from "./arithmetic.ts";
import { blockCompare, blockInput, blockLoad, blockOutput } from "./block-instructions.ts";
import { condition, high, IR, low, MEMORY, type Operands, plus } from "./operands.ts";
import { LAST } from "./state.ts";

/** An opcode's bit fields: `y` is bits 5 to 3, `z` bits 2 to 0, and `p` bits 5 and 4. */
interface Fields {
  y: number;
  z: number;
  p: number;
}

/** The opcode's bits, where a letter matches either; the mnemonic; the code. The first row that matches is taken. */
export type Instruction = readonly [pattern: string, mnemonic: string, code: (o: Operands, fields: Fields) => string];

const swap = (first: string, second: string): string => `word = ${first}; ${first} = ${second}; ${second} = word;`;
const loadA = (o: Operands, from: string): string => `${o.read(from, "$a")} $wz = ${plus(from, 1)};`;
const storeA = (o: Operands, to: string): string => `${o.write(to, "$a")} $wz = $a << 8 | ${to} + 1 & 0xff;`;
const setAf = (word: string): string => `$a = ${high(word)}; $f = ${low(word)};`;
const callTail = (o: Operands): string => `${o.idle(plus("$pc", -1), 1)} ${o.call("$wz")}`;

/** With no prefix, or with DD or FD. The prefixes themselves are the interpreter's business. */
export const MAIN: readonly Instruction[] = [
  ["00000000", "NOP", () => ""],
  ["00001000", "EX AF,AF'", () => `word = $af2; $af2 = $a << 8 | $f; ${setAf("word")}`],
  ["00010000", "DJNZ e", (o) => `${o.idle(IR, 1)} $bc = $bc - 0x100 & 0xffff; ${o.jumpRelative("$bc > 0xff")}`],
  ["00011000", "JR e", (o) => o.jumpRelative()],
  ["001cc000", "JR cc,e", (o, { y }) => o.jumpRelative(condition(y - 4))],
  ["00pp0001", "LD rr,nn", (o, { p }) => o.takeWord("$pc", o.pair(p))],
  ["00pp1001", "ADD HL,rr", (o, { p }) => `${o.idle(IR, 7)} ${addWord(o.hl, o.pair(p))}`],
  ["000p0010", "LD (rr),A", (o, { p }) => storeA(o, o.pair(p))],
  ["000p1010", "LD A,(rr)", (o, { p }) => loadA(o, o.pair(p))],
  ["00100010", "LD (nn),HL", (o) => o.storePair(o.hl)],
  ["00101010", "LD HL,(nn)", (o) => o.loadPair(o.hl)],
  ["00110010", "LD (nn),A", (o) => `${o.takeWord("$pc", "address")} ${storeA(o, "address")}`],
  ["00111010", "LD A,(nn)", (o) => `${o.takeWord("$pc", "address")} ${loadA(o, "address")}`],
  ["00pp0011", "INC rr", (o, { p }) => `${o.idle(IR, 2)} ${o.pair(p)} = ${plus(o.pair(p), 1)};`],
  ["00pp1011", "DEC rr", (o, { p }) => `${o.idle(IR, 2)} ${o.pair(p)} = ${plus(o.pair(p), -1)};`],
  ["00yyy100", "INC r", (o, { y }) => o.modify(y, INCREMENT)],
  ["00yyy101", "DEC r", (o, { y }) => o.modify(y, DECREMENT)],
  [
    "00110110",
    "LD (HL),n",
    (o) => `${o.memoryOperand(0)} ${o.immediate(o.indexed ? 2 : 0)} ${o.write("address", "value")}`,
  ],
  ["00yyy110", "LD r,n", (o, { y }) => `${o.immediate()} ${o.setRegister(y, "value")}`],
  ["000yy111", "RLCA, RRCA, RLA, RRA", (o, { y }) => o.modify(7, shift(y, "$f & 0xc4 | result & 0x28"))],
  ["00100111", "DAA", () => DECIMAL_ADJUST],
  ["00101111", "CPL", () => `$a ^= 0xff; ${setFlags("$f & 0xc5 | 0x12 | $a & 0x28")}`],
  ["00110111", "SCF", () => changeCarry("1")],
  ["00111111", "CCF", () => changeCarry("($f & 1) << 4 | ~$f & 1")],
  ["01110110", "HALT", () => "$halted = true; $stop = 0;"],
  ["01110zzz", "LD (HL),r", (o, { z }) => `${o.memoryOperand()} ${o.write("address", o.unindexed.register(z))}`],
  ["01yyy110", "LD r,(HL)", (o, { y }) => `${o.load(MEMORY)} ${o.unindexed.setRegister(y, "value")}`],
  ["01yyyzzz", "LD r,r", (o, { y, z }) => (y === z ? "" : o.setRegister(y, o.register(z)))],
  ["10yyyzzz", "ALU A,r", (o, { y, z }) => `${o.load(z)} ${ACCUMULATE[y]}`],
  ["11yyy110", "ALU A,n", (o, { y }) => `${o.immediate()} ${ACCUMULATE[y]}`],
  ["11yyy000", "RET cc", (o, { y }) => `${o.idle(IR, 1)} if (${condition(y)}) { ${o.return()} }`],
  ["11110001", "POP AF", (o) => `${o.takeWord("$sp", "word")} ${setAf("word")}`],
  ["11pp0001", "POP rr", (o, { p }) => o.takeWord("$sp", o.pair(p))],
  ["11001001", "RET", (o) => o.return()],
  ["11011001", "EXX", () => `${swap("$bc", "$bc2")} ${swap("$de", "$de2")} ${swap("$hl", "$hl2")}`],
  ["11101001", "JP (HL)", (o) => `$pc = ${o.hl};`],
  ["11111001", "LD SP,HL", (o) => `${o.idle(IR, 2)} $sp = ${o.hl};`],
  ["11yyy010", "JP cc,nn", (o, { y }) => `${o.takeWord("$pc", "$wz")} if (${condition(y)}) $pc = $wz;`],
  ["11000011", "JP nn", (o) => `${o.takeWord("$pc", "$wz")} $pc = $wz;`],
  [
    "11010011",
    "OUT (n),A",
    (o) => `${o.immediate()} address = $a << 8 | value; ${o.output("address", "$a")} $wz = $a << 8 | value + 1 & 0xff;`,
  ],
  [
    "11011011",
    "IN A,(n)",
    (o) => `${o.immediate()} address = $a << 8 | value; ${o.input("address")} $a = value; $wz = ${plus("address", 1)};`,
  ],
  [
    "11100011",
    "EX (SP),HL",
    (o) => `address = ${plus("$sp", 1)}; ${o.read("$sp", "word")} ${o.read("address")} ${o.idle("address", 1)}
      ${o.write("address", high(o.hl))} ${o.write("$sp", low(o.hl))} ${o.idle("$sp", 2)}
      $wz = ${o.hl} = word | value << 8;`,
  ],
  ["11101011", "EX DE,HL", () => swap("$de", "$hl")],
  ["11110011", "DI", () => "$iff1 = $iff2 = false;"],
  ["11111011", "EI", () => `$iff1 = $iff2 = true; $last = ${LAST.ei}; $stop = 0;`],
  ["11yyy100", "CALL cc,nn", (o, { y }) => `${o.takeWord("$pc", "$wz")} if (${condition(y)}) { ${callTail(o)} }`],
  ["11001101", "CALL nn", (o) => `${o.takeWord("$pc", "$wz")} ${callTail(o)}`],
  ["11110101", "PUSH AF", (o) => `${o.idle(IR, 1)} ${o.push("$a", "$f")}`],
  ["11pp0101", "PUSH rr", (o, { p }) => `${o.idle(IR, 1)} ${o.push(high(o.pair(p)), low(o.pair(p)))}`],
  ["11yyy111", "RST n", (o, { y }) => `${o.idle(IR, 1)} ${o.call(`${y * 8}`)}`],
];

/**
 * After CB. These turn `value` into `result`, and the interpreter moves the operand, so one row serves every register
 * and (IX+d). `word` holds what BIT leaks into Y and X.
 */
export const BITWISE: readonly Instruction[] = [
  ["00yyyzzz", "RLC, RRC, RL, RR, SLA, SRA, SLL, SRL", (_, { y }) => shift(y)],
  ["01yyyzzz", "BIT", () => testBit("1 << (opcode >> 3 & 7)", "word")],
  ["10yyyzzz", "RES", () => "result = value & ~(1 << (opcode >> 3 & 7));"],
  ["11yyyzzz", "SET", () => "result = value | 1 << (opcode >> 3 & 7);"],
];

const inputFromC = (o: Operands): string =>
  `${o.input("$bc")} $wz = ${plus("$bc", 1)}; ${setFlags(`$f & 1 | ${signZeroParity("value")}`)}`;
const outputToC = (o: Operands, value: string): string => `${o.output("$bc", value)} $wz = ${plus("$bc", 1)};`;
const loadSpecial = (o: Operands, value: string): string => `${o.idle(IR, 1)} $a = ${value};
  ${setFlags(`$f & 1 | ${signZero("$a")} | ($iff2 ? 4 : 0)`)} $last = ${LAST.readOfIff2}; $stop = 0;`;
const rotateDigits = (o: Operands, toMemory: string, toA: string): string => `${o.read("$hl")} ${o.idle("$hl", 4)}
  result = (${toMemory}) & 0xff; ${o.write("$hl", "result")} $a = $a & 0xf0 | ${toA};
  $wz = ${plus("$hl", 1)}; ${setFlags(`$f & 1 | ${signZeroParity("$a")}`)}`;
const stepOf = (y: number): number => (y & 1 ? -1 : 1);

/** After ED. */
export const EXTENDED: readonly Instruction[] = [
  ["01110000", "IN (C)", inputFromC],
  ["01yyy000", "IN r,(C)", (o, { y }) => `${inputFromC(o)} ${o.setRegister(y, "value")}`],
  ["01110001", "OUT (C),0", (o) => outputToC(o, "0")],
  ["01yyy001", "OUT (C),r", (o, { y }) => outputToC(o, o.register(y))],
  ["01pp0010", "SBC HL,rr", (o, { p }) => `${o.idle(IR, 7)} ${carryWord("-", o.pair(p))}`],
  ["01pp1010", "ADC HL,rr", (o, { p }) => `${o.idle(IR, 7)} ${carryWord("+", o.pair(p))}`],
  ["01pp0011", "LD (nn),rr", (o, { p }) => o.storePair(o.pair(p))],
  ["01pp1011", "LD rr,(nn)", (o, { p }) => o.loadPair(o.pair(p))],
  ["01xxx100", "NEG", () => `value = $a; $a = 0; ${subtract()}`],
  ["01xxx101", "RETN, RETI", (o) => `$iff1 = $iff2; ${o.return()} $stop = 0;`],
  ["01xyy110", "IM", (_, { y }) => `$im = ${[0, 0, 1, 2][y & 3]};`],
  ["01000111", "LD I,A", (o) => `${o.idle(IR, 1)} $i = $a;`],
  ["01001111", "LD R,A", (o) => `${o.idle(IR, 1)} $r = $a & 0x7f; $r7 = $a & 0x80;`],
  ["01010111", "LD A,I", (o) => loadSpecial(o, "$i")],
  ["01011111", "LD A,R", (o) => loadSpecial(o, "$r7 | $r")],
  ["01100111", "RRD", (o) => rotateDigits(o, "$a << 4 | value >> 4", "value & 15")],
  ["01101111", "RLD", (o) => rotateDigits(o, "value << 4 | $a & 15", "value >> 4")],
  ["101yy000", "LDI, LDD, LDIR, LDDR", (o, { y }) => blockLoad(o, stepOf(y), y > 5)],
  ["101yy001", "CPI, CPD, CPIR, CPDR", (o, { y }) => blockCompare(o, stepOf(y), y > 5)],
  ["101yy010", "INI, IND, INIR, INDR", (o, { y }) => blockInput(o, stepOf(y), y > 5)],
  ["101yy011", "OUTI, OUTD, OTIR, OTDR", (o, { y }) => blockOutput(o, stepOf(y), y > 5)],
  ["xxxxxxxx", "NOP", () => ""],
];

/** The code of one opcode. An instruction that leaves the flags alone clears Q. */
export function codeOf(table: readonly Instruction[], opcode: number, operands: Operands): string {
  const bits = opcode.toString(2).padStart(8, "0");
  const row = table.find(([pattern]) =>
    [...bits].every((bit, index) => pattern[index] === bit || pattern[index] > "1"),
  );
  if (!row) throw new Error(`no instruction has the opcode ${bits}`);
  const [, mnemonic, write] = row;
  const code = write(operands, { y: (opcode >> 3) & 7, z: opcode & 7, p: (opcode >> 4) & 3 });
  return `// ${mnemonic}\n${code}${code.includes("$q =") ? "" : " $q = 0;"}`;
}
