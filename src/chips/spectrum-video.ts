/** The picture that the Spectrum's ULA draws. It catches up with the beam, a cell of 8 pixels at a time, when asked. */
import {
  ATTRIBUTES,
  attributesOfLine,
  bitmapOfLine,
  DISPLAY_COLUMNS,
  DISPLAY_LINES,
  type Display,
  firstLineOf,
  type UlaTiming,
  USUAL_DISPLAY,
} from "./spectrum-ula.ts";

const BORDER_COLUMNS = 4;
const COLUMNS = DISPLAY_COLUMNS + 2 * BORDER_COLUMNS;
export const BORDER_WIDTH = BORDER_COLUMNS * 8;
export const BORDER_HEIGHT = 24;
export const PICTURE_WIDTH = COLUMNS * 8;
export const PICTURE_HEIGHT = DISPLAY_LINES + 2 * BORDER_HEIGHT;

const CELL_CYCLES = 4;
const FLASH = 0x80;
/** Spreads a byte over the four pixels of a word. */
const FOUR_PIXELS = 0x01010101;

/** Bit 0 of an index is blue, bit 1 red, bit 2 green and bit 3 BRIGHT. */
export const PALETTE = Uint32Array.from({ length: 16 }, (_, index) => {
  const level = index & 8 ? 0xff : 0xd7;
  return (index & 2 ? level << 16 : 0) | (index & 4 ? level << 8 : 0) | (index & 1 ? level : 0);
});

/** Four pixels for each attribute and nibble of the bitmap. FLASH stands for the phase in which it inverts. */
function pixelTable(): Int32Array {
  // Built from bytes, so that either byte order serves.
  const inkMasks = new Int32Array(
    Uint8Array.from({ length: 64 }, (_, at) => ((at >> 2) & (8 >> (at & 3)) ? 0xff : 0)).buffer,
  );
  return new Int32Array(256 * 16).map((_, index) => {
    const attribute = index >> 4;
    const paper = Math.imul((attribute >> 3) & 15, FOUR_PIXELS);
    const inkOverPaper = Math.imul((attribute ^ (attribute >> 3)) & 7, FOUR_PIXELS);
    return paper ^ (inkOverPaper & inkMasks[(attribute & FLASH ? ~index : index) & 15]);
  });
}

/** Where a line has 512 pixels, each byte of a frame is this, plus the ink times 4, plus two pixels' bits. */
const PIXEL_PAIR = 0x20;
const BRIGHT = 8;
const widePaper = (ink: number): number => BRIGHT | (ink ^ 7);

/** A row is made from the border's colour, and 8 words each of bitmap and attributes. */
const LINE_WORDS = DISPLAY_COLUMNS / 4;
const SOURCE_WORDS = 1 + 2 * LINE_WORDS;
const MIXED_SOURCES = -1;

interface Frame {
  pixels: Uint8Array;
  words: Int32Array;
  /** What each row was drawn from, so that an unchanged one is left alone. */
  sources: Int32Array;
  hasPixelPairs: boolean;
}

function newFrame(): Frame {
  const pixels = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  const sources = new Int32Array(PICTURE_HEIGHT * SOURCE_WORDS).fill(MIXED_SOURCES);
  return { pixels, words: new Int32Array(pixels.buffer), sources, hasPixelPairs: false };
}

export class SpectrumVideo {
  /** Call `catchUp` before changing it. */
  display: Display = USUAL_DISPLAY;
  private readonly memory: Uint8Array;
  private readonly memoryWords: Int32Array;
  private readonly lineCycles: number;
  /** When the beam reaches the top left of the picture. */
  private readonly pictureStart: number;
  private readonly table = pixelTable();
  private shown = newFrame();
  private drawn = newFrame();
  private cellsDrawn = 0;
  private widened: Uint8Array | undefined;

  constructor(memory: Uint8Array, { lineCycles, firstPixel }: UlaTiming) {
    this.lineCycles = lineCycles;
    this.pictureStart = firstPixel - BORDER_HEIGHT * lineCycles - BORDER_COLUMNS * CELL_CYCLES;
    this.memory = memory;
    this.memoryWords = new Int32Array(memory.buffer, memory.byteOffset, memory.length / 4);
  }

  /** The last whole frame. It is twice as wide as usual if any of its lines has 512 pixels. */
  get pixels(): Uint8Array {
    const { pixels, hasPixelPairs } = this.shown;
    if (!hasPixelPairs) return pixels;
    this.widened ??= new Uint8Array(2 * pixels.length);
    const { widened } = this;
    for (let at = 0; at < pixels.length; at++) {
      const pair = pixels[at];
      const ink = (pair >> 2) & 7;
      widened[2 * at] = pair < PIXEL_PAIR ? pair : pair & 2 ? BRIGHT | ink : widePaper(ink);
      widened[2 * at + 1] = pair < PIXEL_PAIR ? pair : pair & 1 ? BRIGHT | ink : widePaper(ink);
    }
    return widened;
  }

  /** Whether the beam has, by `t`, come to a row that shows this byte and has not been drawn yet. */
  isBehindOn(address: number, t: number): boolean {
    const isAttribute = address >= ATTRIBUTES;
    const firstRow = BORDER_HEIGHT + firstLineOf(address);
    const endRow = firstRow + (isAttribute ? 8 : 1);
    return t >= this.pictureStart + firstRow * this.lineCycles && this.cellsDrawn < endRow * COLUMNS;
  }

  /** Draws what the beam has passed by `t`. Call it before the display or the border changes. */
  catchUp(t: number, chosenBorder: number, flashInverted: boolean): void {
    if (t < this.pictureStart) return;
    const { wideInk } = this.display;
    const border = wideInk === undefined ? chosenBorder : widePaper(wideInk);
    if (wideInk !== undefined) this.drawn.hasPixelPairs = true;
    const row = ((t - this.pictureStart) / this.lineCycles) | 0;
    const column = Math.min(COLUMNS, (t - this.pictureStart - row * this.lineCycles) >> 2);
    const due = Math.min(PICTURE_HEIGHT * COLUMNS, row * COLUMNS + column);
    const flashMask = flashInverted || wideInk !== undefined ? FLASH : 0;
    while (this.cellsDrawn < due) {
      const nextRow = (this.cellsDrawn / COLUMNS) | 0;
      const rowStart = nextRow * COLUMNS;
      const end = Math.min(COLUMNS, due - rowStart);
      const from = this.cellsDrawn - rowStart;
      if (end - from === COLUMNS) {
        this.refreshRow(nextRow, border, flashMask);
      } else {
        this.drawn.sources[nextRow * SOURCE_WORDS] = MIXED_SOURCES;
        this.drawCells(nextRow, from, end, border, flashMask);
      }
      this.cellsDrawn = rowStart + end;
    }
  }

  finishFrame(border: number, flashInverted: boolean): void {
    this.catchUp(this.pictureStart + PICTURE_HEIGHT * this.lineCycles, border, flashInverted);
    const finished = this.drawn;
    this.drawn = this.shown;
    this.shown = finished;
    this.restartFrame();
  }

  restartFrame(): void {
    this.cellsDrawn = 0;
    this.drawn.hasPixelPairs = false;
  }

  /** Draws those parts of a row whose sources differ from what it was last drawn from. */
  private refreshRow(row: number, border: number, flashMask: number): void {
    const { memoryWords } = this;
    const { sources } = this.drawn;
    const line = row - BORDER_HEIGHT;
    const first = row * SOURCE_WORDS;
    const isStale = sources[first] !== border;
    sources[first] = border;
    if (isStale) this.drawCells(row, 0, COLUMNS, border, flashMask);
    if (line < 0 || line >= DISPLAY_LINES) return;
    const bitmap = bitmapOfLine(this.display, line);
    const attributes = attributesOfLine(this.display, line);
    const attributeMask = Math.imul((FLASH - 1) | flashMask, FOUR_PIXELS);
    for (let column = 0, at = first + 1; column < DISPLAY_COLUMNS; column += 4, at += 2) {
      const bits = memoryWords[(bitmap + column) >> 2];
      const colours = memoryWords[(attributes + column) >> 2] & attributeMask;
      if (sources[at] === bits && sources[at + 1] === colours) continue;
      sources[at] = bits;
      sources[at + 1] = colours;
      if (!isStale) this.drawDisplay(row, column, column + 4, flashMask);
    }
  }

  /** Columns count from the left of the border. */
  private drawCells(row: number, from: number, to: number, border: number, flashMask: number): void {
    const { words } = this.drawn;
    const line = row - BORDER_HEIGHT;
    const borderWord = Math.imul(border, FOUR_PIXELS);
    for (let at = (row * COLUMNS + from) * 2; at < (row * COLUMNS + to) * 2; at++) words[at] = borderWord;
    if (line < 0 || line >= DISPLAY_LINES) return;
    this.drawDisplay(
      row,
      Math.max(from - BORDER_COLUMNS, 0),
      Math.min(to - BORDER_COLUMNS, DISPLAY_COLUMNS),
      flashMask,
    );
  }

  /** Columns count from the left of the display. */
  private drawDisplay(row: number, from: number, to: number, flashMask: number): void {
    const { memory, table, display } = this;
    const { words } = this.drawn;
    const bitmap = bitmapOfLine(display, row - BORDER_HEIGHT);
    const attributes = attributesOfLine(display, row - BORDER_HEIGHT);
    if (display.wideInk !== undefined) {
      const { pixels } = this.drawn;
      for (let column = from, at = (row * COLUMNS + BORDER_COLUMNS + from) * 8; column < to; column++) {
        const bits = (memory[bitmap + column] << 8) | memory[attributes + column];
        for (let shift = 14; shift >= 0; shift -= 2) {
          pixels[at++] = PIXEL_PAIR | (display.wideInk << 2) | ((bits >> shift) & 3);
        }
      }
      return;
    }
    const attributeMask = (FLASH - 1) | flashMask;
    for (let column = from, at = (row * COLUMNS + BORDER_COLUMNS + from) * 2; column < to; column++, at += 2) {
      const colours = (memory[attributes + column] & attributeMask) << 4;
      const bits = memory[bitmap + column];
      words[at] = table[colours | (bits >> 4)];
      words[at + 1] = table[colours | (bits & 15)];
    }
  }
}
