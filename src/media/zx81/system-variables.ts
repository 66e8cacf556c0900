/** The ZX81's system variables, by the manual's names. Those from VERSN on are saved with a program. */
export const SYSTEM = {
  ERR_NR: 0x4000,
  FLAGS: 0x4001,
  RAMTOP: 0x4004,
  PPC: 0x4007,
  VERSN: 0x4009,
  D_FILE: 0x400c,
  DF_CC: 0x400e,
  VARS: 0x4010,
  E_LINE: 0x4014,
  CH_ADD: 0x4016,
  STKBOT: 0x401a,
  STKEND: 0x401c,
  MEM: 0x401f,
  DF_SZ: 0x4022,
  LAST_K: 0x4025,
  DB_ST: 0x4027,
  MARGIN: 0x4028,
  NXTLIN: 0x4029,
  FLAGX: 0x402d,
  T_ADDR: 0x4030,
  SEED: 0x4032,
  FRAMES: 0x4034,
  PR_CC: 0x4038,
  S_POSN: 0x4039,
  CDFLAG: 0x403b,
  PRBUFF: 0x403c,
  MEMBOT: 0x405d,
} as const;

export const RAM_START = 0x4000;
export const PROGRAM_START = 0x407d;
export const SCREEN_ROWS = 24;
export const SCREEN_COLUMNS = 32;
/** A line's number is stored high byte first; a first byte from here up ends the program. */
export const NOT_A_LINE = 0x40;
