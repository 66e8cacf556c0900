/** CSW holds the lengths of a square wave's pulses, in samples. TZX's block $18 holds the same. */

import { TypeinError } from "../../errors.ts";
import { ByteReader, hasSignature } from "../byte-reader.ts";

const SIGNATURE = "Compressed Square Wave\x1a";
const COMPRESSIONS = { plain: 1, zlib: 2 };
export const CSW_BLOCK = 0x18;

export interface SquareWave {
  sampleRate: number;
  compression: number;
  data: Uint8Array;
}

export function isCsw(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE);
}

export function readCsw(bytes: Uint8Array): SquareWave {
  const reader = new ByteReader(bytes, "CSW header", SIGNATURE.length);
  const [major, minor] = reader.bytes(2);
  if (major > 2) throw reader.damage(`version ${major}.${minor} is newer than this reader`, SIGNATURE.length);
  const sampleRate = reader.unsigned(major < 2 ? 2 : 4);
  // The count of pulses, and after the compression the first level: neither matters to a loader.
  if (major === 2) reader.skip(4);
  const [compression] = reader.bytes(2);
  reader.skip(major < 2 ? 3 : reader.byte() + 16);
  return checked({ sampleRate, compression, data: reader.rest() }, reader);
}

export function readCswBlock(body: Uint8Array): SquareWave {
  const reader = new ByteReader(body, "a block of CSW", 6);
  const [sampleRate, compression] = [reader.unsigned(3), reader.byte()];
  reader.skip(4);
  return checked({ sampleRate, compression, data: reader.rest() }, reader);
}

function checked(wave: SquareWave, { subject }: ByteReader): SquareWave {
  if (wave.sampleRate === 0) throw new TypeinError("input", `${subject}: the sample rate is given as 0`);
  if (Object.values(COMPRESSIONS).includes(wave.compression)) return wave;
  throw new TypeinError("input", `${subject}: there is no compression of type ${wave.compression}`);
}

async function* piecesOf({ compression, data }: SquareWave): AsyncGenerator<Uint8Array> {
  if (compression === COMPRESSIONS.plain) return yield data;
  const { Unzlib } = await import("fflate");
  const pieces: Uint8Array[] = [];
  const inflater = new Unzlib((piece) => pieces.push(piece));
  for (let at = 0, step = 4096; at < data.length; at += step) {
    try {
      inflater.push(data.subarray(at, at + step));
    } catch (error) {
      throw new TypeinError("input", `the CSW data cannot be unpacked: ${(error as Error).message}`, { cause: error });
    }
    yield* pieces.splice(0);
  }
}

/** Gives each pulse's length in seconds. A byte is a length, or a zero before one of four bytes. */
export async function playCsw(wave: SquareWave, onPulse: (seconds: number) => void): Promise<void> {
  let [awaited, samples] = [0, 0];
  for await (const piece of piecesOf(wave)) {
    for (const byte of piece) {
      if (awaited > 0) samples += byte * 256 ** (4 - awaited--);
      else if (byte === 0) [awaited, samples] = [4, 0];
      else samples = byte;
      if (awaited === 0) onPulse(samples / wave.sampleRate);
    }
  }
}
