/** Reads the program and its variables through BASIC's documented pointers. */

import { decodeNumber, NUMBER_SIZE } from "../../../../tokenizers/atari/bcd.ts";
import {
  joinSaveFile,
  LINE_HEADER_SIZE,
  USUAL_TABLE_ADDRESS,
  VALUE_SIZE,
} from "../../../../tokenizers/atari/save-file.ts";
import { MAX_LINE_NUMBER } from "../../../../tokenizers/atari/tokens.ts";
import { emptyValues, LABEL_MARK, usableNames } from "../../../../tokenizers/atari/variables.ts";
import { wordAt } from "../../../../tokenizers/bytes.ts";
import type { Program } from "../../../../tokenizers/dialect.ts";
import type { BasicValue } from "../../machine.ts";
import { BASIC, BASIC_ROM } from "../locations.ts";
import type { Memory } from "../memory.ts";
import type { ArrayOrder } from "../models.ts";

type TextOf = (codes: Uint8Array) => string;

/** Altirra BASIC turns a string's or an array's offset into an address, and marks the entry `absolute`. */
const TYPE = { dimensioned: 0x01, absolute: 0x02, array: 0x40, string: 0x80 };
/** Line 32768, holding END. */
const DIRECT_LINE = [0x00, 0x80, 0x06, 0x06, 0x15, 0x16];

/** Calls `visit` for each numbered line in turn, until it returns true. */
function walkLines(memory: Memory, visit: (number: number, address: number, size: number) => unknown): void {
  const end = memory.peekWord(BASIC.starp);
  for (let address = memory.peekWord(BASIC.stmtab); address + LINE_HEADER_SIZE < end; ) {
    const number = memory.peekWord(address);
    const size = memory.peek(address + 2);
    if (number > MAX_LINE_NUMBER || size <= LINE_HEADER_SIZE || visit(number, address, size) === true) return;
    address += size;
  }
}

/** STMCUR's line. After running off the end of the program it points at the direct line, so this gives the last. */
export function currentLine(memory: Memory): number | null {
  const current = memory.peekWord(BASIC.stmcur);
  let line: number | null = null;
  walkLines(memory, (number, address, size) => {
    line = number;
    return address + size > current;
  });
  return line;
}

function between(memory: Memory, startPointer: number, endPointer: number): Uint8Array {
  const start = memory.peekWord(startPointer);
  return memory.peekBytes(start, Math.max(0, memory.peekWord(endPointer) - start));
}

function variableTables(memory: Memory): { nameTable: Uint8Array; valueTable: Uint8Array } {
  return { nameTable: between(memory, BASIC.vntp, BASIC.vvtp), valueTable: between(memory, BASIC.vvtp, BASIC.stmtab) };
}

/** As SAVE would write it after CLR, with a direct line that is always the same. */
export function programIn(memory: Memory, isTurbo: boolean): Program {
  const tables = variableTables(memory);
  const lines: { number: number; body: Uint8Array }[] = [];
  walkLines(memory, (number, address, size) => {
    lines.push({ number, body: memory.peekBytes(address + LINE_HEADER_SIZE, size - LINE_HEADER_SIZE) });
  });
  const bytes = joinSaveFile({
    tableAddress: USUAL_TABLE_ADDRESS,
    nameTable: tables.nameTable.length > 0 ? tables.nameTable : Uint8Array.of(0),
    valueTable: Uint8Array.from(emptyValues(usableNames(tables, isTurbo))),
    lines,
    tail: Uint8Array.from(DIRECT_LINE),
    padding: new Uint8Array(0),
    nameEndShift: 0,
    currentLineShift: 0,
  });
  return { name: "", bytes };
}

/** A string or an array that no DIM has made yet is left out. */
export function variablesIn(
  memory: Memory,
  { arrayOrder: order, isTurbo }: { arrayOrder: ArrayOrder; isTurbo: boolean },
  textOf: TextOf,
): Record<string, BasicValue> {
  const tables = variableTables(memory);
  const entries = usableNames(tables, isTurbo).flatMap((name, index) => {
    if (name.endsWith(LABEL_MARK)) return [];
    const value = decodeValue(
      memory,
      tables.valueTable.subarray(index * VALUE_SIZE, (index + 1) * VALUE_SIZE),
      order,
      textOf,
    );
    return value === null ? [] : [[name.replace("(", "()"), value] as const];
  });
  return Object.fromEntries(entries);
}

function decodeValue(memory: Memory, entry: Uint8Array, order: ArrayOrder, textOf: TextOf): BasicValue | null {
  const [type] = entry;
  if (!(type & (TYPE.array | TYPE.string))) return decodeNumber(entry, 2);
  if (!(type & TYPE.dimensioned)) return null;
  const address = wordAt(entry, 2) + (type & TYPE.absolute ? 0 : memory.peekWord(BASIC.starp));
  if (type & TYPE.string) return textOf(memory.peekBytes(address, wordAt(entry, 4)));
  const [rows, columns] = [wordAt(entry, 4), Math.max(1, wordAt(entry, 6))];
  if (rows * columns * NUMBER_SIZE > BASIC_ROM) return null;
  const bytes = memory.peekBytes(address, rows * columns * NUMBER_SIZE);
  const element = (index: number): number => decodeNumber(bytes, index * NUMBER_SIZE);
  return Array.from({ length: rows }, (_, row) =>
    columns === 1
      ? element(row)
      : Array.from({ length: columns }, (_, column) =>
          element(order === "by rows" ? row * columns + column : column * rows + row),
        ),
  );
}
