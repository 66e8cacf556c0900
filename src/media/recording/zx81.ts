import { wordAt } from "../../../tokenizers/bytes.ts";
import { PROGRAM_START, SYSTEM } from "../zx81/system-variables.ts";
import { nameLength } from "../zx81/tape.ts";
import { type Bits, bytesOf, expectedErrors, fitToLength, joinBits, sliceBits, unheardBits } from "./bits.ts";
import { ONE_LENGTH, type Pace, readBursts, weighBursts } from "./bursts.ts";
import type { Coding, HeardBlock } from "./heard.ts";
import { SAMPLE_RATE, type Signal } from "./signal.ts";

const LONGEST_BITS = 8 * 0x4800;
/** There is no checksum, so a file is whole only if the odds are a thousand to one that every bit is right. */
const TOLERATED_ERRORS = 0.001;
const END_OF_VARIABLES = 0x80;
const LONGEST_NAME = 128;
const HEAD_SIZE = SYSTEM.MEM + 2 - SYSTEM.VERSN;
/** A click just before a file reads as a bit or two. */
const STRAY_BITS = 2;

const pointerIn = (head: Uint8Array, variable: number): number => wordAt(head, variable - SYSTEM.VERSN);

/** The bits from the name's start to the end that the system variables give, if they make sense. */
function sizeOf(bits: Bits): number | undefined {
  const name = nameLength(bytesOf(bits, 0, LONGEST_NAME));
  const end = pointerIn(bytesOf(bits, 8 * name, HEAD_SIZE), SYSTEM.E_LINE);
  return name > 0 && end > SYSTEM.CDFLAG ? 8 * (name + end - SYSTEM.VERSN) : undefined;
}

/** Where the system variables start, by their look alone. */
function headOf(bits: Bits): number | undefined {
  for (let start = 0; start < 8 * LONGEST_NAME; start++) {
    const head = bytesOf(bits, start, HEAD_SIZE);
    const [display, vars, end] = [SYSTEM.D_FILE, SYSTEM.VARS, SYSTEM.E_LINE].map((name) => pointerIn(head, name));
    if (pointerIn(head, SYSTEM.MEM) === SYSTEM.MEMBOT && PROGRAM_START <= display && display < vars && vars < end) {
      return start;
    }
  }
  return undefined;
}

/** A name that a dropout has spoilt gives way to a question mark, so that the program after it can be read. */
function withName(bits: Bits): Bits {
  const head = headOf(bits);
  if (head === undefined || head === 8 * nameLength(bytesOf(bits, 0, LONGEST_NAME))) return bits;
  const name = unheardBits(8);
  name.values.set([1, 0, 0, 0, 1, 1, 1, 1]);
  return joinBits([name, sliceBits(bits, head)]);
}

export const ZX81: Coding = {
  family: "zx81",
  oneLength: ONE_LENGTH,
  isWhole: (bits) => sizeOf(bits) === bits.values.length && expectedErrors(bits) < TOLERATED_ERRORS,
  realign(heard) {
    const bits = withName(heard);
    const name = 8 * nameLength(bytesOf(bits, 0, LONGEST_NAME));
    const size = sizeOf(bits) ?? bits.values.length;
    return joinBits([sliceBits(bits, 0, name), fitToLength(sliceBits(bits, name), size - name)]);
  },
};

export function readZx81File(signal: Signal, from: number, sighted: number, pace: Pace): HeardBlock | undefined {
  const bursts = readBursts(signal, from, sighted, pace, LONGEST_BITS);
  if (!bursts) return undefined;
  const stray = (headOf(weighBursts(bursts, 0, 16 * LONGEST_NAME)) ?? 0) % 8;
  const first = stray <= STRAY_BITS ? stray : 0;
  const heard = weighBursts(bursts, first);
  const size = stray === first ? sizeOf(heard) : undefined;
  // Some tools send a few bytes more than the ROM does. A file that lost count of its bits ends on no such mark.
  const endsWell = size === heard.values.length || (size && bytesOf(heard, size - 8, 1)[0] === END_OF_VARIABLES);
  const asPromised = size && endsWell ? weighBursts(bursts, first, first + size) : undefined;
  const isWhole = asPromised !== undefined && ZX81.isWhole(asPromised);
  const bits = isWhole ? asPromised : heard;
  const [start, last] = [first, first + bits.values.length - 1].map((at) => bursts.places[at] / SAMPLE_RATE);
  const bitSeconds = pace.unit / SAMPLE_RATE;
  return { coding: ZX81, leader: start, start, end: last + bitSeconds, bitSeconds, bits, size, isWhole };
}
