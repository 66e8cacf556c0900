/** Statements to put before Turbo-BASIC XL itself. Whether each is lawful is for it to say. */
import { FUNCTIONS, STATEMENTS } from "../../../tokenizers/atari/tokens.ts";
import { TURBO_OPERANDS, TURBO_STATEMENTS } from "../../../tokenizers/atari/turbo-tokens.ts";

const NAMES = [...STATEMENTS, ...TURBO_STATEMENTS];
// biome-ignore format: a table
const ARGUMENTS = [
  "", "A", "A$", "1,2", "1,2,3", "1,2,3,4", '"D:X"', "#1", "#1,A", "#1;A,B", "#1,2,3", "#A", "-", '1,2,"X"',
];
const CALLS = ["", "(1)", "(A$)", "(A$,B$)", "(A$,B$,2)", "X"];

export const EACH_STATEMENT = NAMES.flatMap((name) => ARGUMENTS.map((rest) => `${name} ${rest}`.trim()));

export const EACH_OPERAND = [...FUNCTIONS, ...TURBO_OPERANDS]
  .flatMap((name) => [
    ...CALLS.map((rest) => `? ${name}${rest}`),
    `A=1${name} B`,
    `LET ${name}=1`,
    `LET ${name} =A$`,
    // The interpreter's syntax lets # pass for an operator, which it cannot run.
  ])
  .filter((text) => text !== "? GO#X");

export const ABBREVIATIONS = [
  ...new Set(NAMES.flatMap((name) => [1, 2, 3, 4].map((size) => `${name.slice(0, size)}.`))),
].flatMap((short) => [short, `${short}A`, `${short}1,2`]);

// biome-ignore format: a table
export const ODD_CASES = [
  "A=$F", "A=$0F+$100-$FFFF", "A=$00001", "A=$12345", "A=$ 1f", "A=$", "A=$G", "A=$1E5", "IF A THEN $10", "GOTO %1",
  "IF A THEN %1", "IF A THEN 10:END", "IF A", "IF A:B=1:ELSE:B=2:ENDIF", "IF A THEN", "IF A THEN ? 1:? 2", "IF A B=1",
  "A=--B", "A=NOT NOT -+B", "A=-1", "A=1- -2", "A=NOT", "A=NOTB", "A=B&3!4 EXOR 5 DIV 6 MOD 7", "A=(B)MOD(C)", "A=BMODC",
  "A=RND*2", "A=RND (1)", "A=TIME+ERR*ERL", "TIMER=1", "A=TIMER", "A=ERROR", "A=%0+%1*%2-%3", "A=%4", "DOG=1", "LET DOG=1",
  'A$="A""B"', 'A$=""""', 'A$=""', 'A$="OPEN', 'A$="A""', 'IF INKEY$="" THEN 10', "IF TIME$>A$ THEN 10", "A$=HEX$(1)",
  'TIME$="120000"', 'TIME$ ="120000"', "A$=INKEY$", "A$=INKEY$(1)", "A$(1,2)=B$(3)", "A=DEC(HEX$(ASC(A$)))",
  "MY_NAME=_1+A_", "_=1", "DIM MY_$(3),T_(2,2)", "DIM A(1),", "DIM A(1),,", "for i=1 to 9 step 2:print i:next i",
  'INPUT "NAME";A$,B', 'INPUT "NAME",A', 'INPUT "NAME" A', "INPUT A,", "INPUT A(1)", "READ A,B$,", "GET A,B", "PUT 1,2",
  "ON A EXEC ONE,TWO", "ON A GO# ONE,TWO", "ON A GOTO 1,2", "ON A GOSUB 1,", "EXEC ONE:ONE=1", "A=1:PROC ONE", "A=1:# ONE",
  "PROC ONE:? 1:ENDPROC", "#ONE:GO#ONE", "GO #ONE", "EXEC ONE$", "EXEC ONE(", "EXEC TO", "EXEC SIN:END", "EXEC INT :END",
  "------", "-- TITLE", "A=1:-- TITLE", "A=1:--", "*F +", "*L+:*B-", "TRACE +", "LIST 1,", 'LIST "P:",1,', 'LIST "P:",',
  "OPEN #1,4,0,A$", "XIO 1,#1,2,3,A$", "LOCATE 1,2,A", "NOTE #1,A,B", "NOTE #1,A(1),B", "STATUS #1,A(1)", "NEXT I,J",
  "? #6", "? #6;;A,,B$;", "? A$=B$;1", "TEXT 1,2,A$<B$", "A=USR(1,2,3)", "REM  TWO SPACES", "DATA  a,b:c", "A=1:", "A=1::B=2",
  "CIRCLE 1,2,3,4,5", "SOUND:SOUND", "A=1.5E+10+.05", "ENDPROC:END:ENDIF", "ENDING=1",
];
