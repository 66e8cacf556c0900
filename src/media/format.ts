import type { Program } from "../../tokenizers/dialect.ts";

/** Of bytes; `end` is exclusive. */
export interface ByteSpan {
  start: number;
  end: number;
}

/** A file's whole content in the form that its family's `Filing` defines, from which any format can write it. */
export interface StoredFile {
  name: string;
  content: Uint8Array;
}

/** A program is stored under the nearest name that the format takes, and a file under its own. */
export type Storable = Program | StoredFile;

export interface Damage {
  /** With its place. */
  cause: string;
  /** What is left of the file, where that is of any use. */
  remains?: Uint8Array;
  /** A sentence for each loss, and one for the doubts. */
  notes: string[];
  doubtfulLines: number[];
  /** Set where an Atari's file was BASIC, which is then to be salvaged and not booted past. */
  isBasic?: boolean;
}

/** One file on a tape or disk, or the program in a snapshot. */
export interface ImageEntry {
  name: string;
  /** In a few words, for a catalogue: "BASIC, starts at line 10", "code at 32768". */
  description: string;
  size: number;
  /** Set for tokenized BASIC. */
  program?: Program;
  /** Set for BASIC saved as text, in the machine's own character set. */
  listingText?: Uint8Array;
  /** As in `StoredFile`. Absent where the file cannot be read, and from a program that has never been stored. */
  content?: Uint8Array;
  /** Where its first block starts in a tape's image. */
  offset?: number;
  damage?: Damage;
  /** Whether it is what was left of a damaged file. */
  isSalvaged?: boolean;
}

/** A tape, disk, snapshot or program file that has been read. */
export interface Image {
  /** The `name` of the format that `bytes` are in. A packed disk has been unpacked into its family's usual format. */
  format: string;
  bytes: Uint8Array;
  entries: ImageEntry[];
  /** The entry that a tape plays or a disk runs first, where that is another than the first. */
  firstPlayed?: number;
  /** The machine that the image says it is for, where it says. */
  machine?: string;
  /** Hardware that it needs and no machine here has, as in "a 128K Spectrum". It can be listed but not run. */
  needs?: string;
  /** Damage and omissions that did not stop the reading, each with its place. */
  warnings: string[];
}

export interface ReadOptions {
  /** Give the image even if no program on it is whole. */
  salvage?: boolean;
  /** Bytes of the image that a recording left in doubt, for the tapes whose own checksums cannot place damage. */
  doubts?: readonly ByteSpan[];
}

/**
 * One file format of one family. Readers throw a `TypeinError` ("input") that gives the byte offset and the cause;
 * their time and memory are bounded by the input's size, whatever its length fields claim.
 */
export interface Format {
  /** The usual extension, without its dot. */
  name: string;
  title: string;
  medium: "tape" | "disk" | "file" | "snapshot" | "sound";
  /**
   * Judges by content. "likely" is for an image that looks damaged or has no signature; among several families'
   * formats the surest one reads it. Absent, with `read`, from a format that is only written.
   */
  recognise?(bytes: Uint8Array): "certain" | "likely" | "no";
  /** Inflates whatever is deflated in the image, which the host does asynchronously. `read` takes the result. */
  inflate?(bytes: Uint8Array): Promise<Uint8Array>;
  read?(bytes: Uint8Array, options?: ReadOptions): Image;
  /** Whether `write` takes more than one file. */
  holdsMany: boolean;
  /**
   * Makes an image that starts its first file. Absent from a format that is only read, and from a snapshot, which a
   * running machine writes.
   */
  write?(files: readonly Storable[]): Uint8Array;
  /**
   * The image with `file` in place of entry `index`, which is the number of entries to add a file; `null` removes the
   * entry. All else stays: boot sectors, loaders, timing. Returns `null` for an image that cannot be changed so.
   */
  edit?(image: Image, index: number, file: StoredFile | null): Uint8Array | null;
}

/** How one family keeps files, whatever they lie on. */
export interface Filing {
  /** The name that the machine would have for a file of the host's. */
  nameOf(hostName: string, isProgram: boolean): string;
  /** Whether a program that asks for `asked`, less any device, gets the file called `name`. */
  answers(name: string, asked: string): boolean;
  contentOf(program: Program): Uint8Array;
  /** The program as text, where a statement such as ENTER takes nothing else. */
  textOf?(program: Program): Uint8Array;
  /** A file of the host's that is neither a listing nor an image. Throws a `TypeinError` if the machine has no such files. */
  contentOfData(bytes: Uint8Array): Uint8Array;
  entryOf(file: StoredFile): ImageEntry;
  /** The file as the host keeps it, in a form that can be given back. */
  hostFileOf(file: StoredFile): StoredFile;
}

export function isStored(file: Storable): file is StoredFile {
  return "content" in file;
}

export function isBasic({ program, listingText }: ImageEntry): boolean {
  return program !== undefined || listingText !== undefined;
}
