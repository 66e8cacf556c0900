/** What shows a row to be in a language other than BASIC. */

const MOS_6502 =
  "ADC|ASL|BCC|BCS|BEQ|BIT|BMI|BNE|BPL|BRK|BVC|BVS|CLC|CLD|CLI|CLV|CMP|CPX|CPY|DEC|DEX|DEY|EOR|INC|INX|INY|JMP|JSR|LDA|LDX|LDY|LSR|ORA|PHA|PHP|PLA|PLP|ROL|ROR|RTI|RTS|SBC|SEC|SED|SEI|STA|STX|STY|TAX|TAY|TSX|TXA|TXS|TYA";
const Z80 =
  "LD|LDIR|LDDR|JP|JR|DJNZ|RET|RST|PUSH|EX|EXX|CP|CPL|ADD|RLA|RRA|RLCA|RRCA|SLA|SRL|SCF|CCF|DEFB|DEFW|DEFS|DEFM";
/** A line number, an address and its bytes, and a label may come first. */
const COLUMNS_BEFORE = String.raw`^\s*(?:[\dA-F]{1,8}h?[:,]?\s+){0,6}(?:(?!REM|DATA|PRINT|LET|IF|FOR|NEXT|DIM|INPUT|READ)[\w?@.]{1,16}:?\s+)?`;
const instruction = (mnemonics: string): RegExp =>
  new RegExp(String.raw`${COLUMNS_BEFORE}(${mnemonics})(\s+[^\s=]|\s*$)`);

const ASSEMBLER = "assembler";
const SIGNS: readonly (readonly [language: string, sign: RegExp])[] = [
  ["6502 assembler", instruction(`${MOS_6502}|${MOS_6502.toLowerCase().replace(/\|(bit|sec|tax|dec)/g, "")}`)],
  ["Z80 assembler", instruction(`${Z80}|${Z80.toLowerCase().replace(/\|(add|push|ex)\b/g, "")}`)],
  [ASSEMBLER, instruction(String.raw`ORG|EQU|\.[A-Z]{2,6}`)],
  [ASSEMBLER, /^\s*\d+\s+(;|\*\s*=|\*{3}|\w+\s*=\s*\$[\dA-F]+\b)/],
  ["Forth", /^\s*(\d+\s+)?: \S+ .*(\( | ;\s*$)|(^|\s)(DUP|SWAP|DROP|ROT|ALLOT|C@|C!|\+LOOP)(\s|$)|^\s*SCR ?# ?\d/],
  ["Pascal", /\w\s*:=|^\s*(\d+\s+)?(procedure \w+.*;|program \w+.*;|begin\s*$|end[;.]\s*$|writeln\b)/i],
  ["Fortran", /^\s*(\d+\s+)?(FORMAT ?\(\d*[AIFX]\d|DO \d+ \w+ ?=|SUBROUTINE \w+\(|(WRITE|READ) ?\([\d*]+,[\d*]+\))/],
  ["Action!", /^\s*(PROC \w+\(|(BYTE|CARD|INT) (ARRAY |FUNC |POINTER )?\w|(OD|FI|MODULE)\s*$)/],
  ["C", /^\s*(\d+\s+)?(#include\s*[<"]\w+\.h|(void|int|char) \*?\w+.*[;{)]\s*$|printf\()/],
];
const SAMPLE_LENGTH = 120;

export function languageOf(text: string): string | undefined {
  const code = text.slice(0, SAMPLE_LENGTH).replace(/"[^"]*("|$)/g, '""');
  return SIGNS.find(([, sign]) => sign.test(code))?.[0];
}

/** The commonest of rows' languages. Directives and comments are alike in every assembler, so they count for any. */
export function commonest(languages: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const language of languages) counts.set(language, (counts.get(language) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).map(([language]) => language);
  return (ranked[0] === ASSEMBLER && ranked.find((language) => language.endsWith(` ${ASSEMBLER}`))) || ranked[0];
}
