/** Makes a damaged block whole from other copies of it: the other channel's, or one saved elsewhere on the tape. */

import { type Bits, CERTAIN, sliceBits, sureCount, sureRuns, unheardBits } from "./bits.ts";
import type { HeardBlock } from "./heard.ts";

const SHORTEST_RUN = 24;
const LEAST_OVERLAP = 16;
/** The bits next to a doubt may be a part of it. */
const EDGE = 2;
/** How far a copy's clock may have strayed in a stretch of doubt, in zeros and as a share of that stretch. */
const STRAY = { least: 6, share: 0.2 };
const FURTHEST_STRAY = 2000;

/** A stretch of sure bits, and when it starts in its copy, in zeros. */
interface Run {
  bits: Bits;
  copy: number;
  time: number;
  /** Of the doubt before it. */
  doubtLength: number;
}

function runsOf({ bits, coding }: HeardBlock, copy: number): Run[] {
  let [at, time, lastEnd] = [0, 0, 0];
  const timeOf = (index: number): number => {
    for (; at < index; at++) time += bits.values[at] ? coding.oneLength : 1;
    return time;
  };
  return sureRuns(bits, SHORTEST_RUN).map(([from, to]) => {
    const [start, end] = [from > 0 ? from + EDGE : 0, to < bits.values.length ? to - EDGE : to];
    const run = { bits: sliceBits(bits, start, end), copy, time: timeOf(start), doubtLength: timeOf(start) - lastEnd };
    lastEnd = timeOf(end);
    return run;
  });
}

/**
 * Lays the copies' sure runs over each other from the start. A dropout loses count of the bits but not of the time, so
 * each run is sought near where its time puts it. `undefined` if the copies differ or leave a hole.
 */
function overlay(copies: readonly HeardBlock[]): Bits | undefined {
  const { oneLength } = copies[0].coding;
  const most = Math.max(...copies.map(({ bits, size = 0 }) => Math.max(size, bits.values.length))) + FURTHEST_STRAY;
  const whole = unheardBits(most);
  const times = new Float64Array(most + 1);
  const drifts = copies.map(() => 0);
  let length = 0;
  const waiting = copies.map(runsOf);
  for (;;) {
    const next = waiting.flatMap((runs) => runs.slice(0, 1));
    if (next.length === 0) return sliceBits(whole, 0, length);
    const run = next.reduce((a, b) => (a.time + drifts[a.copy] <= b.time + drifts[b.copy] ? a : b));
    waiting[run.copy].shift();
    const { values, sureness } = run.bits;
    const matches = (start: number): boolean => {
      const overlap = Math.min(values.length, length - start);
      if (start < 0 || start + values.length > most || (run.time > 0 && overlap < LEAST_OVERLAP)) return false;
      for (let index = 0; index < overlap; index++) if (values[index] !== whole.values[start + index]) return false;
      return true;
    };
    let start = length;
    while (start > 0 && times[start] > run.time + drifts[run.copy]) start--;
    const reach = oneLength === 1 || run.time === 0 ? 0 : STRAY.least + STRAY.share * run.doubtLength;
    let slip = 0;
    while (!matches(start + slip)) {
      slip = slip > 0 ? -slip : 1 - slip;
      if (slip > Math.min(reach, FURTHEST_STRAY)) return undefined;
    }
    start += slip;
    for (let index = 0, at = start; index < values.length; index++, at++) {
      whole.values[at] = values[index];
      whole.sureness[at] = Math.min(CERTAIN, whole.sureness[at] + sureness[index]);
      times[at + 1] = times[at] + (values[index] ? oneLength : 1);
    }
    length = Math.max(length, start + values.length);
    drifts[run.copy] = times[start] - run.time;
  }
}

/** The block made whole, if the copies agree with it wherever both are sure and the result passes its checks. */
export function mend(block: HeardBlock, copies: readonly HeardBlock[]): HeardBlock | undefined {
  const all = [block, ...copies];
  if (copies.some(({ coding }) => coding !== block.coding)) return undefined;
  const size = all.find((copy) => copy.size !== undefined)?.size;
  const laid = overlay(all);
  const bits = laid && sliceBits(laid, 0, size);
  return bits && block.coding.isWhole(bits, size) ? { ...block, bits, size, isWhole: true } : undefined;
}

/** Less than this of a block does not show that another is its copy, and not a like one. */
const LEAST_SURE_SHARE = 0.5;
const COPIES_TRIED = 3;

function agree(left: HeardBlock | undefined, right: HeardBlock | undefined): boolean {
  if (!left || !right || left.coding !== right.coding) return false;
  const [first, second] = [left.bits.values, right.bits.values];
  if (!left.isWhole || !right.isWhole) return overlay([left, right]) !== undefined;
  return first.length === second.length && first.every((bit, index) => bit === second[index]);
}

/** Mends each damaged block that was saved more than once. Blocks can be alike, so a neighbour must agree as well. */
export function withCopiesUsed(blocks: readonly HeardBlock[]): HeardBlock[] {
  const sizeOf = ({ size, bits }: HeardBlock): number => size ?? bits.values.length;
  const isTelling = blocks.map((block) => sureCount(block.bits) >= LEAST_SURE_SHARE * sizeOf(block));
  return blocks.map((block, index) => {
    if (block.isWhole || !isTelling[index]) return block;
    const copies: HeardBlock[] = [];
    for (const [at, other] of blocks.entries()) {
      if (at === index || other.coding !== block.coding || !opensAlike(block, other)) continue;
      if (block.size !== undefined && other.size !== undefined && block.size !== other.size) continue;
      const hasLikeNeighbour = [-1, 1].some((step) => agree(blocks[index + step], blocks[at + step]));
      if (!hasLikeNeighbour && block.coding.family !== "zx81") continue;
      copies.push(other);
      const mended = mend(block, [other]) ?? (copies.length > 1 ? mend(block, copies) : undefined);
      if (mended) return { ...mended, mendedFrom: other.leader };
      if (copies.length > COPIES_TRIED) break;
    }
    return block;
  });
}

/** A quick test, up to the first doubt in either. */
function opensAlike({ bits: left }: HeardBlock, { bits: right }: HeardBlock): boolean {
  const isClear = (index: number): boolean => left.sureness[index] > CERTAIN / 4 && right.sureness[index] > CERTAIN / 4;
  for (let index = 0; isClear(index) && isClear(index + EDGE); index++) {
    if (left.values[index] !== right.values[index]) return false;
  }
  return true;
}
