import type { KnownAddress } from "../definition.ts";

/** Each one's address, size in bytes and meaning, under its name in the manual. */
const TABLE = {
  KSTATE: [23552, 8, "the keys that are held"],
  LAST_K: [23560, 1, "the last key pressed"],
  REPDEL: [23561, 1, "frames before a held key repeats"],
  REPPER: [23562, 1, "frames between a key's repeats"],
  DEFADD: [23563, 2, "the arguments of the FN being evaluated"],
  CHARS: [23606, 2, "the font's address, less 256"],
  RASP: [23608, 1, "the length of the warning buzz"],
  PIP: [23609, 1, "the length of the key click"],
  ERR_NR: [23610, 1, "the report's code, less 1"],
  FLAGS: [23611, 1, "BASIC's flags; bit 5 is set by a new key"],
  TV_FLAG: [23612, 1, "the screen's flags"],
  ERR_SP: [23613, 2, "where the stack holds the error handler's address"],
  MODE: [23617, 1, "the cursor: 1 is E and 2 is G"],
  NEWPPC: [23618, 2, "the line to jump to"],
  NSPPC: [23620, 1, "the statement to jump to; POKE it to force the jump"],
  PPC: [23621, 2, "the current line"],
  SUBPPC: [23623, 1, "the current statement"],
  BORDCR: [23624, 1, "the border's colour times 8, and the lower screen's attributes"],
  E_PPC: [23625, 2, "the line with the program cursor"],
  VARS: [23627, 2, "the start of the variables"],
  CHANS: [23631, 2, "the start of the channels"],
  PROG: [23635, 2, "the start of the program"],
  NXTLIN: [23637, 2, "the address of the next line"],
  DATADD: [23639, 2, "the end of the last DATA item read"],
  E_LINE: [23641, 2, "the start of the line being typed"],
  K_CUR: [23643, 2, "the address of the cursor"],
  CH_ADD: [23645, 2, "the address of the next character to interpret"],
  WORKSP: [23649, 2, "the start of the workspace"],
  STKBOT: [23651, 2, "the bottom of the calculator's stack"],
  STKEND: [23653, 2, "the start of free memory"],
  FLAGS2: [23658, 1, "more flags; 8 is CAPS LOCK"],
  DF_SZ: [23659, 1, "the rows of the lower screen"],
  OLDPPC: [23662, 2, "the line that CONTINUE goes to"],
  FLAGX: [23665, 1, "INPUT's flags"],
  SEED: [23670, 2, "the seed of RND"],
  FRAMES: [23672, 3, "frames since power-on"],
  UDG: [23675, 2, "the address of the first user-defined graphic"],
  COORDS: [23677, 2, "x and y of the last point plotted"],
  P_POSN: [23679, 1, "33 less the printer's column"],
  DF_CC: [23684, 2, "the address of the PRINT position"],
  S_POSN: [23688, 2, "33 less the PRINT column, and 24 less the row"],
  SCR_CT: [23692, 1, "one more than the rows that scroll before scroll?"],
  ATTR_P: [23693, 1, "the permanent colours"],
  MASK_P: [23694, 1, "which permanent colours are transparent"],
  ATTR_T: [23695, 1, "the temporary colours"],
  P_FLAG: [23697, 1, "OVER, INVERSE, INK 9 and PAPER 9"],
  RAMTOP: [23730, 2, "the last byte of BASIC's memory"],
  P_RAMT: [23732, 2, "the last byte of RAM"],
} as const;

export type SystemVariable = keyof typeof TABLE;

export const addressOf = (name: SystemVariable): number => TABLE[name][0];

/** Bits of FLAGS, TV_FLAG and FLAGX. */
export const FLAGS = { letterMode: 0x08, newKey: 0x20, running: 0x80 } as const;
export const TV_FLAG = { redrawEditLine: 0x08 } as const;
export const FLAGX = { input: 0x20, inputLine: 0x80 } as const;

/** With each byte of each. */
function knownVariables(table: Readonly<Record<string, readonly [number, number, string]>>): KnownAddress[] {
  return Object.entries(table).flatMap(([name, [address, size, meaning]]) =>
    Array.from({ length: size }, (_, offset) => ({
      address: address + offset,
      name: offset === 0 ? name : `${name}+${offset}`,
      meaning,
    })),
  );
}

/** The 2068 has them elsewhere. */
export const ROUTINES_OF_SPECTRUM: readonly KnownAddress[] = [
  { address: 3435, name: "CLS", meaning: "clears the screen" },
  { address: 3582, name: "CL-SC-ALL", meaning: "scrolls the whole screen up a row" },
  { address: 7962, name: "FREE-MEM", meaning: "65536 less this routine's result is the free memory" },
];

const ON_EVERY_MODEL: readonly KnownAddress[] = [
  { address: 0, name: "START", meaning: "resets the machine" },
  { address: 15616, name: "CHAR-SET", meaning: "the ROM's font" },
  { address: 16384, name: "display file", meaning: "the screen's pixels" },
  { address: 22528, name: "attributes", meaning: "the screen's colours" },
  ...knownVariables(TABLE),
  { address: 65368, name: 'USR "a"', meaning: "the user-defined graphics of a 48K machine" },
];

const PRINTER_BUFFER = { address: 23296, name: "printer buffer", meaning: "256 bytes that often hold machine code" };

export const ADDRESSES_OF_48K: readonly KnownAddress[] = [...ON_EVERY_MODEL, ...ROUTINES_OF_SPECTRUM, PRINTER_BUFFER];

export const ADDRESSES_OF_128: readonly KnownAddress[] = [
  ...ON_EVERY_MODEL,
  ...ROUTINES_OF_SPECTRUM,
  ...knownVariables({
    BANK_M: [23388, 1, "the last byte sent to port 32765, which BASIC sends again"],
    BAUD: [23391, 2, "the length of a bit on the serial socket"],
    COL: [23395, 1, "the printer's column"],
    WIDTH: [23396, 1, "the printer's width"],
  }),
];

export const ADDRESSES_OF_2068: readonly KnownAddress[] = [
  ...ON_EVERY_MODEL,
  PRINTER_BUFFER,
  ...knownVariables({
    ERRLN: [23734, 2, "the line that ON ERR goes to"],
    ERRC: [23736, 2, "the line of the last error that ON ERR caught"],
    ERRS: [23738, 1, "the statement of that error"],
    ERRT: [23739, 1, "the report code of that error"],
    VIDMOD: [23746, 1, "the video mode; not 0 once the second display file is open"],
  }),
  { address: 24576, name: "second display file", meaning: "the second screen, hi-colour attributes or odd columns" },
  { address: 26710, name: "program", meaning: "the first line; a first REM's text starts at 26715" },
];

export class SystemVariables {
  private readonly memory: Uint8Array;

  constructor(memory: Uint8Array) {
    this.memory = memory;
  }

  get(name: Exclude<SystemVariable, "KSTATE">): number {
    const [address, size] = TABLE[name];
    let value = 0;
    for (let offset = size - 1; offset >= 0; offset--) value = (value << 8) | this.memory[address + offset];
    return value;
  }

  set(name: Exclude<SystemVariable, "KSTATE">, value: number): void {
    const [address, size] = TABLE[name];
    for (let offset = 0; offset < size; offset++) this.memory[address + offset] = value >> (8 * offset);
  }

  has(name: "FLAGS" | "TV_FLAG" | "FLAGX", bit: number): boolean {
    return (this.get(name) & bit) !== 0;
  }

  /** KSTATE has two slots. Each holds a key's own code until 5 frames after it is let go, and is then negative. */
  keySlots(): [number, number] {
    return [this.memory[addressOf("KSTATE")], this.memory[addressOf("KSTATE") + 4]];
  }

  forgetKeys(): void {
    this.memory.set([0xff, 0, 0, 0, 0xff, 0, 0, 0], addressOf("KSTATE"));
    this.set("FLAGS", this.get("FLAGS") & ~FLAGS.newKey);
    this.set("LAST_K", 0x0d);
  }
}
