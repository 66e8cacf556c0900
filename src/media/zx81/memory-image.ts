/** What SAVE sends after the name, and a P file holds: memory from VERSN up to E_LINE. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { NEWLINE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { TypeinError } from "../../errors.ts";
import { type ByteReader, latin1Text } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import { remainsOf, type Salvaged, salvageLines, touches } from "../salvage.ts";
import { sinclairLines } from "../sinclair-lines.ts";
import { codesOfName } from "../sinclair-names.ts";
import { NOT_A_LINE, PROGRAM_START, RAM_START, SCREEN_COLUMNS, SCREEN_ROWS, SYSTEM } from "./system-variables.ts";

const END_OF_VARIABLES = 0x80;
const LINE_HEADER_SIZE = 4;
const SYSTEM_SIZE = PROGRAM_START - SYSTEM.VERSN;
/** LOAD's own calls use this much of the stack at the top of RAM. */
const LOADER_STACK_SIZE = 10;
/** With less RAM than this the ROM keeps the display file collapsed. */
const FULL_DISPLAY_KB = 3.25;
export const LARGEST_RAM_KB = 16;

const offsetOf = (address: number): number => address - SYSTEM.VERSN;
const pointer = (image: Uint8Array, variable: number): number => wordAt(image, offsetOf(variable));

/** How many bytes too long an image is for a machine; 0 if it loads. */
export function excessOver(ramKb: number, image: Uint8Array): number {
  return Math.max(0, SYSTEM.VERSN + image.length + LOADER_STACK_SIZE - (RAM_START + ramKb * 1024));
}

/** The program as a machine with this much RAM would save it, with a clear screen. */
export function imageForRam(program: Program, ramKb: number): Uint8Array {
  const { bytes, variables = [] } = program;
  const memory = new ByteWriter().repeat(0, SYSTEM_SIZE).bytes(bytes).byte(NEWLINE);
  for (let row = 0; row < SCREEN_ROWS; row++) {
    memory.repeat(0, ramKb < FULL_DISPLAY_KB ? 0 : SCREEN_COLUMNS).byte(NEWLINE);
  }
  const displayFile = PROGRAM_START + bytes.length;
  const vars = SYSTEM.VERSN + memory.length;
  const image = memory.bytes(variables).byte(END_OF_VARIABLES).finish();
  const editLine = SYSTEM.VERSN + image.length;

  const words = [
    [SYSTEM.D_FILE, displayFile],
    [SYSTEM.DF_CC, displayFile + 1],
    [SYSTEM.VARS, vars],
    [SYSTEM.E_LINE, editLine],
    [SYSTEM.CH_ADD, editLine - 1],
    [SYSTEM.STKBOT, editLine],
    [SYSTEM.STKEND, editLine],
    [SYSTEM.MEM, SYSTEM.MEMBOT],
    [SYSTEM.LAST_K, 0xffff],
    [SYSTEM.NXTLIN, PROGRAM_START + startOffset(program)],
    // Where SAVE leaves its place in the ROM's syntax table.
    [SYSTEM.T_ADDR, 0x0c8d],
    [SYSTEM.FRAMES, 0xffff],
    // The print position counts down from the top left.
    [SYSTEM.S_POSN, (SCREEN_ROWS << 8) | (SCREEN_COLUMNS + 1)],
  ];
  for (const [address, value] of words) setWordAt(image, offsetOf(address), value);
  image[offsetOf(SYSTEM.DF_SZ)] = 2;
  image[offsetOf(SYSTEM.DB_ST)] = 0xff;
  image[offsetOf(SYSTEM.MARGIN)] = 55;
  image[offsetOf(SYSTEM.PR_CC)] = 0x80 | (SYSTEM.PRBUFF & 0xff);
  // Asks for SLOW mode.
  image[offsetOf(SYSTEM.CDFLAG)] = 0x40;
  image[offsetOf(SYSTEM.PRBUFF + SCREEN_COLUMNS)] = NEWLINE;
  return image;
}

/**
 * The program for a machine of unknown size. It has a collapsed display file if it could load in 2 KB, unless it names
 * D_FILE: a program that pokes the screen relies on the full one that RUN would have made.
 */
export function imageOfProgram(program: Program): Uint8Array {
  const collapsed = imageForRam(program, 2);
  const displayPointer = latin1Text(Uint8Array.from(codesOfName(String(SYSTEM.D_FILE), zx81Characters)));
  if (excessOver(2, collapsed) === 0 && !latin1Text(program.bytes).includes(displayPointer)) return collapsed;
  const full = imageForRam(program, LARGEST_RAM_KB);
  if (SYSTEM.VERSN + full.length > 0xffff) {
    throw new TypeinError("listing", `the program has ${program.bytes.length} bytes, more than a ZX81 can address`);
  }
  return full;
}

/** Of the line at which a loaded program resumes; its length if it does not. */
function startOffset({ bytes, autoStart = 0 }: Program): number {
  if (autoStart === null) return bytes.length;
  let offset = 0;
  while (offset < bytes.length && lineNumberAt(bytes, offset) < autoStart) {
    offset += LINE_HEADER_SIZE + wordAt(bytes, offset + 2);
  }
  return Math.min(offset, bytes.length);
}

function lineNumberAt(bytes: Uint8Array, offset: number): number {
  return (bytes[offset] << 8) | bytes[offset + 1];
}

/** `null` where the pointers frame no program, as in machine code that uses the system variables as room. */
export function programOfImage(image: Uint8Array, name: string): Program | null {
  const [end, vars, editLine, nextLine] = [SYSTEM.D_FILE, SYSTEM.VARS, SYSTEM.E_LINE, SYSTEM.NXTLIN].map((variable) =>
    offsetOf(pointer(image, variable)),
  );
  if (end < SYSTEM_SIZE || end > image.length) return null;
  const resumes = nextLine >= SYSTEM_SIZE && nextLine < end && image[nextLine] < NOT_A_LINE;
  return {
    name,
    bytes: image.slice(SYSTEM_SIZE, end),
    autoStart: resumes ? lineNumberAt(image, nextLine) : null,
    ...(vars > end && vars < editLine - 1 && { variables: image.slice(vars, editLine - 1) }),
  };
}

/** Takes as many bytes as the ROM would: up to the E_LINE that the image itself holds. */
export function readImage(reader: ByteReader): Uint8Array {
  const start = reader.offset;
  const head = reader.bytes(offsetOf(SYSTEM.E_LINE) + 2);
  const size = offsetOf(pointer(head, SYSTEM.E_LINE));
  if (size < head.length) {
    throw reader.damage("E_LINE, which marks the program's end, points before its start", start + head.length - 2);
  }
  if (size > head.length + reader.remaining) {
    const held = head.length + reader.remaining;
    throw reader.damage(`cut short, with ${held} of the program's ${size} bytes`, start + held);
  }
  return new ByteWriter()
    .bytes(head)
    .bytes(reader.bytes(size - head.length))
    .finish();
}

/** A sound image made of what is left of one. Where its pointers are damaged too, its lines show where they end. */
export function salvageImage(held: Uint8Array, doubts: readonly ByteSpan[]): Salvaged | null {
  const [display, vars, editLine] = [SYSTEM.D_FILE, SYSTEM.VARS, SYSTEM.E_LINE].map((variable) =>
    offsetOf(pointer(held, variable)),
  );
  const isFramed = SYSTEM_SIZE <= display && display < vars && vars < editLine;
  const remains = remainsOf(held, isFramed ? editLine : Math.min(held.length, offsetOf(0x10000)), { doubts });
  const end = isFramed && (display >= held.length || held[display] === NEWLINE) ? display : remains.bytes.length;
  const layout = { ...sinclairLines(NEWLINE), endsAt: (bytes: Uint8Array, at: number) => bytes[at] === NEWLINE };
  const lines = salvageLines(remains, { start: SYSTEM_SIZE, end }, layout);
  if (!lines) return null;
  const saved = isFramed ? programOfImage(remains.bytes, "") : null;
  const areLost = !saved || touches(remains.lost, vars, editLine);
  const fate = areLost ? "lost" : touches(doubts, vars, editLine) && "in doubt";
  const program = { ...saved, name: "", bytes: lines.remains, ...(areLost && { variables: undefined }) };
  const notes =
    fate && (!saved || saved.variables) ? [...lines.notes, `Its saved variables are ${fate}.`] : lines.notes;
  const image = imageForRam(program, LARGEST_RAM_KB);
  return SYSTEM.VERSN + image.length > 0xffff ? null : { ...lines, remains: imageOfProgram(program), notes };
}

/** There is no signature, but there are marks that neither text nor another machine's file would have together. */
export function recogniseImage(bytes: Uint8Array): "certain" | "likely" | "no" {
  const [display, vars, editLine] = [SYSTEM.D_FILE, SYSTEM.VARS, SYSTEM.E_LINE].map((variable) =>
    offsetOf(pointer(bytes, variable)),
  );
  if (editLine <= offsetOf(SYSTEM.CDFLAG) || !bytes.includes(0)) return "no";
  const marks = [
    SYSTEM_SIZE <= display && display < vars && vars < editLine,
    pointer(bytes, SYSTEM.MEM) === SYSTEM.MEMBOT,
    bytes[display] === NEWLINE,
    bytes[editLine - 1] === END_OF_VARIABLES,
    bytes.length === editLine,
  ].filter(Boolean).length;
  if (marks >= 4) return "certain";
  return marks >= 2 ? "likely" : "no";
}
