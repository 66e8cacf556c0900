/** A tape as sound: serial data at the record's speed, in two tones. */

import type { Format } from "../format.ts";
import { checkTapeLength, TAPE_SAMPLE_RATE, wavOfSamples } from "../tape/wav.ts";
import { blocksOfFiles } from "./cas.ts";
import type { CassetteBlock } from "./cassette.ts";

export const MARK_HERTZ = 5327;
export const SPACE_HERTZ = 3995;
const TRAILER_SECONDS = 0.5;
const SILENCE = 0x80;
const AMPLITUDE = 0x60;

interface Tone {
  isMark: boolean;
  seconds: number;
}

export function* tonesOf(blocks: readonly CassetteBlock[]): Generator<Tone> {
  for (const block of blocks) {
    yield { isMark: true, seconds: block.gapMs / 1000 };
    if (block.kind === "signal") {
      yield* block.lengths.map((length, index) => ({ isMark: index % 2 === 1, seconds: length / 10_000 }));
      continue;
    }
    for (const byte of block.bytes) {
      // A start bit of 0, the byte from its lowest bit, and a stop bit of 1.
      const frame = 0x200 | (byte << 1);
      for (let bit = 0; bit < 10; bit++) yield { isMark: ((frame >> bit) & 1) === 1, seconds: 1 / block.baud };
    }
  }
  yield { isMark: true, seconds: TRAILER_SECONDS };
}

/** A sine whose phase runs on across a change of tone, since the recorder tells the tones apart with filters. */
function wavOfCassette(blocks: readonly CassetteBlock[]): Uint8Array {
  let duration = 0;
  for (const { seconds } of tonesOf(blocks)) duration += seconds;
  checkTapeLength(duration);
  const samples = new Uint8Array(Math.ceil(duration * TAPE_SAMPLE_RATE));
  let index = 0;
  let elapsed = 0;
  let phase = 0;
  for (const { isMark, seconds } of tonesOf(blocks)) {
    const step = (2 * Math.PI * (isMark ? MARK_HERTZ : SPACE_HERTZ)) / TAPE_SAMPLE_RATE;
    elapsed += seconds;
    for (; index < elapsed * TAPE_SAMPLE_RATE; index++) {
      samples[index] = SILENCE + Math.round(AMPLITUDE * Math.sin(phase));
      phase = (phase + step) % (2 * Math.PI);
    }
  }
  return wavOfSamples(samples, TAPE_SAMPLE_RATE);
}

export const wav: Format = {
  name: "wav",
  title: "Atari tape as sound",
  medium: "sound",
  holdsMany: true,
  write: (files) => wavOfCassette(blocksOfFiles(files)),
};
