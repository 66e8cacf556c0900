/** Places in the 48K ROM. The names in capitals are those of Logan and O'Hara's disassembly. */

export const ROM_SIZE = 0x4000;

/** Where the machine stops the CPU to look at it. */
export const TRAP = {
  /** In SA-BYTES, with the flag in A, the start in IX and the length in DE. */
  saveBlock: 0x04d0,
  /** LD-BREAK, with the flag and the load-or-verify carry in AF', the start in IX and the length in DE. */
  loadBlock: 0x056b,
  /** SA-ALL: a SAVE, LOAD, VERIFY or MERGE starts. */
  tapeCommand: 0x075a,
  /** MAIN-2: the editor is about to take over. */
  editor: 0x12ac,
  /** MAIN-G, with the report's code in A. */
  report: 0x1313,
  /** NEXT-LINE, with PPC set. */
  line: 0x1bd1,
  inkeyFunction: 0x2634,
  inFunction: 0x34a8,
  /** With the address in BC. */
  peekFunction: 0x34af,
} as const;

/** The opcode at each trap. The interpreter looks for traps in these instructions alone. */
export const TRAP_OPCODES: Record<keyof typeof TRAP, number> = {
  saveBlock: 0x08,
  loadBlock: 0xc0,
  tapeCommand: 0x3a,
  editor: 0x3e,
  report: 0xf5,
  line: 0x22,
  inkeyFunction: 0x01,
  inFunction: 0xed,
  peekFunction: 0x0a,
};

export const ROM = {
  /** LD-BYTES and its subroutines. */
  loader: { start: 0x0556, end: 0x0605 },
  /** The RET that ends LD-BYTES. */
  loaderExit: 0x05e2,
  /** ED-ERROR, to which ERR_SP points while the editor runs. */
  editorError: 0x107f,
  /** KEY-INPUT, up to where it finds no key. */
  keyInput: { start: 0x10a8, end: 0x10b5 },
  reportMessages: 0x1391,
  /** WAIT-KEY1, which calls INPUT-AD until that returns with the carry set. */
  waitKeyLoop: { start: 0x15de, end: 0x15e4 },
  afterInputCall: 0x15e1,
  /** INPUT-AD, CALL-SUB and CALL-JUMP, on the way to a channel's routine and back. */
  channelCall: { start: 0x15e6, end: 0x162d },
  channelReturn: { start: 0x15fe, end: 0x1601 },
  /** Just after the HALT in PAUSE, whose count in BC stays 0 if it is endless. */
  pauseHalted: 0x1f3e,
  font: 0x3d00,
} as const;

export function isWithin(range: { start: number; end: number }, address: number): boolean {
  return address >= range.start && address < range.end;
}
