import { PROGRAM_START, SYSTEM } from "../../media/zx81/system-variables.ts";
import type { KnownAddress } from "../definition.ts";

type Described = readonly [name: keyof typeof SYSTEM, size: 1 | 2, meaning: string];

const SYSTEM_VARIABLES: readonly Described[] = [
  ["ERR_NR", 1, "one less than the report code"],
  ["RAMTOP", 2, "the first address above BASIC's memory; NEW heeds a change"],
  ["PPC", 2, "the number of the line being run"],
  ["D_FILE", 2, "the address of the display file"],
  ["DF_CC", 2, "the address of the PRINT position in the display file"],
  ["VARS", 2, "the address of the variables"],
  ["E_LINE", 2, "the address of the line being typed, where a saved file ends"],
  ["STKEND", 2, "the address at which free memory starts"],
  ["DF_SZ", 1, "the rows kept for the lower screen; 0 lets PRINT use all 24"],
  ["LAST_K", 2, "the keys down at the last frame; 255 in both bytes for none"],
  ["DB_ST", 1, "the state of the keyboard's debouncing"],
  ["MARGIN", 1, "blank lines above and below the picture: 55 on PAL, 31 on NTSC"],
  ["NXTLIN", 2, "the address of the next line to run"],
  ["SEED", 2, "the seed of RND"],
  ["FRAMES", 2, "counts television frames down"],
  ["CDFLAG", 1, "bit 7 is set in SLOW mode"],
  ["PRBUFF", 1, "the printer's buffer, of 33 bytes"],
];

/** After the first line's number, length and REM. */
const FIRST_REMARK = PROGRAM_START + 5;

export const KNOWN_ADDRESSES: readonly KnownAddress[] = [
  ...SYSTEM_VARIABLES.flatMap(([name, size, meaning]) => [
    { address: SYSTEM[name], name, meaning },
    ...(size === 2 ? [{ address: SYSTEM[name] + 1, name: `${name}+1`, meaning: `high byte of ${name}` }] : []),
  ]),
  { address: SYSTEM.S_POSN, name: "S_POSN", meaning: "the PRINT column, counted down from 33" },
  { address: SYSTEM.S_POSN + 1, name: "S_POSN+1", meaning: "the PRINT row, counted down from 24" },
  { address: PROGRAM_START, name: "PROGRAM", meaning: "the first line's number, high byte first" },
  { address: PROGRAM_START + 1, name: "PROGRAM+1", meaning: "0 here makes line 1 into line 0, which cannot be edited" },
  { address: FIRST_REMARK, name: "FIRST REM", meaning: "the text of a first-line REM, where machine code is kept" },
];
