import { RECORD_BITS } from "./atari.ts";
import { bytesOf, unheardBits } from "./bits.ts";
import type { HeardBlock } from "./heard.ts";

const END_RECORD = 0xfe;
/** Between records the tone lasts three seconds at most, and before a file twenty, of which a recording may miss some. */
export const SHORTEST_LEADER_SECONDS = 4.5;
/** The share of a record's time that must pass without the tone, for one to have been lost. */
const LOST_SHARE = 0.7;
const MOST_LOST = 8;
/** A dropout shorter than this does not end a tone. */
const LONGEST_BREAK_SECONDS = 1.2;

export function isEndRecord({ bits }: HeardBlock): boolean {
  return bytesOf(bits, 0, 3)[2] === END_RECORD;
}

/** The Atari does not number its records, so only the time without a tone shows that one was lost. */
export class AtariGaps {
  private tones: [number, number][] = [];
  private previous?: HeardBlock;

  add(marks: readonly [number, number][]): void {
    for (const [start, end] of marks) {
      const last = this.tones.at(-1);
      if (last && start - last[1] < LONGEST_BREAK_SECONDS) last[1] = Math.max(last[1], end);
      else this.tones.push([start, end]);
    }
  }

  /** The record with its leader, after any that were lost before it. */
  close(record: HeardBlock): HeardBlock[] {
    this.add([[record.start, record.start]]);
    const { tones, previous } = this;
    const duration = record.end - record.start;
    const leader = tones.findLastIndex(([start, end]) => end - start >= SHORTEST_LEADER_SECONDS);
    const carriesOn = leader < 0 && previous !== undefined && !isEndRecord(previous);
    const inFile = carriesOn ? [[previous.end, previous.end], ...tones] : tones.slice(leader);
    const lost = inFile.slice(1).flatMap(([resumed], index) => {
      const [toneStart, start] = inFile[index];
      const count = Math.min(MOST_LOST, Math.floor((resumed - start) / duration + 1 - LOST_SHARE));
      return Array.from({ length: count }, (_, number) => ({
        ...record,
        leader: number === 0 ? toneStart : start + number * duration,
        start: start + number * duration,
        end: start + (number + 1) * duration,
        bits: unheardBits(RECORD_BITS),
        isWhole: false,
      }));
    });
    this.tones = [];
    this.previous = record;
    return [...lost, { ...record, leader: tones[tones.length - 1][0] }];
  }
}
