/**
 * What each instruction computes, in the integer subset of JavaScript that `wasm-compiler.ts` reads. The registers
 * are those of `layout.ts`; `value` is the operand, and `low` and `sum` are scratch.
 */

export const PACK_FLAGS = "(p | c | 0x30 | ((nz | nz >> 8) & 0x80) | (nz & 0xff ? 0 : 2))";
export const UNPACK_FLAGS = "p = value & 0x4c; c = value & 1; nz = (value & 0x80) << 8 | (value & 2) ^ 2;";

const load = (register: string, result: string): string => `${register} = ${result}; nz = ${register};`;
const compare = (register: string): string => `sum = ${register} + 0x100 - value; c = sum >> 8; nz = sum & 0xff;`;
const overflow = (addend: string): string => `p = p & 0xbf | ((a ^ sum) & (${addend} ^ sum) & 0x80) >> 1;`;

// In decimal mode Z comes from the binary sum, and N and V from the sum before its high digit is corrected.
const ADC = `if (p & 8) {
  low = (a & 15) + (value & 15) + c;
  if (low > 9) { low = (low + 6 & 15) + 16; }
  sum = (a & 0xf0) + (value & 0xf0) + low;
  nz = (a + value + c & 0xff ? 1 : 0) | (sum & 0x80) << 8;
  ${overflow("value")}
  c = sum > 0x9f ? 1 : 0;
  a = sum + (c ? 0x60 : 0) & 0xff;
} else { sum = a + value + c; ${overflow("value")} c = sum >> 8; ${load("a", "sum & 0xff")} }`;

// In decimal mode all the flags come from the binary difference.
const SBC = `sum = a + (value ^ 0xff) + c; ${overflow("value ^ 0xff")} nz = sum & 0xff;
if (p & 8) {
  low = (a & 15) - (value & 15) + c - 1;
  if (low < 0) { low = (low - 6 & 15) - 16; }
  low = (a & 0xf0) - (value & 0xf0) + low;
  a = low - (low < 0 ? 0x60 : 0) & 0xff;
} else { a = nz; }
c = sum >> 8;`;

const ARR = `sum = a & value; ${load("a", "sum >> 1 | c << 7")} p = p & 0xbf | (a ^ sum) & 0x40;
if (p & 8) {
  if ((sum & 15) + (sum & 1) > 5) { a = a & 0xf0 | a + 6 & 15; }
  c = (sum & 0xf0) + (sum & 0x10) > 0x50 ? 1 : 0;
  if (c) { a = a + 0x60 & 0xff; }
} else { c = a >> 6 & 1; }`;

const ORA = load("a", "a | value");
const AND = load("a", "a & value");
const EOR = load("a", "a ^ value");
const ASL = `c = value >> 7; ${load("value", "value << 1 & 0xff")}`;
const LSR = `c = value & 1; ${load("value", "value >> 1")}`;
const ROL = `sum = value << 1 | c; c = sum >> 8; ${load("value", "sum & 0xff")}`;
const ROR = `sum = value | c << 8; c = sum & 1; ${load("value", "sum >> 1")}`;
const INC = load("value", "value + 1 & 0xff");
const DEC = load("value", "value - 1 & 0xff");

type Operations = Readonly<Record<string, string>>;

/** These take `value` from memory. */
export const READS: Operations = {
  ORA,
  AND,
  EOR,
  ADC,
  SBC,
  ARR,
  LDA: load("a", "value"),
  LDX: load("x", "value"),
  LDY: load("y", "value"),
  CMP: compare("a"),
  CPX: compare("x"),
  CPY: compare("y"),
  BIT: "nz = a & value | (value & 0x80) << 8; p = p & 0xbf | value & 0x40;",
  NOP: "",
  LAX: `${load("a", "value")} x = a;`,
  LAS: `${load("a", "value & s")} x = a; s = a;`,
  ANC: `${AND} c = a >> 7;`,
  ALR: `value = a & value; ${LSR} a = value;`,
  SBX: `${compare("(a & x)")} x = nz;`,
  // The constant in these two differs from chip to chip.
  ANE: load("a", "(a | 0xee) & x & value"),
  LXA: `${load("a", "(a | 0xee) & value")} x = a;`,
};

/** These change `value`, which is written back. */
export const MODIFIES: Operations = {
  ASL,
  LSR,
  ROL,
  ROR,
  INC,
  DEC,
  SLO: ASL + ORA,
  RLA: ROL + AND,
  SRE: LSR + EOR,
  RRA: ROR + ADC,
  DCP: DEC + compare("a"),
  ISC: INC + SBC,
};

/** The byte that each stores. */
export const STORES: Operations = { STA: "a", STX: "x", STY: "y", SAX: "a & x" };

/** These set `value`, which then collides on the bus with the high byte of the address, and across a page replaces it. */
export const UNSTABLE_STORES: Operations = {
  SHA: "value = a & x;",
  SHX: "value = x;",
  SHY: "value = y;",
  TAS: "s = a & x; value = s;",
};

export const REGISTER_OPERATIONS: Operations = {
  TAX: load("x", "a"),
  TAY: load("y", "a"),
  TXA: load("a", "x"),
  TYA: load("a", "y"),
  TSX: load("x", "s"),
  TXS: "s = x;",
  INX: load("x", "x + 1 & 0xff"),
  INY: load("y", "y + 1 & 0xff"),
  DEX: load("x", "x - 1 & 0xff"),
  DEY: load("y", "y - 1 & 0xff"),
  CLC: "c = 0;",
  SEC: "c = 1;",
  CLI: "p = p & 0xfb;",
  SEI: "p = p | 4;",
  CLD: "p = p & 0xf7;",
  SED: "p = p | 8;",
  CLV: "p = p & 0xbf;",
  NOP: "",
};

export const BRANCH_CONDITIONS: Operations = {
  BPL: "(nz & 0x8080) === 0",
  BMI: "nz & 0x8080",
  BVC: "(p & 0x40) === 0",
  BVS: "p & 0x40",
  BCC: "c === 0",
  BCS: "c",
  BNE: "nz & 0xff",
  BEQ: "(nz & 0xff) === 0",
};
