/** Reads the block that follows a leader, for the families that write a bit as one cycle. */

import { type Bits, bytesOf, sureCount, sureRuns } from "./bits.ts";
import { type Cycles, heardLength, readCycles, weigh } from "./cycles.ts";
import { CELL, Equalised } from "./equaliser.ts";
import type { Coding, HeardBlock } from "./heard.ts";
import { type Lock, locksAt, type Preamble, refine } from "./lock.ts";
import { SAMPLE_RATE, type Signal } from "./signal.ts";
import type { LeaderEnd } from "./tones.ts";

export interface CycleCoding extends Coding, Preamble {
  leaderHertz: readonly [number, number];
  longestBits: number;
  /** Whether a block can start with this byte. */
  opensWith(byte: number): boolean;
  /** The bits in a block that starts with this byte, where it or the block before says. */
  sizeOf(byte: number, previous?: HeardBlock): number | undefined;
  /** The bits in a block of unknown size, of which these were heard. */
  sizeOfHeard(bits: Bits): number;
}

/** What a reading may lean on from the tape so far. */
export interface Experience {
  previous?: HeardBlock;
  taps?: Float64Array;
}

const PATIENCE_SECONDS = { known: 3, unknown: 0.4 };
/** A dropout reads as more or fewer bits than it hid. */
const SPARE = { bits: 32, share: 0.1 };
/** Noise read as well as it can be, through a filter fitted to it, stays below this. */
const LEAST_FIT = 0.62;
const LESSON = { bits: 200, count: 24 };
const ATTEMPTS = 3;
/** A reading with this share of sure bits had the right filter, whatever else is wrong. */
const WELL_READ = 0.9;

interface Reading {
  block: HeardBlock;
  cycles: Cycles;
  lock: Lock;
}

function readThrough(lock: Lock, coding: CycleCoding, leader: number, previous?: HeardBlock): Reading {
  const { grid, taps, start, height, opening } = lock;
  const bitSeconds = (CELL * grid.step) / SAMPLE_RATE;
  const secondsAt = (point: number): number => (grid.origin + point * grid.step) / SAMPLE_RATE;
  const read = (bits: number, seconds: number): Cycles =>
    readCycles(new Equalised(grid, taps), start, height, { bits: Math.ceil(bits), patience: seconds / bitSeconds });
  const readingOf = (cycles: Cycles, count: number, size?: number): Reading => {
    const bits = weigh(cycles, count);
    const end = secondsAt(cycles.edges[bits.values.length]);
    const isWhole = coding.isWhole(bits, size);
    return { lock, cycles, block: { coding, leader, start: secondsAt(start), end, bitSeconds, bits, size, isWhole } };
  };
  const openEnded = (): Reading => {
    const cycles = read(coding.longestBits, PATIENCE_SECONDS.unknown);
    return readingOf(cycles, coding.sizeOfHeard(weigh(cycles, heardLength(cycles))));
  };

  const size = coding.sizeOf(bytesOf(weigh(opening, 8))[0], previous);
  if (size === undefined) return openEnded();
  const cycles = read(size * (1 + SPARE.share) + SPARE.bits, PATIENCE_SECONDS.known);
  const heard = heardLength(cycles);
  const asPromised = readingOf(cycles, size, size);
  const runsOn = heard >= size + SPARE.bits / 2;
  if (asPromised.block.isWhole && (!runsOn || coding.family === "cpc")) return asPromised;
  // The block may be another than the one that was promised.
  const unpromised = heard === size ? undefined : openEnded();
  if (unpromised?.block.isWhole && unpromised.block.bits.values.length > heard - 2 * SPARE.bits) return unpromised;
  return asPromised.block.isWhole ? asPromised : readingOf(cycles, heard, size);
}

/** Stretches from all over a block, to fit a filter to. */
function lessonsOf({ block, cycles }: Reading): Float64Array[] {
  const starts = sureRuns(block.bits, 16).flatMap(([start, end]) =>
    Array.from({ length: Math.ceil((end - start) / LESSON.bits) }, (_, index) => [start + index * LESSON.bits, end]),
  );
  const stride = Math.ceil(starts.length / LESSON.count);
  return starts
    .filter((_, index) => index % stride === 0)
    .map(([start, end]) => cycles.edges.subarray(start, Math.min(end, start + LESSON.bits) + 1));
}

/** The best reading of the block after a leader that started at `leader` seconds, whether whole or not. */
export function readCycleBlock(
  signal: Signal,
  leader: number,
  { place, period }: LeaderEnd,
  codings: readonly CycleCoding[],
  experience: Experience,
): HeardBlock | undefined {
  const hertz = SAMPLE_RATE / period;
  const attempts = codings
    .filter(({ leaderHertz: [lowest, highest] }) => hertz >= lowest && hertz <= highest)
    .flatMap((coding) => {
      const grid = { signal, origin: place, step: period / coding.leaderCycle / CELL };
      return locksAt(grid, coding, experience.taps).map((lock) => ({ coding, lock }));
    })
    .filter(({ coding, lock }) => isPromising(lock, coding))
    .sort((left, right) => right.lock.fit - left.lock.fit);

  let best: Reading | undefined;
  const consider = (lock: Lock, coding: CycleCoding): Reading => {
    const reading = readThrough(lock, coding, leader, experience.previous);
    if (!best || reading.block.isWhole || sureCount(reading.block.bits) > sureCount(best.block.bits)) best = reading;
    return reading;
  };
  for (const { coding, lock } of attempts.slice(0, ATTEMPTS)) {
    const first = consider(lock, coding);
    const refitted = first.block.isWhole ? null : refine(lock, coding, lessonsOf(first));
    const { block, lock: used } = refitted && isPromising(refitted, coding) ? consider(refitted, coding) : first;
    if (block.isWhole) experience.taps = used.taps;
    const length = block.bits.values.length;
    if (block.isWhole || (length > 10 * LESSON.bits && sureCount(block.bits) > WELL_READ * length)) break;
  }
  return best?.block;
}

function isPromising({ opening, fit }: Lock, coding: CycleCoding): boolean {
  const first = weigh(opening, Math.max(8, Math.min(24, heardLength(opening))));
  return (fit > LEAST_FIT || sureCount(first) >= 16) && coding.opensWith(bytesOf(first)[0]);
}
