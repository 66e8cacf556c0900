/** Documented locations, which are the same in every operating system and BASIC for these machines. */

export const OS = {
  bootFlag: 0x09,
  dosvec: 0x0a,
  dosini: 0x0c,
  rtclok: 0x12,
  status: 0x30,
  ftype: 0x3e,
  critic: 0x42,
  atract: 0x4d,
  cdtmv1: 0x218,
  srtimr: 0x22b,
  sdmctl: 0x22f,
  sdlstl: 0x230,
  coldst: 0x244,
  gprior: 0x26f,
  invflg: 0x2b6,
  shflok: 0x2be,
  pcolr0: 0x2c0,
  runad: 0x2e0,
  initad: 0x2e2,
  keydel: 0x2f1,
  ch1: 0x2f2,
  chbas: 0x2f4,
  ch: 0x2fc,
  hatabs: 0x31a,
  iocb0: 0x340,
  /** In the screen editor's table of routines, which holds each address less one. */
  editorPut: 0xe406,
  ciov: 0xe456,
  siov: 0xe459,
  coldsv: 0xe477,
} as const;

/** What CH holds when no key waits. */
export const NO_KEY = 0xff;

/** The device control block, which holds a request to SIO. */
export const DCB = {
  device: 0x300,
  unit: 0x301,
  command: 0x302,
  status: 0x303,
  buffer: 0x304,
  length: 0x308,
  aux: 0x30a,
} as const;

/** Offsets in an I/O control block. */
export const IOCB = { command: 2, buffer: 4, mode: 10, sector: 12, byte: 14 } as const;

export const BASIC = {
  vntp: 0x82,
  vvtp: 0x86,
  stmtab: 0x88,
  stmcur: 0x8a,
  starp: 0x8c,
} as const;

export const BASIC_ROM = 0xa000;
export const BASIC_ROM_END = 0xc000;

/** The statuses that the operating system's calls return, which BASIC shows as error numbers. */
export const IO_STATUS = {
  ok: 1,
  lastByte: 3,
  notOpen: 133,
  readOnly: 135,
  endOfFile: 136,
  timeout: 138,
  refused: 139,
  checksum: 143,
  noSuchDrive: 160,
  diskFull: 162,
  wrongFile: 164,
  badPoint: 166,
  locked: 167,
  badCommand: 168,
  notFound: 170,
} as const;

/**
 * How every Atari BASIC begins a statement, with Y at its place in the line:
 * LDA (STMCUR),Y; STA next; TYA (in Atari's own); INY; LDA (STMCUR),Y; INY; STY index.
 */
export const STATEMENT_START = /\xb1\x8a\x85.\x98?\xc8\xb1\x8a\xc8\x84/s;
