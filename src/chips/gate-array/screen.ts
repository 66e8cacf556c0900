import { BLACK } from "./colours.ts";
import { PIXELS_PER_BYTE, penOf } from "./pixels.ts";

/** A cell is what one CRTC character shows of one line: two bytes, or 16 pixels of mode 2. */
export const SCREEN_COLUMNS = 48;
export const PIXELS_PER_CHARACTER = 16;
export const SCREEN_WIDTH = SCREEN_COLUMNS * PIXELS_PER_CHARACTER;
export const SCREEN_HEIGHT = 272;

const FRAME_SIZE = SCREEN_WIDTH * SCREEN_HEIGHT;
const WORDS_PER_CELL = 4;
const FOUR_PIXELS = 0x01010101;
const LAST_STYLE = 0x3fff;
const UNKNOWN = -1;

/** The picture. Each cell remembers what it shows, and is redrawn only when that changes. */
export class Screen {
  /** The last whole frame, then the one being drawn. */
  private readonly frames = new Uint8Array(2 * FRAME_SIZE).fill(BLACK);
  private readonly drawn = new Uint32Array(this.frames.buffer, FRAME_SIZE);
  /** As hardware colours. */
  readonly pixels = this.frames.subarray(0, FRAME_SIZE);
  private readonly changedLines = new Uint8Array(SCREEN_HEIGHT);
  /** A plain colour, or two bytes of screen memory under the style that they were drawn in. */
  private readonly contents = new Int32Array(SCREEN_COLUMNS * SCREEN_HEIGHT).fill(UNKNOWN);
  /** Counts changes of mode and inks. */
  private style = 1;
  private readonly bytePixels = new Uint8Array(256 * 8);
  private readonly byteWords = new Uint32Array(this.bytePixels.buffer);
  private readonly byteStyles = new Int32Array(256);
  private readonly inks: Uint8Array;
  private readonly ram: Uint8Array;
  /** The same memory, a character at a time. */
  private readonly pairs: Uint16Array;

  /** Both arrays are read as they stand at each call. */
  constructor(ram: Uint8Array, inks: Uint8Array) {
    this.ram = ram;
    this.pairs = new Uint16Array(ram.buffer, ram.byteOffset, ram.length / 2);
    this.inks = inks;
  }

  /** To be called when the mode or an ink has changed. */
  restyle(): void {
    if (this.style++ < LAST_STYLE) return;
    this.style = 1;
    this.contents.fill(UNKNOWN);
    this.byteStyles.fill(0);
  }

  /** Columns outside the picture are left out. */
  fill(line: number, column: number, count: number, colour: number): void {
    const { contents, drawn } = this;
    const start = line * SCREEN_COLUMNS;
    const end = start + Math.min(column + count, SCREEN_COLUMNS);
    for (let cell = start + Math.max(column, 0); cell < end; cell++) {
      if (contents[cell] === colour) continue;
      contents[cell] = colour;
      this.changedLines[line] = 1;
      const word = cell * WORDS_PER_CELL;
      drawn[word] = drawn[word + 1] = drawn[word + 2] = drawn[word + 3] = colour * FOUR_PIXELS;
    }
  }

  /** Draws `count` characters from a CRTC address and raster. */
  draw(line: number, column: number, count: number, address: number, raster: number, mode: number): void {
    const { contents, ram, pairs } = this;
    const style = this.style << 16;
    const block = (raster & 7) << 10;
    const start = line * SCREEN_COLUMNS;
    const end = start + Math.min(column + count, SCREEN_COLUMNS);
    const cellToCharacter = address - column - start;
    for (let cell = start + Math.max(column, 0); cell < end; cell++) {
      // Address lines 10 and 11 are not connected, so a row wraps within its 2 KB block.
      const character = (cell + cellToCharacter) | 0;
      const pair = ((character & 0x3000) << 1) | block | (character & 0x3ff);
      if (contents[cell] === (style | pairs[pair])) continue;
      contents[cell] = style | pairs[pair];
      this.changedLines[line] = 1;
      this.drawByte(cell * WORDS_PER_CELL, ram[2 * pair], mode);
      this.drawByte(cell * WORDS_PER_CELL + 2, ram[2 * pair + 1], mode);
    }
  }

  showFrame(): void {
    const { changedLines, frames } = this;
    for (let line = 0, start = FRAME_SIZE; line < SCREEN_HEIGHT; line++, start += SCREEN_WIDTH) {
      if (changedLines[line] === 1) frames.copyWithin(start - FRAME_SIZE, start, start + SCREEN_WIDTH);
    }
    changedLines.fill(0);
  }

  private drawByte(word: number, byte: number, mode: number): void {
    if (this.byteStyles[byte] !== this.style) {
      this.byteStyles[byte] = this.style;
      for (let x = 0; x < 8; x++) {
        this.bytePixels[byte * 8 + x] = this.inks[penOf(mode, byte, (x * PIXELS_PER_BYTE[mode]) >> 3)];
      }
    }
    this.drawn[word] = this.byteWords[byte * 2];
    this.drawn[word + 1] = this.byteWords[byte * 2 + 1];
  }
}
