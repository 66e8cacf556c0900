import { atariBasic, turboBasic } from "../../../tokenizers/atari/dialect.ts";
import { needsTurbo } from "../../../tokenizers/atari/read-back.ts";
import { SAVE_HEADER_SIZE, saveFileSize } from "../../../tokenizers/atari/save-file.ts";
import { TURBO_NAME } from "../../../tokenizers/atari/turbo-tokens.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { ATARI_FILING } from "../../media/atari/filing.ts";
import { ATARI_FORMATS } from "../../media/atari/formats.ts";
import { FIRST_PROGRAM, isInterpreter, startingProgram } from "../../media/atari/turbo-basic.ts";
import type { Extension, MachineConfig, MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { bootPlanFor, startsInterpreter } from "./boot-plan.ts";
import { KEYBOARD_800, KEYBOARD_XL } from "./keyboard.ts";
import { BASIC_ROM } from "./locations.ts";
import { problemsOn800, problemsOnXl } from "./model-problems.ts";
import { ATARI_800, ATARI_800XL, BASICS, type Model } from "./models.ts";

/** Below the program lie the system's seven pages and BASIC's buffer; above it, the text screen and its list. */
const PROGRAM_START = 0x800;
const TEXT_SCREEN_BYTES = 993;
/** For the command that starts the program. */
const DIRECT_LINE_BYTES = 32;

/** From its buffer's end to the end of RAM, which has no cartridge in it. */
const TURBO_SPACE = 0xc000 - 0x3729;

function tooBig(
  { bytes }: Program,
  { ramKb }: MachineConfig,
  space = Math.min(ramKb * 1024, BASIC_ROM) - PROGRAM_START,
): string | null {
  const room = space - TEXT_SCREEN_BYTES - DIRECT_LINE_BYTES;
  const size = Math.max(bytes.length, saveFileSize(bytes)) - SAVE_HEADER_SIZE;
  return size > room ? `the program takes ${size} bytes, and an Atari with ${ramKb} KB has room for ${room}` : null;
}

function turboOn(plain: MachineDefinition): Extension {
  return {
    name: TURBO_NAME,
    machine: {
      ...plain,
      dialect: turboBasic,
      isExtended: true,
      tooBig: (program, config) => tooBig(program, config, TURBO_SPACE),
      bootOf: (medium, isAsked) => bootPlanFor(medium, isAsked, true),
    },
    model: ATARI_800XL.name,
    runs({ files, chosen }) {
      const { program } = files[chosen];
      return program !== undefined && (needsTurbo(program.bytes) || chosen === startingProgram(files));
    },
    isCarriedBy: (files) => files.some(isInterpreter),
    startingName: (image) => (startsInterpreter(image) ? FIRST_PROGRAM : undefined),
  };
}

function define(model: Model, own: Pick<MachineDefinition, "keyboard" | "modelProblems">): MachineDefinition {
  const { name, title, ramSizesKb, joystickPorts, systems } = model;
  const plain: MachineDefinition = {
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
      keys: /GET |INKEY\$|PEEK\((75[34]|764|53769|53775|[A-Z]\w*)\)/,
    },
    tooBig,
    bootOf: (medium, isAsked) => bootPlanFor(medium, isAsked, false),
    async create(firmware, config) {
      return (await import("./machine.ts")).createMachine(this, model, firmware, config);
    },
  };
  return { ...plain, extension: turboOn(plain) };
}

export const atari800 = define(ATARI_800, { keyboard: KEYBOARD_800, modelProblems: problemsOn800 });
export const atari800xl = define(ATARI_800XL, { keyboard: KEYBOARD_XL, modelProblems: problemsOnXl });
