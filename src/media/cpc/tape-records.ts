/** The firmware's tape record: a leader of ones, a zero, a sync byte, then 256-byte segments that each end in a CRC. */

import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";

export const HEADER_SYNC = 0x2c;
export const DATA_SYNC = 0x16;

export interface TapeRecord {
  sync: number;
  data: Uint8Array;
}

export interface FoundRecord extends TapeRecord {
  /** Index of the block that holds it. */
  block: number;
  /** How much of `data` comes before the first segment with a wrong CRC. */
  soundLength: number;
  /** The segments of `data` whose CRCs are wrong or cut off. */
  doubts: ByteSpan[];
}

const SEGMENT_SIZE = 256;
const CRC_SIZE = 2;
const CRC_POLYNOMIAL = 0x1021;
const TRAILER_SIZE = 4;
const LONGEST_TRAILER = 8;
/** 2,000 baud, as after SPEED WRITE 1. */
const ZERO_PULSE = 583;
const ONE_PULSE = 2 * ZERO_PULSE;
const LEADER_PULSES = 4096;
const PAUSE_AFTER_HEADER_MS = 16;
/** The firmware lets the motor run up for two seconds before it listens. */
const MOTOR_PAUSE_MS = 2500;

export function crcOf(segment: Uint8Array): number {
  let crc = 0xffff;
  for (const byte of segment) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? CRC_POLYNOMIAL : 0)) & 0xffff;
  }
  return crc ^ 0xffff;
}

/** Some tools store the leader as data too, which leaves the record's bytes out of step with the block's. */
function withoutLeader(data: Uint8Array): Uint8Array {
  const start = data.findIndex((byte) => byte !== 0xff);
  if (start <= 0) return data;
  const shift = Math.clz32(~(data[start] << 24)) + 1;
  return data.subarray(start + 1).map((byte, index) => (data[start + index] << shift) | (byte >> (8 - shift)));
}

/** Every block that is long enough to be a record, whatever its sync byte. */
export function recordsOfTape(blocks: readonly TapeBlock[]): FoundRecord[] {
  return blocks.flatMap((block, index) => {
    if (block.kind !== "turbo" && block.kind !== "pureData" && block.kind !== "standard") return [];
    const bytes = block.kind === "pureData" ? withoutLeader(block.data) : block.data;
    const data = new ByteWriter();
    const doubts: ByteSpan[] = [];
    // Tools end a record with a trailer of four bytes or so; more than that is a segment that was cut.
    for (let start = 1; start + LONGEST_TRAILER < bytes.length; start += SEGMENT_SIZE + CRC_SIZE) {
      const [segment, end] = [bytes.subarray(start, start + SEGMENT_SIZE), start + SEGMENT_SIZE];
      const isSound = crcOf(segment) === bytes[end] * 256 + bytes[end + 1];
      if (!isSound) doubts.push({ start: data.length, end: data.length + segment.length });
      data.bytes(segment);
    }
    const soundLength = doubts.at(0)?.start ?? data.length;
    if (soundLength === 0 && (block.kind === "standard" || (bytes[0] !== DATA_SYNC && data.length < SEGMENT_SIZE)))
      return [];
    return [{ sync: bytes[0], data: data.finish(), block: index, soundLength, doubts }];
  });
}

function blockOfRecord({ sync, data }: TapeRecord): TapeBlock {
  const bytes = new ByteWriter().byte(sync);
  for (let start = 0; start < Math.max(1, data.length); start += SEGMENT_SIZE) {
    const segment = new Uint8Array(SEGMENT_SIZE);
    segment.set(data.subarray(start, start + SEGMENT_SIZE));
    const crc = crcOf(segment);
    bytes.bytes(segment).bytes([crc >> 8, crc & 0xff]);
  }
  return {
    kind: "turbo",
    pilotPulse: ONE_PULSE,
    pilotCount: LEADER_PULSES,
    firstSyncPulse: ZERO_PULSE,
    secondSyncPulse: ZERO_PULSE,
    zeroPulse: ZERO_PULSE,
    onePulse: ONE_PULSE,
    usedBits: 8,
    pauseMs: sync === HEADER_SYNC ? PAUSE_AFTER_HEADER_MS : MOTOR_PAUSE_MS,
    data: bytes.repeat(0xff, TRAILER_SIZE).finish(),
  };
}

export function tapeOfRecords(records: readonly TapeRecord[]): TapeBlock[] {
  return [{ kind: "pause", pauseMs: MOTOR_PAUSE_MS }, ...records.map(blockOfRecord)];
}
