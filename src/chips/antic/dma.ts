/** Which cycles of a scan line ANTIC leaves to the CPU. The timings are the Altirra Hardware Reference Manual's. */
import { bytesPerLine, CLOCKS_PER_BYTE, CYCLES_PER_LINE, DMACTL, FIRST_MAP_MODE, FIRST_TEXT_MODE } from "./modes.ts";

export interface DmaPattern {
  /** How many cycles the CPU gets. */
  cpuCycles: number;
  /** The place in the line of each of them. */
  places: Uint8Array;
  /** For each place in the line, how many of them come before it. */
  cpuCyclesBefore: Uint8Array;
}

/** A pattern's key is a sum of these, of DMACTL's player and missile bits, and of `playfieldKey`. */
export const FETCH = { instruction: 0x01, address: 0x02, firstRow: 0x10 } as const;
const KEY_BITS = 14;

export function playfieldKey(mode: number, width: number, scroll: number): number {
  return (mode << 5) | (width << 9) | ((scroll >> 1) << 11);
}

const FIRST_REFRESH = 25;
const LAST_REFRESH = 57;
/** Playfield fetches from here on take no cycle from the CPU. */
const PLAYFIELD_DMA_END = 106;
/** Of the first character name, indexed by width. */
const FIRST_NAME_FETCH = [0, 26, 18, 10];

function playfieldFetches(key: number): number[] {
  const mode = (key >> 5) & 15;
  if (mode < FIRST_TEXT_MODE) return [];
  const width = (key >> 9) & 3;
  const start = FIRST_NAME_FETCH[width] + (key >> 11);
  const firstRow = (key & FETCH.firstRow) !== 0;
  const [name, mapData, glyph] = [0, 2, 3];
  const delays = mode >= FIRST_MAP_MODE ? (firstRow ? [mapData] : []) : firstRow ? [name, glyph] : [glyph];
  const places = Array.from({ length: bytesPerLine(mode, width) }, (_, at) => start + (at * CLOCKS_PER_BYTE[mode]) / 2);
  return places.flatMap((place) => delays.map((delay) => place + delay)).filter((place) => place < PLAYFIELD_DMA_END);
}

function buildPattern(key: number): DmaPattern {
  const stolen = new Set(playfieldFetches(key));
  if (key & DMACTL.objects) stolen.add(0);
  if (key & FETCH.instruction) stolen.add(1);
  if (key & DMACTL.players) stolen.add(2).add(3).add(4).add(5);
  if (key & FETCH.address) stolen.add(6).add(7);

  const places = new Uint8Array(CYCLES_PER_LINE);
  const cpuCyclesBefore = new Uint8Array(CYCLES_PER_LINE);
  let cpuCycles = 0;
  // A refresh waits for a free cycle, and is lost if the next falls due first.
  let refreshDue = false;
  for (let place = 0; place < CYCLES_PER_LINE; place++) {
    cpuCyclesBefore[place] = cpuCycles;
    if (place >= FIRST_REFRESH && place <= LAST_REFRESH && (place - FIRST_REFRESH) % 4 === 0) refreshDue = true;
    if (stolen.has(place)) continue;
    if (refreshDue) refreshDue = false;
    else places[cpuCycles++] = place;
  }
  return { cpuCycles, places, cpuCyclesBefore };
}

const patterns: (DmaPattern | undefined)[] = new Array(1 << KEY_BITS);

export function dmaPattern(key: number): DmaPattern {
  patterns[key] ??= buildPattern(key);
  return patterns[key];
}
