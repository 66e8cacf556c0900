import { characterOf } from "../../../../tokenizers/locomotive/characters.ts";
import { PIXELS_PER_BYTE, penOf } from "../../../chips/gate-array/pixels.ts";
import type { Memory } from "../memory.ts";
import type { SystemVariables } from "../models.ts";

export const TEXT_ROWS = 25;
const BYTES_PER_ROW = 80;
const LINES_PER_ROW = 8;
const LINE_BLOCK = 0x800;
const FONT = 0x3800;
const FIRST_VISIBLE_CODE = 0x21;
const LAST_ASCII = 0x7e;
const NO_CHARACTER = "\ufffd";
const SOLID = "█";

/** One way to read a cell: a character code on a paper. */
interface Reading {
  code: number;
  paper: number;
}

/** The pen of a cell that is all one colour, or else its readings, of which there are two for some block graphics. */
type Cell = number | Reading[];

/** Reads the screen as the firmware would write it: in its mode, from its base and offset, with its characters. */
export class ScreenReader {
  private readonly memory: Memory;
  private readonly variables: SystemVariables;
  private romFont: Map<string, number> | undefined;
  private readonly glyph = new Uint8Array(LINES_PER_ROW);
  /** By mode, pen and byte: a bit for each of the byte's pixels that is in another pen. */
  private readonly otherPixels: Uint8Array[][] = [[], [], []];

  constructor(memory: Memory, variables: SystemVariables) {
    this.memory = memory;
    this.variables = variables;
  }

  /** The firmware treats every number above 2 as 2. */
  get mode(): number {
    return Math.min(this.memory.ram[this.variables.screenMode], 2);
  }

  rows(cursorShown: boolean): string[] {
    const { ram } = this.memory;
    const columns = (BYTES_PER_ROW * PIXELS_PER_BYTE[this.mode]) / 8;
    const userFont = this.userFont();
    const cells = Array.from({ length: TEXT_ROWS * columns }, (_, index) => this.cell(index, userFont));
    const papers = papersOf(cells);
    const cursor = cursorShown ? ram[this.variables.cursor] * columns + ram[this.variables.cursor + 1] : -1;

    const characters = cells.map((cell, index) => {
      if (typeof cell === "number") return papers.includes(cell) || index === cursor ? " " : SOLID;
      const paper = papers.find((pen) => cell.some((reading) => reading.paper === pen));
      const reading = cell.find(isText) ?? cell.find((each) => each.paper === paper) ?? cell.at(0);
      return (reading && characterOf(reading.code)) ?? NO_CHARACTER;
    });
    return Array.from({ length: TEXT_ROWS }, (_, row) =>
      characters
        .slice(row * columns, (row + 1) * columns)
        .join("")
        .trimEnd(),
    );
  }

  private cell(index: number, userFont: Map<string, number>): Cell {
    const { mode, glyph } = this;
    const { ram } = this.memory;
    const pixels = PIXELS_PER_BYTE[mode];
    const width = 8 / pixels;
    const base = (ram[this.variables.screenBase] & 0xc0) << 8;
    const start = ram[this.variables.screenOffset] + (ram[this.variables.screenOffset + 1] << 8) + index * width;
    const cornerPen = penOf(mode, ram[base + (start % LINE_BLOCK)], 0);
    const otherPixels = this.otherPixelsFor(mode, cornerPen);

    let otherPen = -1;
    for (let line = 0; line < LINES_PER_ROW; line++) {
      let bits = 0;
      for (let part = 0; part < width; part++) {
        const byte = ram[base + line * LINE_BLOCK + ((start + part) % LINE_BLOCK)];
        const others = otherPixels[byte];
        bits = (bits << pixels) | others;
        if (others !== 0 && otherPen < 0) otherPen = penOf(mode, byte, Math.clz32(others) - (32 - pixels));
      }
      glyph[line] = bits;
    }
    if (otherPen < 0) return cornerPen;

    this.romFont ??= fontOf(this.memory.systemRom.subarray(FONT), 0);
    const readings: Reading[] = [];
    for (const paper of [cornerPen, otherPen]) {
      const key = keyOf(glyph, 0);
      const code = userFont.get(key) ?? this.romFont.get(key);
      if (code !== undefined) readings.push({ code, paper });
      for (let line = 0; line < LINES_PER_ROW; line++) glyph[line] ^= 0xff;
    }
    return readings;
  }

  private otherPixelsFor(mode: number, pen: number): Uint8Array {
    this.otherPixels[mode][pen] ??= Uint8Array.from({ length: 256 }, (_, byte) => {
      let bits = 0;
      for (let pixel = 0; pixel < PIXELS_PER_BYTE[mode]; pixel++) {
        bits = (bits << 1) | (penOf(mode, byte, pixel) === pen ? 0 : 1);
      }
      return bits;
    });
    return this.otherPixels[mode][pen];
  }

  /** A redefined letter is still that letter; a redefined graphic is no longer the shape that its code names. */
  private userFont(): Map<string, number> {
    const { memory } = this;
    const first = memory.peek(this.variables.userCharacters);
    const defined = memory.peek(this.variables.userCharacters + 1) !== 0 && first <= LAST_ASCII;
    const table = memory.peekWord(this.variables.userCharacters + 2);
    const glyphs = memory.peekBytes(table, defined ? (LAST_ASCII + 1 - first) * LINES_PER_ROW : 0);
    return fontOf(glyphs, first);
  }
}

function keyOf(bytes: Uint8Array, at: number): string {
  const word = (offset: number): number => (bytes[at + offset] << 8) | bytes[at + offset + 1];
  return String.fromCharCode(word(0), word(2), word(4), word(6));
}

/** Codes by shape. Of two codes with one shape, the lower is kept. */
function fontOf(glyphs: Uint8Array, firstCode: number): Map<string, number> {
  const font = new Map<string, number>();
  for (
    let code = firstCode + glyphs.length / LINES_PER_ROW - 1;
    code >= Math.max(firstCode, FIRST_VISIBLE_CODE);
    code--
  ) {
    font.set(keyOf(glyphs, (code - firstCode) * LINES_PER_ROW), code);
  }
  return font;
}

function isText({ code }: Reading): boolean {
  return code <= LAST_ASCII;
}

/** The pens in which a plain cell is a space, the likeliest first: the commonest, any that text stands on, and 0. */
function papersOf(cells: readonly Cell[]): number[] {
  const underText = new Set<number>();
  const plainCells = new Array<number>(16).fill(0);
  for (const cell of cells) {
    if (typeof cell === "number") plainCells[cell]++;
    else underText.add(cell.find(isText)?.paper ?? 0);
  }
  return [plainCells.indexOf(Math.max(...plainCells)), ...underText, 0];
}
