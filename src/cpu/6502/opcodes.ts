/** The NMOS 6502's instruction table. */

export type Mode = "imp" | "imm" | "zp" | "zpx" | "zpy" | "abs" | "abx" | "aby" | "izx" | "izy" | "ind" | "rel";

export interface Instruction {
  opcode: number;
  mnemonic: string;
  mode: Mode;
  documented: boolean;
}

/** Eight opcodes a row, from $00. Undocumented ones are in lower case. */
const TABLE = `
BRK imp  ORA izx  jam imp  slo izx  nop zp   ORA zp   ASL zp   slo zp
PHP imp  ORA imm  ASL imp  anc imm  nop abs  ORA abs  ASL abs  slo abs
BPL rel  ORA izy  jam imp  slo izy  nop zpx  ORA zpx  ASL zpx  slo zpx
CLC imp  ORA aby  nop imp  slo aby  nop abx  ORA abx  ASL abx  slo abx
JSR abs  AND izx  jam imp  rla izx  BIT zp   AND zp   ROL zp   rla zp
PLP imp  AND imm  ROL imp  anc imm  BIT abs  AND abs  ROL abs  rla abs
BMI rel  AND izy  jam imp  rla izy  nop zpx  AND zpx  ROL zpx  rla zpx
SEC imp  AND aby  nop imp  rla aby  nop abx  AND abx  ROL abx  rla abx
RTI imp  EOR izx  jam imp  sre izx  nop zp   EOR zp   LSR zp   sre zp
PHA imp  EOR imm  LSR imp  alr imm  JMP abs  EOR abs  LSR abs  sre abs
BVC rel  EOR izy  jam imp  sre izy  nop zpx  EOR zpx  LSR zpx  sre zpx
CLI imp  EOR aby  nop imp  sre aby  nop abx  EOR abx  LSR abx  sre abx
RTS imp  ADC izx  jam imp  rra izx  nop zp   ADC zp   ROR zp   rra zp
PLA imp  ADC imm  ROR imp  arr imm  JMP ind  ADC abs  ROR abs  rra abs
BVS rel  ADC izy  jam imp  rra izy  nop zpx  ADC zpx  ROR zpx  rra zpx
SEI imp  ADC aby  nop imp  rra aby  nop abx  ADC abx  ROR abx  rra abx
nop imm  STA izx  nop imm  sax izx  STY zp   STA zp   STX zp   sax zp
DEY imp  nop imm  TXA imp  ane imm  STY abs  STA abs  STX abs  sax abs
BCC rel  STA izy  jam imp  sha izy  STY zpx  STA zpx  STX zpy  sax zpy
TYA imp  STA aby  TXS imp  tas aby  shy abx  STA abx  shx aby  sha aby
LDY imm  LDA izx  LDX imm  lax izx  LDY zp   LDA zp   LDX zp   lax zp
TAY imp  LDA imm  TAX imp  lxa imm  LDY abs  LDA abs  LDX abs  lax abs
BCS rel  LDA izy  jam imp  lax izy  LDY zpx  LDA zpx  LDX zpy  lax zpy
CLV imp  LDA aby  TSX imp  las aby  LDY abx  LDA abx  LDX aby  lax aby
CPY imm  CMP izx  nop imm  dcp izx  CPY zp   CMP zp   DEC zp   dcp zp
INY imp  CMP imm  DEX imp  sbx imm  CPY abs  CMP abs  DEC abs  dcp abs
BNE rel  CMP izy  jam imp  dcp izy  nop zpx  CMP zpx  DEC zpx  dcp zpx
CLD imp  CMP aby  nop imp  dcp aby  nop abx  CMP abx  DEC abx  dcp abx
CPX imm  SBC izx  nop imm  isc izx  CPX zp   SBC zp   INC zp   isc zp
INX imp  SBC imm  NOP imp  sbc imm  CPX abs  SBC abs  INC abs  isc abs
BEQ rel  SBC izy  jam imp  isc izy  nop zpx  SBC zpx  INC zpx  isc zpx
SED imp  SBC aby  nop imp  isc aby  nop abx  SBC abx  INC abx  isc abx`;

export function instructions(): Instruction[] {
  return [...TABLE.matchAll(/(\w+) (\w+)/g)].map(([, name, mode], opcode) => ({
    opcode,
    mnemonic: name.toUpperCase(),
    mode: mode as Mode,
    documented: name === name.toUpperCase(),
  }));
}
