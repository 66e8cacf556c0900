/**
 * What was heard on a recording, in a few kilobytes. A host reads the sound once and passes this on in its place; the
 * browser library keeps it, so it is a stored format.
 */

import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { Family } from "./heard.ts";

export interface BlockNote {
  /** Of the block's first byte in the tape's image. */
  offset: number;
  /** When its leader starts. */
  seconds: number;
  /** When the copy that made it whole does. */
  mendedFrom?: number;
  expectedErrors: number;
}

/** One family's files, as a TZX, CDT or CAS image. */
export interface HeardTape {
  family: Family;
  bytes: Uint8Array;
  doubts: ByteSpan[];
  blocks: BlockNote[];
}

export interface Transcript {
  seconds: number;
  /** When each leader starts that gave way to something that could not be read. */
  unread: number[];
  tapes: HeardTape[];
}

const SIGNATURE = "typein recording\x1a";
const VERSION = 1;
const FAMILIES: readonly Family[] = ["spectrum", "zx81", "cpc", "atari"];
const NO_TIME = 0xffffffff;
/** Expected errors are kept in billionths. */
const ERROR_UNIT = 1e-9;

export function isTranscript(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE);
}

export function writeTranscript({ seconds, unread, tapes }: Transcript): Uint8Array {
  const file = new ByteWriter().text(SIGNATURE).byte(VERSION);
  const number = (value: number): ByteWriter => file.unsigned(4, Math.min(NO_TIME, Math.round(value)));
  const time = (value = Number.POSITIVE_INFINITY): ByteWriter => number(1000 * value);
  time(seconds);
  number(unread.length);
  for (const start of unread) time(start);
  number(tapes.length);
  for (const { family, bytes, doubts, blocks } of tapes) {
    file.byte(FAMILIES.indexOf(family)).unsigned(4, bytes.length).bytes(bytes).unsigned(4, doubts.length);
    for (const { start, end } of doubts) file.unsigned(4, start).unsigned(4, end);
    number(blocks.length);
    for (const block of blocks) {
      number(block.offset);
      time(block.seconds);
      time(block.mendedFrom);
      number(block.expectedErrors / ERROR_UNIT);
    }
  }
  return file.finish();
}

export function readTranscript(bytes: Uint8Array): Transcript {
  const file = new ByteReader(bytes, "the recording's transcript", SIGNATURE.length);
  const version = file.byte();
  if (version > VERSION) throw file.damage(`version ${version} is from a later typein: upgrade to open it`);
  const number = (): number => file.unsigned(4);
  const time = (): number => number() / 1000;
  const list = <Item>(readItem: () => Item): Item[] => {
    const items: Item[] = [];
    for (const count = number(); items.length < count; ) items.push(readItem());
    return items;
  };
  const readBlock = (): BlockNote => {
    const [offset, seconds, copy, errors] = [number(), time(), time(), number()];
    return {
      offset,
      seconds,
      mendedFrom: copy === NO_TIME / 1000 ? undefined : copy,
      expectedErrors: errors * ERROR_UNIT,
    };
  };
  const readTape = (): HeardTape => {
    const family = FAMILIES[file.byte()];
    if (!family) throw file.damage("there is no such family of machines");
    const image = file.bytes(number()).slice();
    return { family, bytes: image, doubts: list(() => ({ start: number(), end: number() })), blocks: list(readBlock) };
  };
  return { seconds: time(), unread: list(time), tapes: list(readTape) };
}
