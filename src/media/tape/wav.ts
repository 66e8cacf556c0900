import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import { type TapeBlock, TICKS_PER_SECOND } from "./blocks.ts";
import { PulseReader } from "./pulse-reader.ts";

/** A stretch of signal at one level. */
interface Pulse {
  high: boolean;
  seconds: number;
}

export const TAPE_SAMPLE_RATE = 44_100;
/** One side of the longest cassette. */
const MAX_TAPE_MINUTES = 60;
const LOW_SAMPLE = 0x20;
const HIGH_SAMPLE = 0xe0;
const FORMAT_CHUNK_SIZE = 16;
const UNKNOWN_SIZE = 0xffffffff;
const PCM = 1;
const MONO = 1;

export function checkTapeLength(seconds: number): void {
  if (seconds <= MAX_TAPE_MINUTES * 60) return;
  throw new TypeinError("usage", `the tape would play for over ${MAX_TAPE_MINUTES} minutes: put less on it`);
}

/** Of a mono file. Where the size is more than its fields hold, they say that the sound runs to the file's end. */
export function wavHeader(sampleRate: number, sampleSize: number, dataSize: number): Uint8Array {
  const body = new ByteWriter().text("WAVEfmt ").unsigned(4, FORMAT_CHUNK_SIZE).word(PCM).word(MONO);
  body.unsigned(4, sampleRate).unsigned(4, sampleRate * sampleSize);
  body.word(sampleSize).word(8 * sampleSize);
  body.text("data").unsigned(4, Math.min(UNKNOWN_SIZE, dataSize));
  const fileSize = Math.min(UNKNOWN_SIZE, body.length + 2 * Math.ceil(dataSize / 2));
  return new ByteWriter().text("RIFF").unsigned(4, fileSize).bytes(body.finish()).finish();
}

/** 16 bits a sample, from levels between -1 and 1. */
export function bytesOfLevels(levels: Float32Array): Uint8Array {
  const data = new DataView(new ArrayBuffer(2 * levels.length));
  for (let index = 0; index < levels.length; index++) {
    data.setInt16(2 * index, Math.round(Math.max(-1, Math.min(1, levels[index])) * 0x7fff), true);
  }
  return new Uint8Array(data.buffer);
}

/** A mono file: 8 bits a sample from unsigned bytes, or 16 from levels. */
export function wavOfSamples(samples: Uint8Array | Float32Array, sampleRate: number): Uint8Array {
  const data = samples instanceof Uint8Array ? samples : bytesOfLevels(samples);
  const header = wavHeader(sampleRate, samples instanceof Uint8Array ? 1 : 2, data.length);
  const file = new Uint8Array(header.length + data.length + (data.length % 2));
  file.set(header);
  file.set(data, header.length);
  return file;
}

/** A square wave. Each edge falls on the sample nearest to its true time, so that errors do not add up. */
function wavOfPulses(pulses: Iterable<Pulse>): Uint8Array {
  const samples = new ByteWriter();
  let elapsed = 0;
  for (const { high, seconds } of pulses) {
    elapsed += seconds;
    checkTapeLength(elapsed);
    samples.repeat(high ? HIGH_SAMPLE : LOW_SAMPLE, Math.round(elapsed * TAPE_SAMPLE_RATE) - samples.length);
  }
  return wavOfSamples(samples.finish(), TAPE_SAMPLE_RATE);
}

export function wavOfTape(blocks: readonly TapeBlock[]): Uint8Array {
  return wavOfPulses(pulsesOf(blocks));
}

function* pulsesOf(blocks: readonly TapeBlock[]): Generator<Pulse> {
  const reader = new PulseReader(blocks);
  while (!reader.ended) {
    const seconds = reader.next() / TICKS_PER_SECOND;
    yield { high: reader.position.high, seconds };
  }
}
