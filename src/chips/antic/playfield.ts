/** Turns the line buffer into the signal that ANTIC sends to GTIA. */
import { LINE_CLOCKS, type PlayfieldSource, SIGNAL } from "../gtia/signal.ts";
import { GLYPH_DELAY } from "./dma.ts";
import { BUFFER_BYTES, LineBuffer } from "./line-buffer.ts";
import { LineHistory, SPILL_CLOCKS } from "./line-history.ts";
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
  isDisplayed,
  isHires,
  PLAYFIELD_CLOCKS,
} from "./modes.ts";
import { type AnticMemory, type AnticState, CHACTL, glyphRowAddress } from "./state.ts";

/** A wide playfield is fetched from clock 32, but shows only from here. */
const WIDE_LEFT_EDGE = 44;
/** A byte's first clock is this far beyond twice the place of its fetch. */
const FETCH_TO_SIGNAL = { name: 12, map: 8 };
const WORDS_PER_LINE = LINE_CLOCKS / 4;

const { pf0, pf1, pf2, pf3, leftLit, rightLit, hires } = SIGNAL;
const HIRES = [0, rightLit, leftLit, leftLit | rightLit].map((lit) => hires | pf2 | lit);
const FOUR_COLOURS = [0, pf0, pf1, pf2];
const FIFTH_COLOUR = [0, pf0, pf1, pf3];
const TWO_COLOURS = [0, pf0];

function signalsOf(mode: number): number[] {
  if (isHires(mode)) return HIRES;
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

const glyphMask = (mode: number): number => (mode < FIRST_WIDE_TEXT_MODE ? 0x7f : 0x3f);

/** The signal for the bits of two pixels ORed, in which playfields 0 and 1 make 2. */
function overlay(under: number, over: number): number {
  const both = under | over;
  if (both & hires) return both;
  return both === (pf0 | pf1) ? pf2 : Math.max(under, over);
}

/** Room to expand a single byte. */
const ONE_BYTE = new Uint8Array(1);
const ONE_BYTES_SIGNALS = new Uint8Array(Math.max(...CLOCKS_PER_BYTE));
const ONE_BYTES_WORDS = new Int32Array(ONE_BYTES_SIGNALS.buffer);

export class Playfield implements PlayfieldSource {
  readonly signals = new Uint8Array(LINE_CLOCKS);
  readonly buffer: LineBuffer;
  private readonly words = new Int32Array(this.signals.buffer);
  private readonly glyphs = new Uint8Array(BUFFER_BYTES);
  private readonly memory: Uint8Array;
  private readonly state: AnticState;
  private readonly history: LineHistory;

  constructor(memory: AnticMemory, state: AnticState) {
    this.memory = memory.image;
    this.state = state;
    this.buffer = new LineBuffer(state, memory.image);
    this.history = new LineHistory(memory, state, this.buffer);
  }

  changedCells(row: number): number {
    return this.history.changedCells(row);
  }

  isBlank(from: number, to: number): boolean {
    const { instruction, dmactl, hscrol, isTraced } = this.state;
    const mode = instruction & INSTRUCTION.mode;
    if (mode < FIRST_TEXT_MODE) return true;
    if (isTraced) return false;
    const { bytes } = this.buffer;
    const clocks = PLAYFIELD_CLOCKS[fetchWidth(instruction, dmactl)];
    const leftEdge = CENTRE_CLOCK - (clocks >> 1) + (instruction & INSTRUCTION.horizontalScroll ? hscrol : 0);
    const last = bytesIn(mode, Math.min(to + SPILL_CLOCKS - leftEdge, clocks) - 1);
    const font = mode < FIRST_MAP_MODE ? glyphRowAddress(this.state) : 0;
    for (let at = Math.max(0, bytesIn(mode, from - SPILL_CLOCKS - leftEdge)); at <= last; at++) {
      const byte = bytes[at];
      // A name's top bit may invert its glyph.
      if (mode >= FIRST_MAP_MODE ? byte : (byte & 0x80) | this.memory[font + ((byte & glyphMask(mode)) << 3)])
        return false;
    }
    return true;
  }

  decode(fromClock: number, toClock: number): void {
    const { instruction, dmactl, line, isTraced } = this.state;
    const mode = instruction & INSTRUCTION.mode;
    const from = fromClock - SPILL_CLOCKS;
    const to = toClock + SPILL_CLOCKS;
    const shownClocks = mode < FIRST_TEXT_MODE || !isDisplayed(line) ? 0 : PLAYFIELD_CLOCKS[dmactl & DMACTL.width];
    if (shownClocks > 0) {
      if (isTraced) this.decodeTraced(mode);
      else this.decodeBuffer(mode, from, to);
    }
    const { words } = this;
    const left = Math.max(CENTRE_CLOCK - (shownClocks >> 1), WIDE_LEFT_EDGE) >> 2;
    const right = (CENTRE_CLOCK + (shownClocks >> 1)) >> 2;
    const first = Math.max(0, from >> 2);
    const end = Math.min(WORDS_PER_LINE, (to + 3) >> 2);
    for (let word = first; word < left && word < end; word++) words[word] = 0;
    for (let word = Math.max(right, first); word < end; word++) words[word] = 0;
  }

  private decodeBuffer(mode: number, from: number, to: number): void {
    const { instruction, dmactl, hscrol } = this.state;
    const { bytes } = this.buffer;
    const width = fetchWidth(instruction, dmactl);
    const leftEdge = CENTRE_CLOCK - (PLAYFIELD_CLOCKS[width] >> 1);
    const scroll = instruction & INSTRUCTION.horizontalScroll ? hscrol : 0;
    const first = Math.max(0, bytesIn(mode, from - leftEdge - scroll));
    const end = Math.max(first, Math.min(bytesPerLine(mode, width), bytesIn(mode, to - 1 - leftEdge - scroll) + 1));
    const start = leftEdge + first * CLOCKS_PER_BYTE[mode];
    if (mode < FIRST_MAP_MODE) {
      const { memory, glyphs } = this;
      const font = glyphRowAddress(this.state);
      const mask = glyphMask(mode);
      for (let at = first; at < end; at++) glyphs[at] = memory[font + ((bytes[at] & mask) << 3)];
    }
    this.expand(mode, bytes, first, end, this.words, start >> 2);
    if (scroll === 0) return;
    this.signals.copyWithin(start + scroll, start, leftEdge + end * CLOCKS_PER_BYTE[mode]);
    if (first === 0) this.signals.fill(0, start, start + scroll);
  }

  /** Each byte shows at a fixed time after its fetch, and those that overlap are ORed. */
  private decodeTraced(mode: number): void {
    const { signals, buffer, state } = this;
    const oddScroll = state.instruction & INSTRUCTION.horizontalScroll ? state.hscrol & 1 : 0;
    const delay = (mode < FIRST_MAP_MODE ? FETCH_TO_SIGNAL.name : FETCH_TO_SIGNAL.map) + oddScroll;
    const font = glyphRowAddress(state);
    signals.fill(0);
    buffer.trace((byte, place) => {
      ONE_BYTE[0] = byte;
      this.glyphs[0] = buffer.fetch(font + ((byte & glyphMask(mode)) << 3), place + GLYPH_DELAY);
      this.expand(mode, ONE_BYTE, 0, 1, ONE_BYTES_WORDS, 0);
      const start = 2 * place + delay;
      const end = Math.min(start + CLOCKS_PER_BYTE[mode], LINE_CLOCKS);
      for (let clock = start; clock < end; clock++)
        signals[clock] = overlay(signals[clock], ONE_BYTES_SIGNALS[clock - start]);
    });
  }

  /** Writes the signals of some bytes, which in a text mode are the names of `glyphs`. */
  private expand(
    mode: number,
    bytes: Uint8Array,
    first: number,
    end: number,
    words: Int32Array,
    firstWord: number,
  ): void {
    expansions[mode] ??= buildExpansion(mode);
    const expansion = expansions[mode];
    const { glyphs } = this;
    let word = firstWord;
    if (mode >= FIRST_MAP_MODE) {
      const wordsPerByte = CLOCKS_PER_BYTE[mode] >> 2;
      if (wordsPerByte === 1) {
        for (let at = first; at < end; at++) words[word++] = expansion[bytes[at]];
        return;
      }
      for (let at = first; at < end; at++) {
        for (let part = 0; part < wordsPerByte; part++) words[word++] = expansion[bytes[at] * wordsPerByte + part];
      }
    } else if (mode >= FIRST_WIDE_TEXT_MODE) {
      // A name's top two bits select the colour.
      for (let at = first; at < end; at++) {
        words[word++] = expansion[2 * glyphs[at]] << (bytes[at] >> 6);
        words[word++] = expansion[2 * glyphs[at] + 1] << (bytes[at] >> 6);
      }
    } else if (isHires(mode)) {
      // The last quarter of the font has descenders: its top two rows show as rows 8 and 9.
      const { row, chactl } = this.state;
      const plainMask = row === 8 || row === 9 ? 0 : 0xff;
      const descenderMask = mode === 3 && row < 2 ? 0 : 0xff;
      const inverseMask = chactl & CHACTL.blank ? 0 : 0xff;
      const inverseFlip = chactl & CHACTL.invert ? 0xff : 0;
      for (let at = first; at < end; at++) {
        const data = glyphs[at] & ((bytes[at] & 0x60) === 0x60 ? descenderMask : plainMask);
        words[word++] = expansion[bytes[at] < 0x80 ? data : (data & inverseMask) ^ inverseFlip];
      }
    } else {
      // A name's top bit selects the fifth colour.
      for (let at = first; at < end; at++) words[word++] = expansion[glyphs[at] | ((bytes[at] & 0x80) << 1)];
    }
  }
}
