import { TypeinError } from "../../errors.ts";
import { ByteReader } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import type { Tape } from "../tape/tzx-reader.ts";

const PAUSE_MS = 1000;

/** Zero for a whole block, its last byte included. */
export function parityOf(bytes: Uint8Array): number {
  return bytes.reduce((parity, byte) => parity ^ byte, 0);
}

/** `data` runs from the flag to the parity byte. */
export function standardBlock(data: Uint8Array): TapeBlock {
  return { kind: "standard", pauseMs: PAUSE_MS, data };
}

export function readTap(bytes: Uint8Array): Tape {
  const tape: Tape = { blocks: [], offsets: [], warnings: [] };
  const reader = new ByteReader(bytes, "TAP");
  let offset = 0;
  try {
    for (; reader.remaining > 0; offset = reader.offset) {
      reader.subject = `block ${tape.blocks.length + 1}`;
      const data = reader.bytes(reader.word());
      // Padding reads as empty blocks.
      if (data.length === 0) continue;
      tape.blocks.push(standardBlock(data));
      tape.offsets.push(offset);
    }
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    tape.damage = error;
    if (reader.offset > offset && reader.remaining > 0) tape.cut = { block: standardBlock(reader.rest()), offset };
  }
  return tape;
}

/** TAP holds standard blocks only. */
export function writeTap(blocks: readonly TapeBlock[]): Uint8Array {
  const file = new ByteWriter();
  for (const block of blocks) if (block.kind === "standard") file.word(block.data.length).bytes(block.data);
  return file.finish();
}
