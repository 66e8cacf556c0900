/** Files that are known and not read, so that a refusal can say what each is and what to do. */

import { wordAt } from "../../tokenizers/bytes.ts";
import { hasSignature } from "./byte-reader.ts";

interface UnreadFormat {
  title: string;
  advice: string;
  matches(bytes: Uint8Array, file: string): boolean;
}

const NO_BASIC = "it holds machine code, and no BASIC";
const SAVE_IT = "load it in an emulator, and SAVE the program to a tape or disk image";
const CONVERT_IT = "convert it to an image of sectors, such as ATR or DSK";
const CONVERT_SOUND = "convert it to WAV or FLAC";

const startsWith =
  (...signatures: string[]) =>
  (bytes: Uint8Array): boolean =>
    signatures.some((signature) => hasSignature(bytes, signature));

/** A ZX80 saves its memory from $4000, where VARS and E_LINE follow eight other bytes, up to E_LINE. */
function isZx80Image(bytes: Uint8Array): boolean {
  const [vars, editLine] = [8, 10].map((offset) => wordAt(bytes, offset) - 0x4000);
  const endsThere = editLine <= bytes.length && bytes.length < editLine + 128;
  return vars >= 0x28 && vars < editLine && endsThere && bytes[editLine - 1] === 0x80;
}

/** An Atari's cartridge ends with its start address, a zero, its options and the address that sets it up. */
function isBareCartridge(bytes: Uint8Array, file: string): boolean {
  if (![0x2000, 0x4000].includes(bytes.length)) return false;
  const isInCartridge = (offset: number): boolean => wordAt(bytes, bytes.length + offset) >> 14 === 2;
  return /\.(rom|car)$/i.test(file) || (bytes.at(-4) === 0 && isInCartridge(-2) && isInCartridge(-6));
}

const UNREAD_FORMATS: readonly UnreadFormat[] = [
  { title: "an ATX image of a protected Atari disk", advice: "convert it to ATR", matches: startsWith("AT8X") },
  {
    title: "an Atari cartridge (CAR)",
    advice: NO_BASIC,
    matches: (bytes) => hasSignature(bytes, "CART\0\0"),
  },
  { title: "a cartridge or ROM image", advice: NO_BASIC, matches: isBareCartridge },
  { title: "a CPC Plus cartridge (CPR)", advice: NO_BASIC, matches: (bytes) => /^RIFF.{4}AMS!/is.test(headOf(bytes)) },
  {
    title: "a Timex cartridge (DCK)",
    advice: SAVE_IT,
    matches: (bytes, file) => /\.dck$/i.test(file) && bytes.length % 0x2000 === 9,
  },
  {
    title: "an EightyOne snapshot (.z81)",
    advice: SAVE_IT,
    matches: (bytes) => /^\[(MACHINE|CPU)\]\r?\n/.test(headOf(bytes)),
  },
  { title: "a ZX80 program (.o)", advice: "the ZX80's BASIC is not the ZX81's", matches: isZx80Image },
  {
    title: "a state file of the atari800 emulator",
    advice: SAVE_IT,
    matches: startsWith("ATARI800\x04", "ATARI800\x08"),
  },
  { title: "an RZX recording of a Spectrum game", advice: SAVE_IT, matches: startsWith("RZX!\0") },
  {
    title: "a TR-DOS archive (SCL)",
    advice: SAVE_IT,
    matches: (bytes, file) => /\.scl$/i.test(file) && hasSignature(bytes, "SINCLAIR"),
  },
  {
    title: "a TR-DOS disk (TRD)",
    advice: SAVE_IT,
    matches: (bytes, file) => /\.trd$/i.test(file) && bytes[0x8e7] === 0x10,
  },
  {
    title: "a Microdrive cartridge (MDR)",
    advice: SAVE_IT,
    matches: (bytes, file) => /\.mdr$/i.test(file) && bytes.length % 543 <= 1,
  },
  { title: "an IPF image of a protected disk", advice: CONVERT_IT, matches: startsWith("CAPS\0\0") },
  { title: "an HFE image of a disk's tracks", advice: CONVERT_IT, matches: startsWith("HXCPICFE", "HXCHFEV3") },
  { title: "Ogg or Opus sound", advice: CONVERT_SOUND, matches: startsWith("OggS\0") },
  { title: "AIFF sound", advice: CONVERT_SOUND, matches: (bytes) => /^FORM.{4}AIF[FC]/s.test(headOf(bytes)) },
  { title: "Core Audio sound (CAF)", advice: CONVERT_SOUND, matches: startsWith("caff\0") },
  { title: "Creative Voice sound (VOC)", advice: CONVERT_SOUND, matches: startsWith("Creative Voice File\x1a") },
  { title: "Windows Media sound (WMA)", advice: CONVERT_SOUND, matches: startsWith("0&\xb2u\x8ef\xcf\x11") },
  {
    title: "MPEG-4 sound (M4A) or video",
    advice: CONVERT_SOUND,
    matches: (bytes) => /^\0.{3}ftyp(M4A |mp4|isom|3gp)/s.test(headOf(bytes)),
  },
];

function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 16));
}

/** Why the file is not read, if it is of a kind that is known. */
export function refusalOf(bytes: Uint8Array, file: string): string | undefined {
  const format = UNREAD_FORMATS.find(({ matches }) => matches(bytes, file));
  return format && `this is ${format.title}, which typein does not read: ${format.advice}`;
}
