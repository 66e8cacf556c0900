import { wordAt } from "../../tokenizers/bytes.ts";
import type { LineLayout } from "./salvage.ts";

const HEAD_SIZE = 4;
/** The ROMs take a line number from here up for the start of what follows the program. */
const NOT_A_LINE = 0x4000;

/** A number, high byte first, and a length; then the text and `lineEnd`. */
export function sinclairLines(lineEnd: number): LineLayout {
  const numberAt = (bytes: Uint8Array, offset: number): number => (bytes[offset] << 8) | bytes[offset + 1];
  return {
    headSize: 2,
    numberAt,
    sizeAt(bytes, offset) {
      const size = HEAD_SIZE + wordAt(bytes, offset + 2);
      return numberAt(bytes, offset) < NOT_A_LINE && size > HEAD_SIZE && bytes[offset + size - 1] === lineEnd
        ? size
        : 0;
    },
  };
}
