import { wordAt } from "../../../tokenizers/bytes.ts";
import { DATA_FLAG } from "../spectrum/file.ts";
import { parityOf } from "../spectrum/tap.ts";
import { bytesOf, expectedErrors, fitToLength } from "./bits.ts";
import type { CycleCoding } from "./cycle-blocks.ts";
import type { HeardBlock } from "./heard.ts";

const HEADER_BITS = 19 * 8;
const SIZE_FIELD = 12;
const FLAG_AND_PARITY = 2;
/** Two errors in one column pass the parity. With so few expected, that befalls one block in several thousand. */
const TOLERATED_ERRORS = 0.1;

function isSpectrumHeader({ coding, bits, size }: HeardBlock): boolean {
  return coding === SPECTRUM && (size ?? bits.values.length) === HEADER_BITS && bytesOf(bits, 0, 1)[0] === 0;
}

/** The ROM's pulses last 2168 ticks in the leader, 667 and 735 in the sync, and 855 in a zero. */
export const SPECTRUM: CycleCoding = {
  family: "spectrum",
  oneLength: 2,
  leaderCycle: 2168 / 855,
  syncCycle: (667 + 735) / (2 * 855),
  leaderHertz: [620, 1050],
  longestBits: 8 * 0x10001,
  opensWith: () => true,
  sizeOf(flag, previous) {
    if (flag === 0) return HEADER_BITS;
    if (flag !== DATA_FLAG || !previous?.isWhole || !isSpectrumHeader(previous)) return undefined;
    return 8 * (wordAt(bytesOf(previous.bits), SIZE_FIELD) + FLAG_AND_PARITY);
  },
  sizeOfHeard: ({ values }) => 8 * Math.floor((values.length + 2) / 8),
  isWhole(bits, size = bits.values.length) {
    if (size < 8 * FLAG_AND_PARITY || size % 8 > 0 || bits.values.length !== size) return false;
    return parityOf(bytesOf(bits)) === 0 && expectedErrors(bits) < TOLERATED_ERRORS;
  },
  realign: (bits, size) => fitToLength(bits, size ?? bits.values.length),
};
