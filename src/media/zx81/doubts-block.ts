/** A ZX81's file has no checksum to spoil, so a TZX made from a recording names its doubtful bytes in a custom block. */

import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";

const CUSTOM_INFO = 0x35;
/** The figure is the block's version. */
const LABEL = "typein doubts 1 ";
const SPAN_SIZE = 8;

/** For the block that follows it, counting from the first byte of the name. */
export function blockOfDoubts(doubts: readonly ByteSpan[]): TapeBlock {
  const body = new ByteWriter().text(LABEL).unsigned(4, SPAN_SIZE * doubts.length);
  for (const { start, end } of doubts) body.unsigned(4, start).unsigned(4, end);
  return { kind: "other", id: CUSTOM_INFO, body: body.finish() };
}

export function doubtsOfBlock(block: TapeBlock | undefined, offset: number): ByteSpan[] {
  if (block?.kind !== "other" || block.id !== CUSTOM_INFO || !hasSignature(block.body, LABEL)) return [];
  const spans = new ByteReader(block.body, "", LABEL.length + 4);
  return Array.from({ length: Math.floor(spans.remaining / SPAN_SIZE) }, () => ({
    start: offset + spans.unsigned(4),
    end: offset + spans.unsigned(4),
  }));
}
