import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { SAVE_HEADER_SIZE, saveFileSize } from "../../../tokenizers/atari/save-file.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { ATARI_FORMATS } from "../../media/atari/formats.ts";
import type { MachineConfig, MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { KEYBOARD_800, KEYBOARD_XL } from "./keyboard.ts";
import { BASIC_ROM } from "./locations.ts";
import { problemsOn800, problemsOnXl } from "./model-problems.ts";

/** Below the program lie the system's seven pages and BASIC's buffer; above it, the text screen and its list. */
const PROGRAM_START = 0x800;
const TEXT_SCREEN_BYTES = 993;
/** For the command that starts the program. */
const DIRECT_LINE_BYTES = 32;
const BASIC_ROMS = ["atari-basic-c", "atari-basic-b", "altirra-basic"];

function tooBig({ bytes }: Program, { ramKb }: MachineConfig): string | null {
  const room = Math.min(ramKb * 1024, BASIC_ROM) - PROGRAM_START - TEXT_SCREEN_BYTES - DIRECT_LINE_BYTES;
  const size = Math.max(bytes.length, saveFileSize(bytes)) - SAVE_HEADER_SIZE;
  return size > room ? `the program takes ${size} bytes, and an Atari with ${ramKb} KB has room for ${room}` : null;
}

const COMMON = {
  family: "atari",
  dialect: atariBasic,
  formats: ATARI_FORMATS,
  videos: ["ntsc", "pal"],
  knownAddresses: KNOWN_ADDRESSES,
  hasArtifacts: true,
  inputPatterns: {
    joystick: /(STICK|STRIG)\(|PEEK\((63[2-5]|64[4-7]|5326[4-7]|5401[67])\)/,
    keys: /GET #|PEEK\((75[34]|764|53769|53775|[A-Z]\w*)\)/,
  },
  tooBig,
} as const;

export const atari800: MachineDefinition = {
  ...COMMON,
  name: "atari800",
  title: "Atari 800",
  ramSizesKb: [48, 32, 16],
  joystickPorts: 4,
  firmware: { os: ["atari-os-b", "altirra-os-800"], basic: BASIC_ROMS },
  keyboard: KEYBOARD_800,
  modelProblems: problemsOn800,
  create: async (firmware, config) => (await import("./machine.ts")).createAtari(firmware, { ...config, xl: false }),
};

export const atari800xl: MachineDefinition = {
  ...COMMON,
  name: "atari800xl",
  title: "Atari 800XL",
  ramSizesKb: [64],
  joystickPorts: 2,
  firmware: { os: ["atari-os-xl", "altirra-os-xl"], basic: BASIC_ROMS },
  keyboard: KEYBOARD_XL,
  modelProblems: problemsOnXl,
  create: async (firmware, config) => (await import("./machine.ts")).createAtari(firmware, { ...config, xl: true }),
};
