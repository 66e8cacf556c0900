/** Records what each row of the picture was last made of, to find the part of it that has changed. */
import { ALL_CELLS, cellsOf, ROWS } from "../gtia/signal.ts";
import type { LineBuffer } from "./line-buffer.ts";
import {
  bytesPerLine,
  CENTRE_CLOCK,
  CLOCKS_PER_BYTE,
  DMACTL,
  FIRST_TEXT_MODE,
  FIRST_WIDE_TEXT_MODE,
  fetchWidth,
  INSTRUCTION,
  isText,
  PLAYFIELD_CLOCKS,
} from "./modes.ts";
import { type AnticMemory, type AnticState, glyphRowAddress } from "./state.ts";

/** A word of settings, then up to 48 bytes of the screen and as many of glyphs. */
const RECORD_WORDS = 25;
const NO_RECORD = -1;
/** Artifacts and GTIA's own modes carry a change into the clocks beside it. */
export const SPILL_CLOCKS = 2;

export class LineHistory {
  private readonly records = new Int32Array(ROWS * RECORD_WORDS).fill(NO_RECORD);
  private readonly memory: AnticMemory;
  private readonly state: AnticState;
  private readonly words: Int32Array;

  constructor(memory: AnticMemory, state: AnticState, buffer: LineBuffer) {
    this.memory = memory;
    this.state = state;
    this.words = buffer.words;
  }

  /** Records the current line as that of `pictureRow`, and returns the cells that may differ. */
  changedCells(pictureRow: number): number {
    const { records, words } = this;
    const { instruction, row, dmactl, chactl, chbase, hscrol, isTraced } = this.state;
    let at = pictureRow * RECORD_WORDS;
    if (isTraced) {
      records[at] = NO_RECORD;
      return ALL_CELLS;
    }
    const mode = instruction & INSTRUCTION.mode;
    // A font in ROM is known by its page; one in RAM may change under the same names.
    const romFont = isText(mode) && this.memory.isRom(chbase << 8) ? chbase : 0;
    const scroll = instruction & INSTRUCTION.horizontalScroll ? hscrol : 0;
    const width = fetchWidth(instruction, dmactl);
    const length = mode < FIRST_TEXT_MODE ? 0 : bytesPerLine(mode, width);
    const shape = instruction | (row << 8) | (scroll << 12) | (chactl << 16) | ((dmactl & DMACTL.width) << 19);
    const settings = shape | (romFont << 21);
    const isAlike = records[at] === settings;
    records[at++] = settings;

    // A bit for each word of the line.
    let changed = 0;
    const count = (length + 3) >> 2;
    for (let word = 0; word < count; word++) {
      if (records[at + word] === words[word]) continue;
      records[at + word] = words[word];
      changed |= 1 << word;
    }
    if (isText(mode) && romFont === 0) changed |= this.changedGlyphs(at + words.length, count, mode);
    if (!isAlike) return ALL_CELLS;
    if (changed === 0) return 0;
    const leftEdge = CENTRE_CLOCK - (PLAYFIELD_CLOCKS[width] >> 1) + scroll;
    const start = leftEdge + 4 * (31 - Math.clz32(changed & -changed)) * CLOCKS_PER_BYTE[mode];
    const end = leftEdge + Math.min(4 * (32 - Math.clz32(changed)), length) * CLOCKS_PER_BYTE[mode];
    return cellsOf(start - SPILL_CLOCKS, end + SPILL_CLOCKS);
  }

  private changedGlyphs(at: number, count: number, mode: number): number {
    const { records, words } = this;
    const font = glyphRowAddress(this.state);
    let changed = 0;
    for (let word = 0; word < count; word++) {
      const glyphs = this.glyphsOf(words[word], font, mode);
      if (records[at + word] === glyphs) continue;
      records[at + word] = glyphs;
      changed |= 1 << word;
    }
    return changed;
  }

  /** A byte of the font for each of four names. */
  private glyphsOf(names: number, font: number, mode: number): number {
    const memory = this.memory.image;
    const mask = (mode < FIRST_WIDE_TEXT_MODE ? 0x7f : 0x3f) << 3;
    return (
      memory[font | ((names << 3) & mask)] |
      (memory[font | ((names >> 5) & mask)] << 8) |
      (memory[font | ((names >> 13) & mask)] << 16) |
      (memory[font | ((names >> 21) & mask)] << 24)
    );
  }
}
