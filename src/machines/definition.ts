import type { Dialect, LineProblem, ParsedLine, Program } from "../../tokenizers/dialect.ts";
import type { Firmware, FirmwareSlots } from "../firmware/firmware.ts";
import type { Filing, Format, Image, ImageEntry } from "../media/format.ts";
import type { Medium } from "../media/medium.ts";
import type { Machine } from "./machine.ts";

export type Video = "pal" | "ntsc";

/** `period` slows a replacement firmware to about the pace of the original. */
export const PACES = ["period", "firmware"] as const;
export type Pace = (typeof PACES)[number];

export interface MachineConfig {
  video: Video;
  ramKb: number;
  /** Show the colours that a composite NTSC picture gives to fine patterns. */
  artifacts?: boolean;
  pace?: Pace;
}

export interface Key {
  /** In capitals, as scripts name it: `A`, `1`, `SPACE`, `ENTER`, `SHIFT`. */
  name: string;
  aliases?: readonly string[];
  label: string;
  /** Whatever else is printed on or around the key, each with the keys to press in turn (a chord a step) for it. */
  legends?: readonly { text: string; presses: readonly (readonly string[])[] }[];
  /** In units of a letter key; 1 by default. */
  width?: number;
  /** `KeyboardEvent.code` of the host keys in the same position. */
  codes: readonly string[];
  /** Held while another key is pressed. */
  modifier?: boolean;
}

export interface Keyboard {
  /** As laid out on the machine. */
  rows: readonly (readonly Key[])[];
  /** Each keyword is one key, which `Machine.type` takes in braces: `{FOR}`. */
  hasKeywordKeys?: boolean;
  /**
   * The keys to hold together for a character or for a named `KeyboardEvent.key` such as `ArrowUp` or `Backspace`.
   * `null` where no single chord gives it, though `Machine.type` may still manage.
   */
  chordFor(hostKey: string): readonly string[] | null;
}

/** An address that listings PEEK, POKE or CALL. */
export interface KnownAddress {
  address: number;
  name: string;
  meaning: string;
}

/** What the whole listing tells of one of its lines. */
export interface ListingFacts {
  notation: string;
  /** The variables that some line gives a value to, as pieces name them. */
  assigned: ReadonlySet<string>;
}

/**
 * A problem that a line has on one model, and the model of the same family on which it has none. The code
 * `needs-hardware` is for what no model has.
 */
export interface ModelProblem extends LineProblem {
  worksOn?: string;
}

/** A start from power-on, in which the machine's BASIC is not asked to load anything. */
export interface Boot {
  /** What is done, as a sentence. */
  note: string;
  /** Whether a BASIC is left running whose lines and variables can be followed. */
  hasBasic: boolean;
  /** The model for it, unless one is named. */
  model?: string;
}

/** A larger BASIC for the machine, whose interpreter comes on the user's own disk. */
export interface Extension {
  /** As a listing's header `dialect` gives it. */
  name: string;
  /** The same model, with that BASIC for its dialect. */
  machine: MachineDefinition;
  /** The model for it, unless one is named. */
  model: string;
  /** Whether the chosen program is for it. */
  runs(medium: Medium): boolean;
  isCarriedBy(files: readonly ImageEntry[]): boolean;
  /** The name under which the disk would start a program by itself, if it would. */
  startingName(image: Image): string | undefined;
}

/** Everything about a machine that is known without running it. */
export interface MachineDefinition {
  name: string;
  title: string;
  /** Shared by the models that share formats. In the registry a family's default comes first. */
  family: string;
  dialect: Dialect;
  extension?: Extension;
  /** Set in the `machine` of an extension. */
  isExtended?: boolean;
  filing: Filing;
  /** In each of these lists the first is the default. */
  formats: readonly Format[];
  videos: readonly Video[];
  ramSizesKb: readonly number[];
  /** Whether `MachineConfig.artifacts` changes its picture. */
  hasArtifacts?: boolean;
  /** Whether it may start on a replacement firmware, so that `MachineConfig.pace` matters. */
  hasPaces?: boolean;
  joystickPorts: number;
  /** Its joysticks are wired into the keyboard's matrix, so moving one types characters. */
  joysticksType?: boolean;
  /** How a listed line shows that it reads a joystick, or that it may read the keys, as a PEEK at a variable may. */
  inputPatterns?: { joystick: RegExp; keys: RegExp };
  firmware: FirmwareSlots;
  keyboard: Keyboard;
  knownAddresses: readonly KnownAddress[];
  /** Why the program cannot be loaded into this much memory, or `null` if it can. */
  tooBig(program: Program, config: MachineConfig): string | null;
  /** What the line uses that this model lacks, beyond what its dialect reports. */
  modelProblems?(line: ParsedLine, text: string, listing?: ListingFacts): ModelProblem[];
  /**
   * How the medium boots, if it does: because that `isAsked`, or as its chosen file is not for BASIC. Throws a
   * `TypeinError` if it must and cannot. Absent from a machine that boots nothing.
   */
  bootOf?(medium: Medium, isAsked: boolean): Boot | undefined;
  /** Imports the emulator on first use. */
  create(firmware: Firmware, config: MachineConfig): Promise<Machine>;
}
