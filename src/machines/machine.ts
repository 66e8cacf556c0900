import type { Program } from "../../tokenizers/dialect.ts";
import type { Medium } from "../media/medium.ts";

/** A procedure that needs the machine to run: its driver calls `runFrame` once for each `yield`. */
export type Procedure = Generator<void, void, void>;

export interface LoadRequest {
  /** Its chosen file is started, and the others stay mounted. */
  media: Medium;
  /** Load from the tape signal at real speed, through the ROM's loader. */
  realTape: boolean;
  seed: number;
  /** Start the whole medium from power-on, whatever file is chosen. */
  boot?: boolean;
}

export interface Picture {
  width: number;
  /** Where some of the machine's modes give more pixels to a row, the most that they give. */
  fullWidth?: number;
  height: number;
  /** Indexes into `palette`, row by row, border included. */
  pixels: Uint8Array;
  /** 0xRRGGBB. */
  palette: Uint32Array;
  /** A pixel's width over its height on a television. */
  pixelAspect: number;
}

export type BasicState = "running" | "input" | "stopped" | "error";

/** The processor has stopped for good, though BASIC's state is still `running`. */
export interface Hang {
  /** A 6502's JAM, or a Z80's HALT that no interrupt can end. */
  cause: "jam" | "halt";
  /** Of that instruction. */
  address: number;
  message: string;
}

export interface BasicStatus {
  /** `input` only while the firmware is blocked for a key and none is pending; polling is `running`. */
  state: BasicState;
  /** The current or last line. */
  line: number | null;
  /** BASIC's closing message in its own words. */
  report: string | null;
  /** The report put into words, where it is only a code. */
  explanation?: string;
  hang?: Hang;
  /** The machine's BASIC is off, so there is no line or variable to know. */
  isWithoutBasic?: true;
}

export type BasicValue = number | string | BasicValue[];

/** One table of the hardware panel. */
export interface HardwareTable {
  title: string;
  rows: HardwareRow[];
}

export interface HardwareRow {
  label: string;
  value: string;
  /** A swatch, as 0xRRGGBB. */
  colour?: number;
  /** Marks what a trick rests on, such as a display list line with a DLI. */
  notable?: boolean;
}

/** In the picture's pixels. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where the screen's text lies in the picture. */
export interface TextLayout {
  /** The part inside the border. */
  area: Rectangle;
  /** For each row of `screenText`, its first cell; `null` for a row that shows no text. */
  firstCells: (Rectangle | null)[];
}

/** Reads BASIC's state without changing it. Safe at any moment, whatever memory holds. */
export interface Probe {
  /** Cheap enough to call every frame. */
  status(): BasicStatus;
  /** One string a row, without trailing spaces, with U+FFFD for a cell that is no character. */
  screenText(): string[];
  textLayout(): TextLayout;
  /**
   * Names as LIST shows them, with `()` for an array; arrays nest by dimension. An Atari's inverse text reads as plain
   * text, unless strings are asked for `inNotation`, as a listing would have them.
   */
  variables(options?: { inNotation: boolean }): Record<string, BasicValue>;
  printerText(): string;
  /** The program now in memory. */
  program(): Program;
  hardware(): HardwareTable[];
}

export const JOYSTICK = { up: 1, down: 2, left: 4, right: 8, fire: 16 } as const;

/** A sum of `JOYSTICK` bits as a script writes it, such as `up+fire`. Empty if nothing is held. */
export function joystickParts(held: number): string {
  return Object.entries(JOYSTICK)
    .flatMap(([name, bit]) => (held & bit ? name : []))
    .join("+");
}

/** Something that the running program saved, as a file in one of its family's formats. */
export interface SavedFile {
  /** With its extension. */
  name: string;
  bytes: Uint8Array;
}

/** Plain data, which `structuredClone` copies and which shares nothing mutable with the machine. Not a stored format. */
export type MachineState = object;

export interface Machine {
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  /** Since power-on. */
  readonly cycles: number;
  readonly probe: Probe;

  /** Whether frames are drawn. Neither this nor `sampleRate` changes anything that the program sees. */
  drawing: boolean;
  /** Of the sound, or 0 for none. */
  sampleRate: number;
  /**
   * Called each time BASIC enters a program line, by falling into it or by a jump. Returning true makes `runFrame`
   * return there, before the line runs. Watching changes nothing that the program sees.
   */
  onLine: ((line: number) => boolean) | null;

  /** Runs to the end of the current frame and returns true, or returns false where something paused it. */
  runFrame(): boolean;
  /** At a pause before a line, keeps BASIC there while interrupts and the picture go on. Only `restoreState` ends it. */
  holdProgram(): void;
  /** From power-on to BASIC's prompt. */
  boot(): Procedure;
  /**
   * From the prompt, loads and starts a program. It ends paused just before the first line runs (`onLine` then hears
   * of that line), with the clocks, the random state and the place in the frame set from the seed alone, so that
   * every way of loading gives the same run. A snapshot resumes, or at the prompt runs. Throws a `TypeinError` if the program
   * does not fit or does not load.
   */
  start(request: LoadRequest): Procedure;

  /** The last whole frame drawn. The buffer is reused. */
  picture(): Picture;
  /** Mono samples since the last call. */
  takeSound(): Float32Array;

  /** Holds or releases a key of the definition's keyboard. */
  setKey(name: string, down: boolean): void;
  /**
   * Queues text, with "\n" for the Enter key, to be keyed as fast as the firmware takes it; no key is dropped.
   * Throws a `TypeinError` ("usage"), and queues nothing, for a character that the keyboard lacks.
   */
  type(text: string): void;
  /** True until the firmware has acted on the last key of `type`. */
  readonly typing: boolean;
  /** Forgets what `type` has queued. */
  cancelTyping(): void;
  /** Stops the program over the next frames, as the machine's BREAK or ESC key does. */
  pressBreak(): void;
  /** `port` counts from 0, and `held` is a sum of `JOYSTICK` bits. */
  setJoystick(port: number, held: number): void;
  /** `index` counts from 0, and `position` is what BASIC's PADDLE reads. */
  setPaddle?(index: number, position: number): void;

  /** As BASIC's PEEK sees memory, with no side effect. */
  peek(address: number): number;
  poke(address: number, value: number): void;

  savedFiles(): SavedFile[];
  /** Writes one of the family's snapshot formats. */
  snapshot(format: string): Uint8Array;
  /** Everything that affects the future, at any point where `runFrame` returned: keys, typing and media too. */
  saveState(): MachineState;
  restoreState(state: MachineState): void;
}
