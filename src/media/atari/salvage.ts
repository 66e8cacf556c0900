/** What is left of a damaged Atari file, which says what it is only by its content. */

import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import {
  joinSaveFile,
  LINE_HEADER_SIZE,
  SAVE_HEADER_SIZE,
  saveFileSize,
  saveHeaderFault,
  splitSaveFile,
} from "../../../tokenizers/atari/save-file.ts";
import { MAX_LINE_NUMBER, STATEMENTS, TOKEN } from "../../../tokenizers/atari/tokens.ts";
import { TURBO_STATEMENT } from "../../../tokenizers/atari/turbo-tokens.ts";
import { wordAt, wordBytes } from "../../../tokenizers/bytes.ts";
import { ByteWriter } from "../byte-writer.ts";
import { type LineLayout, type Remains, remainsOf, type Salvaged, salvageLines, touches } from "../salvage.ts";

const DIRECT_LINE = MAX_LINE_NUMBER + 1;
const CLOSING_LINE = [...wordBytes(DIRECT_LINE), 6, 6, STATEMENTS.indexOf("CSAVE"), TOKEN.endOfLine];

const LINES: LineLayout = {
  headSize: 2,
  numberAt: wordAt,
  sizeAt(bytes, offset) {
    const size = bytes[offset + 2];
    const last = bytes[offset + size - 1];
    const isEnded =
      last === TOKEN.endOfLine ||
      last === END_OF_LINE ||
      (last === TURBO_STATEMENT.rule && size === LINE_HEADER_SIZE + 2);
    if (wordAt(bytes, offset) > MAX_LINE_NUMBER || !isEnded) return 0;
    // Each statement starts with the offset of the next.
    let statement = LINE_HEADER_SIZE;
    while (statement < size && bytes[offset + statement] > statement + 1) statement = bytes[offset + statement];
    return statement === size && size > LINE_HEADER_SIZE ? size : 0;
  },
  endsAt: (bytes, offset) => wordAt(bytes, offset) === DIRECT_LINE,
};

/** `null` if the header or the tables of variables are lost, without which the lines cannot be read. */
export function salvageProgram(held: Remains): Salvaged | null {
  if (saveHeaderFault(held.bytes)) return null;
  const remains = remainsOf(held.bytes, saveFileSize(held.bytes), held);
  const file = splitSaveFile(remains.bytes);
  const start = SAVE_HEADER_SIZE + file.nameTable.length + file.valueTable.length;
  if (touches(remains.lost, 0, start)) return null;
  const lines = salvageLines(remains, { start, end: remains.bytes.length - file.padding.length }, LINES);
  if (!lines) return null;
  const tail = new ByteWriter().bytes(lines.remains).bytes(CLOSING_LINE).finish();
  const namesAreInDoubt = file.valueTable.length > 0 && touches(remains.doubts, SAVE_HEADER_SIZE, start);
  return {
    ...lines,
    remains: joinSaveFile({ ...file, lines: [], tail, currentLineShift: lines.remains.length }),
    notes: namesAreInDoubt ? [...lines.notes, "The names of its variables are in doubt."] : lines.notes,
  };
}
