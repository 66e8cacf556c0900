/** What each model is made of, and the places in its ROMs. Names in capitals are from Logan and O'Hara's disassembly. */
import { KEYWORDS_OF_2068 } from "../../../tokenizers/spectrum/characters.ts";
import type { UlaTiming } from "../../chips/spectrum-ula.ts";
import type { SnapshotMachine } from "../../media/spectrum/snapshot-record.ts";
import type { MachineDefinition } from "../definition.ts";

export const ROM_SIZE = 0x4000;

/** Where the machine stops the CPU to look at it. */
const TRAPS_OF_48K = {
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
};

interface Range {
  start: number;
  end: number;
}

export interface Model extends Pick<MachineDefinition, "title" | "ramSizesKb" | "firmware" | "videos"> {
  name: SnapshotMachine;
  timing: UlaTiming;
  /** What LOAD leaves of BASIC's RAM: the display, system variables, graphics, stack, tape headers and 80 spare bytes. */
  reservedBytes: number;
  /** By the slot of `firmware` whose ROM holds them. */
  traps: Record<string, Partial<typeof TRAPS_OF_48K & { menu: number }>>;
  /** The opcodes at those places. The interpreter looks for traps in these instructions alone. */
  trapOpcodes: readonly number[];
  /** The ROM that BASIC sees. */
  rom: typeof ROM_OF_48K;
  tape: typeof TAPE_OF_48K & {
    /** Where SAVE waits for a key, if it reads the keyboard for itself. */
    keyLoop?: Range;
  };
  /** The 128's own editor, which starts with a menu and takes keywords letter by letter. */
  editor?: {
    slot: string;
    keyLoops: readonly Range[];
    /** The addresses of the messages of the reports from `a` on. */
    reportMessages: number;
    /** Where it shows its menu. */
    menu: number;
    /** BANK_M, its copy of the paging port. */
    pagingCopy: number;
    /** Two bytes that count the frames until it next looks for a keypad. */
    keypadTimer: number;
  };
  /** Keywords that are keyed as a character, or as DELETE. */
  characterKeywords?: ReadonlyMap<number, string>;
  /** What the firmware copies to RAM, to page its ROMs from there. */
  routinesInRam: readonly Range[];
}

const TAPE_OF_48K = {
  slot: "rom",
  /** LD-BYTES and its subroutines. */
  loader: { start: 0x0556, end: 0x0605 },
  /** The RET that ends LD-BYTES. */
  loaderExit: 0x05e2,
};

const ROM_OF_48K = {
  slot: "rom",
  /** ED-ERROR, to which ERR_SP points while the editor runs. */
  editorError: 0x107f,
  /** KEY-INPUT, up to where it finds no key. */
  keyInput: { start: 0x10a8, end: 0x10b5 },
  reportMessages: 0x1391,
  lastReport: 27,
  /** WAIT-KEY1, which calls INPUT-AD until that returns with the carry set. */
  waitKeyLoop: { start: 0x15de, end: 0x15e4 },
  afterInputCall: 0x15e1,
  /** INPUT-AD, CALL-SUB and CALL-JUMP, on the way to a channel's routine and back. */
  channelCall: { start: 0x15e6, end: 0x162d },
  channelReturn: { start: 0x15fe, end: 0x1601 },
  /** Just after the HALT in PAUSE, whose count in BC stays 0 if it is endless. */
  pauseHalted: 0x1f3e,
  font: 0x3d00,
};

export const SPECTRUM_48: Model = {
  name: "spectrum48",
  title: "ZX Spectrum 48K",
  ramSizesKb: [48, 16],
  firmware: { rom: ["spectrum-48"] },
  videos: ["pal"],
  timing: {
    cyclesPerSecond: 3_500_000,
    lineCycles: 224,
    frameCycles: 69_888,
    interruptCycles: 32,
    firstPixel: 14_336,
    firstContended: 14_335,
    firstFloating: 14_338,
  },
  reservedBytes: 7676,
  traps: { rom: TRAPS_OF_48K },
  trapOpcodes: [0x01, 0x08, 0x0a, 0x22, 0x3a, 0x3e, 0xc0, 0xed, 0xf5],
  rom: ROM_OF_48K,
  tape: TAPE_OF_48K,
  routinesInRam: [],
};

const MENU_OF_128 = 0x259f;

/** Its second ROM is the 48K's with a few patches. The first has the editor, and its own loop over statements. */
export const SPECTRUM_128: Model = {
  name: "spectrum128",
  title: "ZX Spectrum 128",
  ramSizesKb: [128],
  firmware: { editor: ["spectrum-128-editor"], basic: ["spectrum-128-basic"] },
  videos: ["pal"],
  timing: {
    cyclesPerSecond: 3_546_900,
    lineCycles: 228,
    frameCycles: 70_908,
    interruptCycles: 36,
    firstPixel: 14_362,
    firstContended: 14_361,
    firstFloating: 14_364,
  },
  reservedBytes: SPECTRUM_48.reservedBytes,
  traps: {
    editor: { editor: 0x25cb, menu: MENU_OF_128, report: 0x034e, line: 0x1882 },
    // The editor's ROM enters SA-ALL just after its test for SAVE.
    basic: { ...TRAPS_OF_48K, tapeCommand: 0x0761 },
  },
  trapOpcodes: [0x01, 0x08, 0x0a, 0x21, 0x22, 0x3e, 0xc0, 0xdd, 0xe5, 0xed, 0xf5],
  rom: { ...ROM_OF_48K, slot: "basic" },
  tape: { ...TAPE_OF_48K, slot: "basic" },
  editor: {
    slot: "editor",
    keyLoops: [
      { start: 0x25e3, end: 0x25e7 },
      { start: 0x3683, end: 0x3687 },
    ],
    reportMessages: 0x046c,
    menu: MENU_OF_128,
    pagingCopy: 0x5b5c,
    keypadTimer: 0x5b88,
  },
  routinesInRam: [{ start: 0x5b00, end: 0x5b58 }],
};

/** Its home ROM has the Spectrum's routines at other addresses, and its extension ROM has the tape's. */
export const TS_2068: Model = {
  name: "ts2068",
  title: "Timex Sinclair 2068",
  ramSizesKb: [48],
  firmware: { home: ["ts2068-home"], extension: ["ts2068-extension"] },
  videos: ["ntsc"],
  timing: {
    cyclesPerSecond: 3_528_000,
    lineCycles: 224,
    frameCycles: 58_688,
    interruptCycles: 32,
    firstPixel: 9169,
    firstContended: 9168,
    firstFloating: 9171,
  },
  reservedBytes: 10_631,
  traps: {
    home: {
      editor: 0x0e32,
      report: 0x0ee3,
      line: 0x1b27,
      inkeyFunction: 0x29f2,
      inFunction: 0x3867,
      peekFunction: 0x386e,
    },
    extension: { saveBlock: 0x0076, loadBlock: 0x0111, tapeCommand: 0x04c9 },
  },
  trapOpcodes: SPECTRUM_48.trapOpcodes,
  rom: {
    slot: "home",
    editorError: 0x0be5,
    keyInput: { start: 0x0c0e, end: 0x0c1b },
    reportMessages: 0x0f65,
    lastReport: 28,
    waitKeyLoop: { start: 0x11d9, end: 0x11df },
    afterInputCall: 0x11dc,
    channelCall: { start: 0x11e1, end: 0x1265 },
    channelReturn: { start: 0x1202, end: 0x1205 },
    pauseHalted: 0x1ff3,
    font: 0x3d00,
  },
  tape: {
    slot: "extension",
    loader: { start: 0x00fc, end: 0x01ab },
    loaderExit: 0x0188,
    keyLoop: { start: 0x08b5, end: 0x08be },
  },
  characterKeywords: KEYWORDS_OF_2068,
  routinesInRam: [{ start: 0x6200, end: 0x6840 }],
};

export const MODELS: readonly Model[] = [SPECTRUM_48, SPECTRUM_128, TS_2068];

export function isWithin(range: Range, address: number): boolean {
  return address >= range.start && address < range.end;
}
