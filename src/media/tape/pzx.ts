/** PZX 1.0 describes a tape by its pulses, in the same ticks as TZX, whose blocks can say all that it does. */

import { TypeinError } from "../../errors.ts";
import { ByteReader, hasSignature } from "../byte-reader.ts";
import type { TapeBlock, TapeSymbol } from "./blocks.ts";

const LONGEST_PULSE = 0xffff;
const MOST_PULSES = 255;
const TICKS_PER_MS = 3500;
/** In a count or a length, the top bit has a meaning of its own. */
const TOP_BIT = { word: 0x8000, long: 0x8000_0000 };

export function isPzx(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "PZXT") && bytes[7] === 0;
}

/** `damage` is what ended the reading early. A block of data that is cut short keeps what it has. */
export function readPzx(bytes: Uint8Array): { blocks: TapeBlock[]; damage?: TypeinError } {
  const reader = new ByteReader(bytes, "PZX");
  const blocks: TapeBlock[] = [];
  try {
    for (let number = 1; reader.remaining > 0; number++) {
      reader.subject = `block ${number}`;
      const [tag, size] = [reader.text(4), reader.unsigned(4)];
      const held = Math.min(size, reader.remaining);
      const body = reader.section(tag === "DATA" ? held : size);
      if (tag === "PZXT" && body.byte() > 1) throw body.damage("this version of PZX is newer than this reader");
      if (tag === "PULS") addPulses(blocks, body);
      if (tag === "DATA") blocks.push(...dataBlocks(body));
      if (tag === "PAUS") blocks.push(pauseOf(body.unsigned(4) % TOP_BIT.long));
      if (tag === "STOP") blocks.push({ kind: body.word() === 1 ? "stopOn48K" : "stop" });
      reader.skip(size - held);
    }
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    return { blocks, damage: error };
  }
  return { blocks };
}

function pauseOf(ticks: number): TapeBlock {
  return { kind: "pause", pauseMs: Math.min(LONGEST_PULSE, Math.ceil(ticks / TICKS_PER_MS)) };
}

function addPulses(blocks: TapeBlock[], body: ByteReader): void {
  let singles: number[] | undefined;
  let joinsLast = false;
  while (body.remaining > 0) {
    let [count, ticks] = [1, body.word()];
    if (ticks > TOP_BIT.word) [count, ticks] = [ticks - TOP_BIT.word, body.word()];
    if (ticks >= TOP_BIT.word) ticks = (ticks - TOP_BIT.word) * 0x10000 + body.word();
    // A pulse of no length only turns the level over, so that its neighbours are one.
    if (ticks === 0) {
      joinsLast = joinsLast !== (count % 2 === 1);
      continue;
    }
    if (joinsLast && singles) {
      singles[singles.length - 1] = Math.min(LONGEST_PULSE, singles[singles.length - 1] + ticks);
      count--;
    }
    joinsLast = false;
    if (ticks > LONGEST_PULSE || count > 2) {
      blocks.push(ticks > LONGEST_PULSE ? pauseOf(ticks * count) : { kind: "tone", pulse: ticks, count });
      singles = undefined;
      continue;
    }
    for (; count > 0; count--) {
      if (!singles || singles.length === MOST_PULSES) {
        singles = [];
        blocks.push({ kind: "pulses", pulses: singles });
      }
      singles.push(ticks);
    }
  }
}

function dataBlocks(body: ByteReader): TapeBlock[] {
  const [claimed, tail] = [body.unsigned(4) % TOP_BIT.long, body.word()];
  const [zero, one] = [body.byte(), body.byte()].map((count) => Array.from({ length: count }, () => body.word()));
  const data = body.bytes(Math.min(body.remaining, Math.ceil(claimed / 8)));
  const bits = Math.min(claimed, 8 * data.length);
  const ending: TapeBlock[] = tail > 0 ? [{ kind: "pulses", pulses: [tail] }] : [];
  if ([zero, one].every((pulses) => pulses.length === 2 && pulses[0] === pulses[1])) {
    const usedBits = bits % 8 || 8;
    return [{ kind: "pureData", zeroPulse: zero[0], onePulse: one[0], usedBits, pauseMs: 0, data }, ...ending];
  }
  // Samples are written as a pulse and one of no length, in either order.
  const isSampled = zero.length === 2 && one.length === 2 && zero[0] * zero[1] === 0 && one[0] * one[1] === 0;
  if (isSampled)
    return [{ kind: "direct", ticksPerSample: zero[0] + zero[1], usedBits: bits % 8 || 8, pauseMs: 0, data }];
  const dataSymbols = [zero, one].map((pulses): TapeSymbol => ({ start: "edge", pulses: pulses.filter(Boolean) }));
  return [
    { kind: "generalized", pauseMs: 0, pilotSymbols: [], pilot: [], dataSymbols, symbolCount: bits, data },
    ...ending,
  ];
}
