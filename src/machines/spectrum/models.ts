/** What each model is made of, and the places in its ROMs. Names in capitals are from Logan and O'Hara's disassembly. */
import type { UlaTiming } from "../../chips/spectrum-ula.ts";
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

export interface Model extends Pick<MachineDefinition, "name" | "title" | "ramSizesKb" | "firmware"> {
  timing: UlaTiming;
  /** What LOAD leaves of the RAM: the display, system variables, graphics, stack, tape headers and 80 spare bytes. */
  reservedBytes: number;
  /** By the slot of `firmware` whose ROM holds them. The first slot's ROM is paged in at power-on. */
  traps: Record<string, Partial<typeof TRAPS_OF_48K>>;
  /** The opcodes at those places. The interpreter looks for traps in these instructions alone. */
  trapOpcodes: readonly number[];
  rom: typeof ROM_OF_48K;
}

const ROM_OF_48K = {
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
};

export const SPECTRUM_48: Model = {
  name: "spectrum48",
  title: "ZX Spectrum 48K",
  ramSizesKb: [48, 16],
  firmware: { rom: ["spectrum-48"] },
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
};

export const MODELS: readonly Model[] = [SPECTRUM_48];

export function isWithin(range: { start: number; end: number }, address: number): boolean {
  return address >= range.start && address < range.end;
}
