/**
 * When ANTIC fetches in a scan line, and which cycles that leaves to the CPU. The timings are the Altirra Hardware
 * Reference Manual's. The playfield's fetches are paced by a ring of 2, 4 or 8 bits, into which a pulse is put where
 * the playfield starts, and from which one is taken where it stops. A pulse that escapes runs on into the next line.
 */
import { CLOCKS_PER_BYTE, CYCLES_PER_LINE, DMACTL, FIRST_MAP_MODE, FIRST_TEXT_MODE } from "./modes.ts";

export interface DmaPattern {
  /** How many cycles the CPU gets. */
  cpuCycles: number;
  /** The place in the line of each of them. */
  places: Uint8Array;
  /** For each place in the line, how many of them come before it. */
  cpuCyclesBefore: Uint8Array;
  /** `PULSE` bits for each place. */
  pulses: Uint8Array;
  /** The ring's eight bits as the line ends, with its length above them; 0 if it is empty. */
  ring: number;
}

/** What a place asks for. Only with `addressed` does ANTIC take the bus; otherwise it reads what happens to be there. */
export const PULSE = { name: 0x01, map: 0x04, glyph: 0x08, addressed: 0x10 } as const;
export const GLYPH_DELAY = 3;

/** A pattern's key is a sum of these, of DMACTL's player and missile bits, and of `playfieldKey`. */
export const FETCH = { instruction: 0x01, address: 0x02, firstRow: 0x10 } as const;
const KEY_BITS = 14;

export function playfieldKey(mode: number, width: number, scroll: number): number {
  return (mode << 5) | (width << 9) | ((scroll >> 1) << 11);
}

/** A write to DMACTL or HSCROL within a line, and the key that follows from it. */
export interface DmaChange {
  place: number;
  key: number;
}

const FIRST_REFRESH = 25;
const LAST_REFRESH = 57;
/** From here to the next line's first cycle, playfield fetches take no cycle from the CPU. */
const PLAYFIELD_DMA_END = 106;
/** Indexed by width. The wide playfield's stop is in force at every width. */
const START = [Number.NaN, 26, 18, 10];
const STOP = [Number.NaN, 90, 98, 106];
const WIDE = 3;
const CHANGE_DELAY = 2;
/** Where a new instruction sets the ring's length. */
const MODE_TAKES_EFFECT = 3;

const modeOf = (key: number): number => (key >> 5) & 15;
const ringLength = (key: number): number => CLOCKS_PER_BYTE[modeOf(key)] >> 1;
const turn = (bits: number, length: number): number => length && ((bits << 1) | ((bits >> (length - 1)) & 1)) & 0xff;

/** Whether a pulse that the last line left in the ring goes round in a line with this key. */
export function runsOn(ring: number, key: number): boolean {
  let bits = ring & 0xff;
  for (let place = 0; place < MODE_TAKES_EFFECT; place++) bits = turn(bits, ring >> 8);
  return (bits & ((1 << ringLength(key)) - 1)) !== 0;
}

function runRing(key: number, ring: number, changes: readonly DmaChange[]): Pick<DmaPattern, "pulses" | "ring"> {
  const pulses = new Uint8Array(CYCLES_PER_LINE);
  const mode = modeOf(key);
  if (mode < FIRST_TEXT_MODE) return { pulses, ring: 0 };
  const taps = mode < FIRST_MAP_MODE ? PULSE.name | PULSE.glyph : PULSE.map;
  let bits = ring & 0xff;
  let settings = key;
  for (let place = 0, next = 0; place < CYCLES_PER_LINE; place++) {
    while (next < changes.length && changes[next].place + CHANGE_DELAY <= place) settings = changes[next++].key;
    const width = (settings >> 9) & 3;
    const unscrolled = place - (settings >> 11);
    bits = turn(bits, place < MODE_TAKES_EFFECT ? ring >> 8 : ringLength(key));
    if (unscrolled === START[width]) bits |= 1;
    if (unscrolled === STOP[width] || unscrolled === STOP[WIDE]) bits &= ~1;
    pulses[place] = (bits & taps) | (width !== 0 && place > 0 && place < PLAYFIELD_DMA_END ? PULSE.addressed : 0);
  }
  return { pulses, ring: bits && bits | (ringLength(key) << 8) };
}

/** The cycles at the line's start that go to the objects and the display list, a bit for each. */
function openingFetches(key: number): number {
  const objects = (key & DMACTL.objects ? 0x01 : 0) | (key & DMACTL.players ? 0x3c : 0);
  return objects | (key & FETCH.instruction ? 0x02 : 0) | (key & FETCH.address ? 0xc0 : 0);
}

/** For a line that begins with `ring` from the last, or in which the registers change. */
export function buildPattern(key: number, ringBefore = 0, changes: readonly DmaChange[] = []): DmaPattern {
  const { pulses, ring } = runRing(key, ringBefore, changes);
  // After a mode line's first row, its names or map come from the line buffer.
  const fromMemory = key & FETCH.firstRow ? PULSE.name | PULSE.map | PULSE.glyph : PULSE.glyph;
  const places = new Uint8Array(CYCLES_PER_LINE);
  const cpuCyclesBefore = new Uint8Array(CYCLES_PER_LINE);
  let cpuCycles = 0;
  // A refresh waits for a free cycle, and is lost if the next falls due first.
  let refreshDue = false;
  for (let place = 0, opening = openingFetches(key); place < CYCLES_PER_LINE; place++, opening >>= 1) {
    cpuCyclesBefore[place] = cpuCycles;
    if (place >= FIRST_REFRESH && place <= LAST_REFRESH && (place - FIRST_REFRESH) % 4 === 0) refreshDue = true;
    if (opening & 1 || (pulses[place] & PULSE.addressed && pulses[place] & fromMemory)) continue;
    if (refreshDue) refreshDue = false;
    else places[cpuCycles++] = place;
  }
  return { cpuCycles, places, cpuCyclesBefore, pulses, ring };
}

const patterns: (DmaPattern | undefined)[] = new Array(1 << KEY_BITS);

export function dmaPattern(key: number): DmaPattern {
  patterns[key] ??= buildPattern(key);
  return patterns[key];
}
