/** What was heard, as the blocks of an ordinary tape. A damaged block keeps a wrong checksum, which any tool will see. */

import { type CassetteBlock, serialChecksum } from "../atari/cassette.ts";
import { HEADER_SYNC } from "../cpc/tape-records.ts";
import { parityOf, standardBlock } from "../spectrum/tap.ts";
import { type TapeBlock, TICKS_PER_SECOND } from "../tape/blocks.ts";
import { blocksOfBytes } from "../zx81/tape.ts";
import { RECORD_BITS } from "./atari.ts";
import { isEndRecord, SHORTEST_LEADER_SECONDS } from "./atari-gaps.ts";
import { bytesOf, doubtsIn, unheardBits } from "./bits.ts";
import type { Family, HeardBlock } from "./heard.ts";

const CPC_RECORD = { leaderPulses: 4096, trailer: [0xff, 0xff, 0xff, 0xff], pauseMs: { header: 16, data: 2500 } };
const ATARI_GAP_MS = { leader: 20_000, least: 260 };
const ATARI_BAUD = 600;
/** Within this share of the usual speed, the difference is the recorder's and not the machine's. */
const SPEED_TOLERANCE = 0.15;
const ATARI_CONTROLS = { full: 0xfc, partial: 0xfa, end: 0xfe };

export const TAPE_BLOCKS_OF: Record<Exclude<Family, "atari">, (block: HeardBlock) => TapeBlock[]> = {
  spectrum({ bits, isWhole }) {
    const data = bytesOf(bits);
    if (!isWhole && parityOf(data) === 0) data[data.length - 1] ^= 0xff;
    return [standardBlock(data)];
  },

  zx81: ({ bits, isWhole }) => blocksOfBytes(bytesOf(bits), isWhole ? [] : doubtsIn(bits)),

  cpc({ bits, bitSeconds }) {
    const data = Uint8Array.from([...bytesOf(bits), ...CPC_RECORD.trailer]);
    const zeroPulse = Math.round((bitSeconds * TICKS_PER_SECOND) / 2);
    const pulses = { zeroPulse, firstSyncPulse: zeroPulse, secondSyncPulse: zeroPulse, onePulse: 2 * zeroPulse };
    const pauseMs = CPC_RECORD.pauseMs[data[0] === HEADER_SYNC ? "header" : "data"];
    const pilot = { pilotPulse: pulses.onePulse, pilotCount: CPC_RECORD.leaderPulses };
    return [{ kind: "turbo", ...pilot, ...pulses, usedBits: 8, pauseMs, data }];
  },
};

const startsFile = ({ leader, start }: HeardBlock): boolean => start - leader >= SHORTEST_LEADER_SECONDS;

export function cassetteBlockOf(block: HeardBlock): CassetteBlock {
  const { bits, isWhole, leader, start, bitSeconds } = block;
  const bytes = bytesOf(bits);
  if (!isWhole) {
    const isControl =
      Object.values(ATARI_CONTROLS).includes(bytes[2]) && Math.min(...bits.sureness.subarray(16, 24)) > 0;
    bytes.set([0x55, 0x55, isControl ? bytes[2] : ATARI_CONTROLS.full]);
    if (serialChecksum(bytes.subarray(0, -1)) === bytes.at(-1)) bytes[bytes.length - 1] ^= 0xff;
  }
  const baud = Math.abs(bitSeconds * ATARI_BAUD - 1) < SPEED_TOLERANCE ? ATARI_BAUD : Math.round(1 / bitSeconds);
  const gapMs = startsFile(block) ? ATARI_GAP_MS.leader : Math.max(ATARI_GAP_MS.least, 1000 * (start - leader));
  return { kind: "data", gapMs, baud, bytes };
}

/** A listing saved as text does not say how long it is, so one that stops on a full record is given a lost one. */
export function withLostEnds(records: readonly HeardBlock[]): HeardBlock[] {
  let isText = false;
  return records.flatMap((record, index) => {
    const [, , control, first] = bytesOf(record.bits, 0, 4);
    if (index === 0 || startsFile(record) || isEndRecord(records[index - 1]))
      isText = /\d/.test(String.fromCharCode(first));
    const isLast = index === records.length - 1 || startsFile(records[index + 1]);
    if (!isText || !isLast || control !== ATARI_CONTROLS.full) return [record];
    return [
      record,
      { ...record, leader: record.end, start: record.end, bits: unheardBits(RECORD_BITS), isWhole: false },
    ];
  });
}
