import { TypeinError } from "../../errors.ts";
import { readCassette, writeCassette } from "../atari/cassette.ts";
import { readTzx } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { doubtsIn, expectedErrors } from "./bits.ts";
import { withCopiesUsed } from "./copies.ts";
import type { Family, HeardBlock } from "./heard.ts";
import type { Hearing } from "./listener.ts";
import { hearSoundFile } from "./sound-file.ts";
import { MAX_RECORDING_BYTES, soundFormatOf } from "./sound-format.ts";
import { cassetteBlockOf, TAPE_BLOCKS_OF, withLostEnds } from "./tapes.ts";
import { type HeardTape, type Transcript, writeTranscript } from "./transcript.ts";

export interface SoundSource {
  /** For messages. */
  file: string;
  /** As much of its start as `soundFormatOf` needs. */
  head: Uint8Array;
  /** In bytes, where that is known. */
  size?: number;
  /** All of it, the head included. */
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** Reads a sound file a piece at a time, and gives its transcript's bytes. */
export async function transcribe({ file, head, size = 0, pieces }: SoundSource): Promise<Uint8Array> {
  try {
    const format = soundFormatOf(head);
    if (!format) throw new TypeinError("input", "this is no WAV, FLAC or MP3 file");
    if (size > MAX_RECORDING_BYTES) {
      throw new TypeinError("input", `the recording is over the limit of ${MAX_RECORDING_BYTES / 2 ** 30} GB`);
    }
    return writeTranscript(transcriptOf(await hearSoundFile(format, pieces)));
  } catch (error) {
    if (!(error instanceof TypeinError) || error.message.startsWith(`${file}:`)) throw error;
    throw new TypeinError(error.fault, `${file}: ${error.message}`, { cause: error });
  }
}

/** With the copies used, and what is still damaged brought into step. */
export function settled(blocks: readonly HeardBlock[]): HeardBlock[] {
  return withCopiesUsed(blocks).map((block) =>
    block.isWhole ? block : { ...block, bits: block.coding.realign(block.bits, block.size) },
  );
}

export function transcriptOf({ blocks, seconds, unread }: Hearing): Transcript {
  const all = settled(blocks);
  const families = new Set(all.map(({ coding }) => coding.family));
  const tapes = [...families].map((family) =>
    tapeOf(
      family,
      all.filter(({ coding }) => coding.family === family),
    ),
  );
  return { seconds, unread, tapes };
}

function tapeOf(family: Family, heard: readonly HeardBlock[]): HeardTape {
  const blocks = family === "atari" ? withLostEnds(heard) : heard;
  const bytes =
    family === "atari" ? writeCassette(blocks.map(cassetteBlockOf)) : writeTzx(blocks.flatMap(TAPE_BLOCKS_OF[family]));
  const starts =
    family === "atari"
      ? readCassette(bytes).blocks.flatMap((block) => (block.kind === "data" ? block.bytes.byteOffset : []))
      : readTzx(bytes).blocks.flatMap((block) => ("data" in block ? block.data.byteOffset : []));
  return {
    family,
    bytes,
    doubts: blocks.flatMap(({ bits, isWhole }, index) => (isWhole ? [] : doubtsIn(bits, starts[index]))),
    blocks: blocks.map(({ bits, leader, mendedFrom }, index) => ({
      offset: starts[index],
      seconds: leader,
      mendedFrom,
      expectedErrors: expectedErrors(bits),
    })),
  };
}
