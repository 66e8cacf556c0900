/** Plays the signal in a tape image to the same listener as a recording's. */

import { TypeinError } from "../../errors.ts";
import { type CassetteBlock, hasCassetteSignature, readCassette, writeCassette } from "../atari/cassette.ts";
import { MARK_HERTZ, SPACE_HERTZ, tonesOf } from "../atari/wav.ts";
import { type TapeBlock, TICKS_PER_SECOND } from "../tape/blocks.ts";
import { playCsw, readCsw, readCswBlock } from "../tape/csw.ts";
import { spliceBlocks } from "../tape/play-order.ts";
import { PulseReader } from "../tape/pulse-reader.ts";
import { isPzx, readPzx } from "../tape/pzx.ts";
import { readTzx } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import type { HeardBlock } from "./heard.ts";
import { type Hearing, Listener } from "./listener.ts";
import { SAMPLE_RATE } from "./signal.ts";
import { signalRuns } from "./signal-blocks.ts";
import { cassetteBlockOf, TAPE_BLOCKS_OF } from "./tapes.ts";
import { settled, transcriptOf } from "./transcribe.ts";
import type { Transcript } from "./transcript.ts";

/** A few bytes can describe hours of signal. No real image has more than this for its size. */
const ALLOWANCE = { seconds: 60, secondsPerByte: 0.25 };
const PULSES_PER_SECOND = 50_000;
const LONGEST_GAP_MS = 6000;
/** Enough for the Atari's tone to be noticed before the first record. */
const RUN_UP_MS = 400;

/** Counts the time of all that one image plays. */
class Player {
  private listener = new Listener(1);
  private readonly level = [1];
  private secondsLeft: number;

  constructor(imageSize: number) {
    this.secondsLeft = ALLOWANCE.seconds + ALLOWANCE.secondsPerByte * imageSize;
  }

  pulse(seconds: number, isHigh = this.level[0] < 0): void {
    this.level[0] = isHigh ? 1 : -1;
    this.play(this.level, seconds);
  }

  play(levels: ArrayLike<number>, seconds: number): void {
    this.secondsLeft -= Math.max(seconds, 1 / PULSES_PER_SECOND);
    if (this.secondsLeft < 0) throw new TypeinError("input", "the tape's signal is far too long for so small a file");
    this.listener.channels[0].append(levels, (seconds * SAMPLE_RATE) / levels.length);
    this.listener.catchUp();
  }

  /** What was heard since the last call. */
  hearing(): Hearing {
    const { listener } = this;
    this.listener = new Listener(1);
    return listener.finish();
  }
}

async function playBlocks(player: Player, blocks: readonly TapeBlock[]): Promise<void> {
  let high = false;
  for (const block of blocks) {
    if (block.kind === "other") {
      await playCsw(readCswBlock(block.body), (seconds) => player.pulse(Math.min(seconds, 1)));
      continue;
    }
    const reader = new PulseReader([block]);
    reader.position.high = high;
    while (!reader.ended) player.pulse(Math.min(1, reader.next() / TICKS_PER_SECOND), reader.position.high);
    high = reader.position.high;
  }
}

function playTones(player: Player, blocks: readonly CassetteBlock[]): void {
  const shortened = blocks.map((block, index) => ({
    ...block,
    gapMs: Math.min(LONGEST_GAP_MS, block.gapMs) + (index === 0 ? RUN_UP_MS : 0),
  }));
  let phase = 0;
  for (const { isMark, seconds } of tonesOf(shortened)) {
    const count = Math.ceil(seconds * SAMPLE_RATE);
    const step = (2 * Math.PI * (isMark ? MARK_HERTZ : SPACE_HERTZ) * seconds) / count;
    const levels = new Float32Array(count);
    for (let index = 0; index < count; index++) levels[index] = Math.sin(phase + (index + 0.5) * step);
    phase = count > 0 ? (phase + count * step) % (2 * Math.PI) : phase;
    player.play(levels, seconds);
  }
}

export async function transcribeCsw(bytes: Uint8Array): Promise<Transcript> {
  const player = new Player(bytes.length);
  await playCsw(readCsw(bytes), (seconds) => player.pulse(Math.min(seconds, LONGEST_GAP_MS / 1000)));
  return transcriptOf(player.hearing());
}

/** Beside ordinary blocks, a signal that is not wholly understood is for a loader of the tape's own, and stays. */
function replacementFor({ blocks, unread }: Hearing, isAlone: boolean): HeardBlock[] {
  const heard = settled(blocks);
  return isAlone || (unread.length === 0 && heard.every(({ isWhole }) => isWhole)) ? heard : [];
}

export interface PlainTape {
  bytes: Uint8Array;
  warnings: string[];
}

const UNREAD = "some of the tape's signal is in no format of the machines' own, and is left out";

/** A PZX, TZX, CDT or CAS image as an ordinary one, with blocks of bytes in place of the signals that spell them. */
export async function plainTape(bytes: Uint8Array): Promise<PlainTape> {
  if (hasCassetteSignature(bytes)) return plainCassette(bytes);
  const tape = isPzx(bytes) ? readPzx(bytes) : readTzx(bytes);
  if (tape.damage && tape.blocks.length === 0) throw tape.damage;
  const player = new Player(bytes.length);
  const isAlone = !tape.blocks.some(({ kind }) => kind === "standard" || kind === "turbo" || kind === "pureData");
  const warnings = new Set(tape.damage ? [tape.damage.message] : []);
  let { blocks } = tape;
  for (const [start, end] of signalRuns(blocks).reverse()) {
    await playBlocks(player, blocks.slice(start, end));
    const hearing = player.hearing();
    const heard = replacementFor(hearing, isAlone).flatMap((block) =>
      block.coding.family === "atari" ? [] : TAPE_BLOCKS_OF[block.coding.family](block),
    );
    if (heard.length === 0) continue;
    blocks = spliceBlocks(blocks, start, end, heard) ?? blocks;
    if (hearing.unread.length > 0) warnings.add(UNREAD);
  }
  if (blocks === tape.blocks && !isPzx(bytes)) return { bytes, warnings: [] };
  return { bytes: writeTzx(blocks), warnings: [...warnings] };
}

function plainCassette(bytes: Uint8Array): PlainTape {
  const { title, blocks, warnings } = readCassette(bytes);
  const player = new Player(bytes.length);
  const isAlone = blocks.every(({ kind }) => kind === "signal");
  let plain = blocks;
  for (const [start, end] of signalRuns(blocks).reverse()) {
    playTones(player, blocks.slice(start, end));
    const heard = replacementFor(player.hearing(), isAlone).map(cassetteBlockOf);
    if (heard.length > 0) plain = [...plain.slice(0, start), ...heard, ...plain.slice(end)];
  }
  return plain === blocks ? { bytes, warnings: [] } : { bytes: writeCassette(plain, title), warnings };
}
