import { wordAt } from "../../../tokenizers/bytes.ts";
import { crcOf, DATA_SYNC, HEADER_SYNC } from "../cpc/tape-records.ts";
import { type Bits, bytesOf, CERTAIN, expectedErrors, joinBits, SURE, sliceBits, sureCount } from "./bits.ts";
import type { CycleCoding } from "./cycle-blocks.ts";

const SYNC_BITS = 8;
const SEGMENT_SIZE = 256;
const SEGMENT_BITS = 8 * (SEGMENT_SIZE + 2);
/** In a header record, counting its sync byte. */
const SIZE_FIELD = 20;
/** A CRC of 16 bits passes by chance too seldom to matter, unless it is tried at many places. */
const TOLERATED_ERRORS = { inPlace: 20, searched: 0.5 };
const FURTHEST_SLIP = 1500;

function isSegmentAt(bits: Bits, start: number, tolerated: number): boolean {
  if (start < 0 || start + SEGMENT_BITS > bits.values.length) return false;
  if (expectedErrors(bits, start, start + SEGMENT_BITS) > tolerated) return false;
  const bytes = bytesOf(bits, start, SEGMENT_BITS / 8);
  return crcOf(bytes.subarray(0, SEGMENT_SIZE)) === bytes[SEGMENT_SIZE] * 256 + bytes[SEGMENT_SIZE + 1];
}

function segmentCount(size: number): number {
  return Math.max(1, Math.floor((size - SYNC_BITS) / SEGMENT_BITS));
}

/** Each segment is sought by its CRC near where it should be, so that a dropout costs only those that it hit. */
function realign(bits: Bits, size = bits.values.length): Bits {
  const parts = [sliceBits(bits, 0, SYNC_BITS)];
  const reach = Math.min(FURTHEST_SLIP, bits.values.length - sureCount(bits));
  let start = SYNC_BITS;
  let isInStep = true;
  for (let count = segmentCount(size); count > 0; count--, start += SEGMENT_BITS) {
    let isSound = isSegmentAt(bits, start, TOLERATED_ERRORS.inPlace);
    for (let slip = 1; !isSound && !isInStep && slip <= reach; slip = slip > 0 ? -slip : 1 - slip) {
      isSound = isSegmentAt(bits, start + slip, TOLERATED_ERRORS.searched);
      if (isSound) start += slip;
    }
    const segment = sliceBits(bits, start, start + SEGMENT_BITS);
    const firstDoubt = isInStep ? segment.sureness.findIndex((odds) => odds < SURE) : 0;
    if (isSound) segment.sureness.fill(CERTAIN);
    else segment.sureness.fill(0, Math.max(0, firstDoubt));
    parts.push(segment);
    isInStep = isSound;
  }
  return joinBits(parts);
}

/** The leader is a run of ones and the sync a zero, at any speed that the firmware can be set to. */
export const CPC: CycleCoding = {
  family: "cpc",
  oneLength: 2,
  leaderCycle: 2,
  syncCycle: 1,
  leaderHertz: [480, 2300],
  longestBits: SYNC_BITS + 256 * SEGMENT_BITS,
  opensWith: (sync) => sync === HEADER_SYNC || sync === DATA_SYNC,
  sizeOf(sync, previous) {
    if (sync === HEADER_SYNC) return SYNC_BITS + SEGMENT_BITS;
    const header = previous?.coding === CPC && previous.isWhole ? bytesOf(previous.bits) : undefined;
    if (header?.[0] !== HEADER_SYNC) return undefined;
    return SYNC_BITS + Math.max(1, Math.ceil(wordAt(header, SIZE_FIELD) / SEGMENT_SIZE)) * SEGMENT_BITS;
  },
  sizeOfHeard: ({ values }) => SYNC_BITS + segmentCount(values.length) * SEGMENT_BITS,
  isWhole(bits, size = bits.values.length) {
    const starts = Array.from({ length: segmentCount(size) }, (_, index) => SYNC_BITS + index * SEGMENT_BITS);
    return bits.values.length === size && starts.every((start) => isSegmentAt(bits, start, TOLERATED_ERRORS.inPlace));
  },
  realign,
};
