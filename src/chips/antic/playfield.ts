/** Turns one scan line of screen memory into the signal that ANTIC sends to GTIA. */
import { LINE_CLOCKS, type PlayfieldSource, SIGNAL } from "../gtia/signal.ts";
import { LineHistory } from "./line-history.ts";
import {
  bytesIn,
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
  screenAddressAfter,
} from "./modes.ts";
import { type AnticState, CHACTL, glyphRowAddress } from "./state.ts";

/** A wide playfield is fetched from clock 32, but shows only from here. */
const WIDE_LEFT_EDGE = 44;
const WORDS_PER_LINE = LINE_CLOCKS / 4;

const { pf0, pf1, pf2, pf3, leftLit, rightLit, hires } = SIGNAL;
const HIRES = [0, rightLit, leftLit, leftLit | rightLit].map((lit) => hires | pf2 | lit);
const FOUR_COLOURS = [0, pf0, pf1, pf2];
const FIFTH_COLOUR = [0, pf0, pf1, pf3];
const TWO_COLOURS = [0, pf0];

function signalsOf(mode: number): number[] {
  if ([2, 3, 15].includes(mode)) return HIRES;
  return [6, 7, 9, 11, 12].includes(mode) ? TWO_COLOURS : FOUR_COLOURS;
}

/** The signals for each value of a byte, four colour clocks to a word. Values from 256 have the fifth colour. */
function buildExpansion(mode: number): Int32Array {
  const clocks = CLOCKS_PER_BYTE[mode];
  const table = new Uint8Array(512 * clocks);
  const usual = signalsOf(mode);
  const bits = usual.length / 2;
  for (let value = 0; value < 512; value++) {
    const signals = value < 256 || usual !== FOUR_COLOURS ? usual : FIFTH_COLOUR;
    for (let clock = 0; clock < clocks; clock++) {
      const pixel = Math.floor((clock * 8) / bits / clocks);
      table[value * clocks + clock] = signals[(value >> (8 - bits * (pixel + 1))) & (usual.length - 1)];
    }
  }
  return new Int32Array(table.buffer);
}

const expansions: (Int32Array | undefined)[] = new Array(16);

export class Playfield implements PlayfieldSource {
  readonly signals = new Uint8Array(LINE_CLOCKS);
  private readonly words = new Int32Array(this.signals.buffer);
  readonly changed = { from: 0, to: 0 };
  private readonly memory: Uint8Array;
  private readonly state: AnticState;
  private readonly history: LineHistory;

  constructor(memory: Uint8Array, state: AnticState, isRom: (address: number) => boolean) {
    this.memory = memory;
    this.state = state;
    this.history = new LineHistory(memory, state, isRom);
  }

  compare(row: number): void {
    this.history.compare(row, this.changed);
  }

  decode(from: number, to: number): void {
    const { instruction, dmactl, hscrol } = this.state;
    const mode = instruction & INSTRUCTION.mode;
    const shownClocks = mode < FIRST_TEXT_MODE ? 0 : PLAYFIELD_CLOCKS[dmactl & DMACTL.width];
    if (shownClocks > 0) {
      const width = fetchWidth(instruction, dmactl);
      const leftEdge = CENTRE_CLOCK - (PLAYFIELD_CLOCKS[width] >> 1);
      const scroll = instruction & INSTRUCTION.horizontalScroll ? hscrol : 0;
      // GTIA's own modes look up to two clocks either way.
      const first = Math.max(0, bytesIn(mode, from - 2 - leftEdge - scroll));
      const count = Math.min(bytesPerLine(mode, width), bytesIn(mode, to + 2 - leftEdge - scroll) + 1) - first;
      const start = screenAddressAfter(this.state.rowAddress, first);
      const firstWord = (leftEdge + first * CLOCKS_PER_BYTE[mode]) >> 2;
      expansions[mode] ??= buildExpansion(mode);
      if (mode >= FIRST_MAP_MODE) this.decodeMap(expansions[mode], mode, start, count, firstWord);
      else if (mode >= FIRST_WIDE_TEXT_MODE) this.decodeWideText(expansions[mode], start, count, firstWord);
      else if (mode >= 4) this.decodeColourText(expansions[mode], start, count, firstWord);
      else this.decodeText(expansions[mode], mode, start, count, firstWord);
      if (scroll > 0) this.signals.copyWithin(scroll, 0).fill(0, 0, leftEdge + scroll);
    }
    const { words } = this;
    const left = Math.max(CENTRE_CLOCK - (shownClocks >> 1), WIDE_LEFT_EDGE) >> 2;
    for (let word = 0; word < left; word++) words[word] = 0;
    for (let word = (CENTRE_CLOCK + (shownClocks >> 1)) >> 2; word < WORDS_PER_LINE; word++) words[word] = 0;
  }

  private decodeMap(expansion: Int32Array, mode: number, start: number, count: number, firstWord: number): void {
    const wordsPerByte = CLOCKS_PER_BYTE[mode] >> 2;
    const { memory, words } = this;
    if (wordsPerByte === 1) {
      for (let at = 0; at < count; at++) words[firstWord + at] = expansion[memory[screenAddressAfter(start, at)]];
      return;
    }
    let word = firstWord;
    for (let at = 0; at < count; at++) {
      const source = memory[screenAddressAfter(start, at)] * wordsPerByte;
      for (let part = 0; part < wordsPerByte; part++) words[word++] = expansion[source + part];
    }
  }

  /** Modes 2 and 3. The last quarter of the font has descenders: its top two rows show as rows 8 and 9. */
  private decodeText(expansion: Int32Array, mode: number, start: number, count: number, firstWord: number): void {
    const { memory, words } = this;
    const { row, chactl } = this.state;
    const font = glyphRowAddress(this.state);
    const plainMask = row === 8 || row === 9 ? 0 : 0xff;
    const descenderMask = mode === 3 && row < 2 ? 0 : 0xff;
    const inverseMask = chactl & CHACTL.blank ? 0 : 0xff;
    const inverseFlip = chactl & CHACTL.invert ? 0xff : 0;
    for (let at = 0; at < count; at++) {
      const name = memory[screenAddressAfter(start, at)];
      let data = memory[font + ((name & 0x7f) << 3)] & ((name & 0x60) === 0x60 ? descenderMask : plainMask);
      if (name >= 0x80) data = (data & inverseMask) ^ inverseFlip;
      words[firstWord + at] = expansion[data];
    }
  }

  /** Modes 4 and 5: a name's top bit selects the fifth colour. */
  private decodeColourText(expansion: Int32Array, start: number, count: number, firstWord: number): void {
    const { memory, words } = this;
    const font = glyphRowAddress(this.state);
    for (let at = 0; at < count; at++) {
      const name = memory[screenAddressAfter(start, at)];
      words[firstWord + at] = expansion[memory[font + ((name & 0x7f) << 3)] | ((name & 0x80) << 1)];
    }
  }

  /** Modes 6 and 7: a name's top two bits select the colour. */
  private decodeWideText(expansion: Int32Array, start: number, count: number, firstWord: number): void {
    const { memory, words } = this;
    const font = glyphRowAddress(this.state);
    for (let at = 0; at < count; at++) {
      const name = memory[screenAddressAfter(start, at)];
      const source = memory[font + ((name & 0x3f) << 3)] * 2;
      words[firstWord + 2 * at] = expansion[source] << (name >> 6);
      words[firstWord + 2 * at + 1] = expansion[source + 1] << (name >> 6);
    }
  }
}
