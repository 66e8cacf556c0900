import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { SAVE_HEADER_SIZE, saveFileSize } from "../../../tokenizers/atari/save-file.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { ATARI_FILING } from "../../media/atari/filing.ts";
import { ATARI_FORMATS } from "../../media/atari/formats.ts";
import type { MachineConfig, MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { KEYBOARD_800, KEYBOARD_XL } from "./keyboard.ts";
import { BASIC_ROM } from "./locations.ts";
import { problemsOn800, problemsOnXl } from "./model-problems.ts";
import { ATARI_800, ATARI_800XL, BASICS, type Model } from "./models.ts";

/** Below the program lie the system's seven pages and BASIC's buffer; above it, the text screen and its list. */
const PROGRAM_START = 0x800;
const TEXT_SCREEN_BYTES = 993;
/** For the command that starts the program. */
const DIRECT_LINE_BYTES = 32;

function tooBig({ bytes }: Program, { ramKb }: MachineConfig): string | null {
  const room = Math.min(ramKb * 1024, BASIC_ROM) - PROGRAM_START - TEXT_SCREEN_BYTES - DIRECT_LINE_BYTES;
  const size = Math.max(bytes.length, saveFileSize(bytes)) - SAVE_HEADER_SIZE;
  return size > room ? `the program takes ${size} bytes, and an Atari with ${ramKb} KB has room for ${room}` : null;
}

function define(model: Model, own: Pick<MachineDefinition, "keyboard" | "modelProblems">): MachineDefinition {
  const { name, title, ramSizesKb, joystickPorts, systems } = model;
  return {
    ...own,
    name,
    title,
    ramSizesKb,
    joystickPorts,
    firmware: { os: systems, basic: [...BASICS.keys()] },
    family: "atari",
    dialect: atariBasic,
    formats: ATARI_FORMATS,
    filing: ATARI_FILING,
    videos: ["ntsc", "pal"],
    knownAddresses: KNOWN_ADDRESSES,
    hasArtifacts: true,
    hasPaces: true,
    inputPatterns: {
      joystick: /(STICK|STRIG)\(|PEEK\((63[2-5]|64[4-7]|5326[4-7]|5401[67])\)/,
      keys: /GET #|PEEK\((75[34]|764|53769|53775|[A-Z]\w*)\)/,
    },
    tooBig,
    async create(firmware, config) {
      return (await import("./machine.ts")).createMachine(this, model, firmware, config);
    },
  };
}

export const atari800 = define(ATARI_800, { keyboard: KEYBOARD_800, modelProblems: problemsOn800 });
export const atari800xl = define(ATARI_800XL, { keyboard: KEYBOARD_XL, modelProblems: problemsOnXl });
