import { latin1Text } from "../byte-reader.ts";

export type SoundFormat = "WAV" | "FLAC" | "MP3";

/** Both sides of the longest cassette, with room to spare. */
export const MAX_RECORDING_HOURS = 3;
/** All that a WAV file can hold. */
export const MAX_RECORDING_BYTES = 2 ** 32;
/** Enough of a file's start for `soundFormatOf`. */
export const SOUND_HEAD_SIZE = 4096;

/** In kilobits a second, for layer III of MPEG 1 and of its successors. */
const MP3_BIT_RATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const MP3_SAMPLE_RATES = [44_100, 48_000, 32_000];
/** By the header's version field, how much lower its sample rates are. */
const MP3_RATE_DIVISORS = [4, Number.NaN, 2, 1];

/** NaN where no frame starts. */
function mp3FrameSize(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return Number.NaN;
  const divisor = MP3_RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const bitRate = MP3_BIT_RATES[divisor === 1 ? 0 : 1][bytes[at + 2] >> 4] || Number.NaN;
  const sampleRate = MP3_SAMPLE_RATES[(bytes[at + 2] >> 2) & 3] / divisor;
  return Math.floor(((divisor === 1 ? 144_000 : 72_000) * bitRate) / sampleRate) + ((bytes[at + 2] >> 1) & 1);
}

/** An MP3 file need have no signature, but then one frame leads to the next. */
export function soundFormatOf(bytes: Uint8Array): SoundFormat | undefined {
  const head = latin1Text(bytes.subarray(0, 12));
  if (/^RIFF.{4}WAVE/s.test(head)) return "WAV";
  if (head.startsWith("fLaC") && (bytes[4] & 0x7f) === 0) return "FLAC";
  const isTagged = head.startsWith("ID3") && bytes[3] <= 4;
  return isTagged || mp3FrameSize(bytes, mp3FrameSize(bytes, 0)) > 0 ? "MP3" : undefined;
}
