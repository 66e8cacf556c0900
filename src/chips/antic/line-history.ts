/** Records what each row of the picture was last made of, to find the part of it that has changed. */
import { LINE_CLOCKS, ROWS } from "../gtia/signal.ts";
import {
  bytesPerLine,
  CENTRE_CLOCK,
  CLOCKS_PER_BYTE,
  DMACTL,
  FIRST_MAP_MODE,
  FIRST_TEXT_MODE,
  FIRST_WIDE_TEXT_MODE,
  fetchWidth,
  INSTRUCTION,
  PLAYFIELD_CLOCKS,
} from "./modes.ts";
import { type AnticState, glyphRowAddress } from "./state.ts";

/** A word of settings, then up to 48 bytes of the screen and as many of glyphs. */
const RECORD_WORDS = 25;
const NO_RECORD = -1;

export class LineHistory {
  private readonly records = new Int32Array(ROWS * RECORD_WORDS).fill(NO_RECORD);
  private readonly memory: Uint8Array;
  private readonly memoryWords: DataView;
  private readonly state: AnticState;
  private readonly isRom: (address: number) => boolean;

  constructor(memory: Uint8Array, state: AnticState, isRom: (address: number) => boolean) {
    this.memory = memory;
    this.memoryWords = new DataView(memory.buffer, memory.byteOffset, memory.length);
    this.state = state;
    this.isRom = isRom;
  }

  /** Records the current line as that of `pictureRow`, and sets `changed` to the colour clocks that may differ. */
  compare(pictureRow: number, changed: { from: number; to: number }): void {
    const { records, memoryWords } = this;
    const { instruction, row, rowAddress, dmactl, chactl, chbase, hscrol } = this.state;
    const mode = instruction & INSTRUCTION.mode;
    const isText = mode >= FIRST_TEXT_MODE && mode < FIRST_MAP_MODE;
    // A font in ROM is known by its page; one in RAM may change under the same names.
    const romFont = isText && this.isRom(chbase << 8) ? chbase : 0;
    const scroll = instruction & INSTRUCTION.horizontalScroll ? hscrol : 0;
    const width = fetchWidth(instruction, dmactl);
    const length = mode < FIRST_TEXT_MODE ? 0 : bytesPerLine(mode, width);
    const shape = instruction | (row << 8) | (scroll << 12) | (chactl << 16) | ((dmactl & DMACTL.width) << 19);
    // A line that may wrap round its 4 KB is too rare to record.
    const wraps = length > 0 && ((rowAddress ^ (rowAddress + ((length - 1) | 3))) & 0x1000) !== 0;
    const settings = wraps ? NO_RECORD : shape | (romFont << 21);
    let at = pictureRow * RECORD_WORDS;
    changed.from = 0;
    changed.to = records[at] === settings && !wraps ? 0 : LINE_CLOCKS;
    records[at++] = settings;
    if (wraps) return;

    const font = isText && romFont === 0 ? glyphRowAddress(this.state) : -1;
    let first = -1;
    let last = 0;
    for (let offset = 0; offset < length; offset += 4, at += 2) {
      const bytes = memoryWords.getInt32(rowAddress + offset, true);
      const glyphs = font < 0 ? 0 : this.glyphsOf(bytes, font, mode);
      if (records[at] === bytes && records[at + 1] === glyphs) continue;
      records[at] = bytes;
      records[at + 1] = glyphs;
      if (first < 0) first = offset;
      last = offset;
    }
    if (first < 0 || changed.to > 0) return;
    const leftEdge = CENTRE_CLOCK - (PLAYFIELD_CLOCKS[width] >> 1) + scroll;
    changed.from = leftEdge + first * CLOCKS_PER_BYTE[mode];
    changed.to = leftEdge + (last + 4) * CLOCKS_PER_BYTE[mode];
  }

  /** A byte of the font for each of four names. */
  private glyphsOf(names: number, font: number, mode: number): number {
    const { memory } = this;
    const mask = (mode < FIRST_WIDE_TEXT_MODE ? 0x7f : 0x3f) << 3;
    return (
      memory[font | ((names << 3) & mask)] |
      (memory[font | ((names >> 5) & mask)] << 8) |
      (memory[font | ((names >> 13) & mask)] << 16) |
      (memory[font | ((names >> 21) & mask)] << 24)
    );
  }
}
