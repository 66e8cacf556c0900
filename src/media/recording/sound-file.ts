/** A sound file, read a piece at a time, to what can be heard on it. */

import { TypeinError } from "../../errors.ts";
import { type Hearing, Listener } from "./listener.ts";
import { SAMPLE_RATE } from "./signal.ts";
import type { SoundFormat } from "./sound-format.ts";

interface Sound {
  channelData: Float32Array[];
  sampleRate: number;
}

interface Decoder {
  decode(bytes: Uint8Array): Sound;
  flush?(): Sound;
  free(): void;
}

const DECODERS: Record<SoundFormat, () => Promise<Decoder>> = {
  WAV: async () => (await import("@audio/decode-wav")).decoder(),
  FLAC: async () => (await import("@audio/decode-flac")).decoder(),
  MP3: async () => (await import("@audio/decode-mp3")).decoder(),
};

/** Small, since silence in a FLAC file grows a thousandfold. */
const PIECE_SIZE = 16_384;
/** More than any cover picture. A decoder that has lost its way would hoard the rest of the file. */
const LONGEST_WITHOUT_SOUND = 16 << 20;
const LOWEST_RATE = 4000;
const MOST_CHANNELS = 8;

export async function hearSoundFile(
  format: SoundFormat,
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<Hearing> {
  const decoder = await DECODERS[format]();
  let listener: Listener | undefined;
  let piecesWithoutSound = 0;
  const listen = (decode: () => Sound): void => {
    const { channelData, sampleRate } = decoded(format, decode);
    piecesWithoutSound = channelData[0]?.length ? 0 : piecesWithoutSound + 1;
    if (piecesWithoutSound * PIECE_SIZE > LONGEST_WITHOUT_SOUND) {
      throw new TypeinError(
        "input",
        `the ${format} file cannot be decoded after ${Math.floor(listener?.channels[0].seconds ?? 0)} s`,
      );
    }
    if (piecesWithoutSound > 0) return;
    if (sampleRate < LOWEST_RATE)
      throw new TypeinError("input", `${sampleRate} samples a second cannot hold a tape's signal`);
    if (channelData.length > MOST_CHANNELS) {
      throw new TypeinError(
        "input",
        `the recording has ${channelData.length} channels, and the limit is ${MOST_CHANNELS}`,
      );
    }
    listener ??= new Listener(channelData.length);
    for (const [index, channel] of listener.channels.entries()) {
      channel.append(channelData[index] ?? channelData[0], SAMPLE_RATE / sampleRate);
    }
    listener.catchUp();
  };
  try {
    for await (const piece of pieces) {
      for (let at = 0; at < piece.length; at += PIECE_SIZE)
        listen(() => decoder.decode(piece.subarray(at, at + PIECE_SIZE)));
    }
    listen(() => decoder.flush?.() ?? { channelData: [], sampleRate: 0 });
  } finally {
    decoder.free();
  }
  if (!listener) throw new TypeinError("input", `the ${format} file holds no sound`);
  return listener.finish();
}

function decoded(format: SoundFormat, decode: () => Sound): Sound {
  try {
    return decode();
  } catch (error) {
    throw new TypeinError("input", `the ${format} file cannot be decoded: ${(error as Error).message}`, {
      cause: error,
    });
  }
}
