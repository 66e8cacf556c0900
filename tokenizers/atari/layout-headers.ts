/** The headers that hold what a SAVE file has besides its lines. Each is written only when the default is wrong. */

import { hexHeaders, repeatedHeaders } from "../common/headers.ts";
import type { Listing } from "../common/listing.ts";
import { headerLine } from "../header.ts";
import { sameBytes } from "../same-bytes.ts";
import { endsProperly, LINE_HEADER_SIZE, type SaveFile, USUAL_TABLE_ADDRESS, VALUE_SIZE } from "./save-file.ts";
import { STATEMENTS, TOKEN } from "./tokens.ts";
import { emptyValues, encodeNames, isVariableName, mostVariables, TYPE_BITS, usableNames } from "./variables.ts";

export type Layout = Omit<SaveFile, "lines">;

const KEY = {
  variables: "variables",
  nameTable: "name-table",
  valueTable: "value-table",
  tail: "tail",
  tableAddress: "table-address",
  nameEndShift: "name-end-shift",
  currentLineShift: "current-line-shift",
};

const BYTE_FIELDS = ["nameTable", "valueTable", "tail"] as const;
const NUMBER_FIELDS = ["tableAddress", "nameEndShift", "currentLineShift"] as const;
const NAMES_IN_ROW = 16;

/** Line 32768, holding the command that saved the program. */
const CSAVE_LINE = [0x00, 0x80, 6, 6, STATEMENTS.indexOf("CSAVE"), TOKEN.endOfLine];

function defaultLayout(names: readonly string[]): Layout {
  return {
    nameTable: Uint8Array.from([...encodeNames(names), 0]),
    valueTable: Uint8Array.from(emptyValues(names)),
    tail: Uint8Array.from(CSAVE_LINE),
    padding: new Uint8Array(),
    tableAddress: USUAL_TABLE_ADDRESS,
    nameEndShift: 0,
    currentLineShift: 0,
  };
}

export function variableHeaders(names: readonly string[]): string[] {
  const shown = names.map((name) => name.replace("(", "()"));
  return repeatedHeaders(KEY.variables, shown, NAMES_IN_ROW);
}

export function readVariableHeaders(listing: Listing, isTurbo: boolean): string[] {
  const names: string[] = [];
  for (const entry of listing.headers(KEY.variables)) {
    for (const shown of entry.value.match(/[^\s,]+/g) ?? []) {
      const name = shown.toUpperCase().replace("()", "(");
      if (isVariableName(name, isTurbo) && !names.includes(name) && names.length < mostVariables(isTurbo)) {
        names.push(name);
        continue;
      }
      const rule = `this header lists up to ${mostVariables(isTurbo)} different names, such as A, B$ and C()`;
      listing.refuseHeader(entry, `${shown} does not belong here: ${rule}`);
      break;
    }
  }
  return names;
}

/**
 * What a program needs of its layout. LOAD clears the values, the next command replaces the direct-mode line, and
 * the padding is never read; but bytes after that line may be the program's own, so they keep all of the tail.
 */
export function withoutSavedState(file: SaveFile): SaveFile {
  const { valueTable, tail, padding } = file;
  const isOneCommand = endsProperly(file) && tail[LINE_HEADER_SIZE - 1] === tail.length;
  const cleared = (byte: number, index: number): number => [byte & TYPE_BITS, byte][index % VALUE_SIZE] ?? 0;
  return {
    ...file,
    valueTable: valueTable.map(cleared),
    tail: isOneCommand ? Uint8Array.from(CSAVE_LINE) : tail,
    padding: new Uint8Array(padding.length),
  };
}

export function layoutHeaders(layout: Layout, names: readonly string[]): string[] {
  const usual = defaultLayout(names);
  return [
    ...NUMBER_FIELDS.flatMap((field) => (layout[field] === usual[field] ? [] : headerLine(KEY[field], layout[field]))),
    ...BYTE_FIELDS.flatMap((field) =>
      sameBytes(layout[field], usual[field]) ? [] : hexHeaders(KEY[field], layout[field]),
    ),
  ];
}

/** `declared` are the names in the headers, and `added` those that only the lines have. */
export function readLayout(
  listing: Listing,
  declared: readonly string[],
  added: readonly string[],
  isTurbo: boolean,
): Layout {
  const layout = defaultLayout(declared);
  for (const field of NUMBER_FIELDS) {
    const entry = listing.headers(KEY[field]).at(-1);
    if (!entry) continue;
    const least = field === "tableAddress" ? USUAL_TABLE_ADDRESS : -0x10000;
    if (/^-?\d{1,5}$/.test(entry.value) && Number(entry.value) >= least) layout[field] = Number(entry.value);
    else listing.refuseHeader(entry, `${KEY[field]} must be a whole number, ${least} or more`);
  }
  layout.padding = new Uint8Array(layout.tableAddress - USUAL_TABLE_ADDRESS);
  for (const field of BYTE_FIELDS) layout[field] = listing.bytes(KEY[field]) ?? layout[field];
  if (added.length > 0 || usableNames(layout, isTurbo).join() !== declared.join()) {
    // Once the variables have been edited, the saved tables describe another program.
    layout.valueTable = Uint8Array.from(emptyValues([...declared, ...added]));
    layout.nameTable = Uint8Array.from([...encodeNames([...declared, ...added]), 0]);
    layout.nameEndShift = 0;
  }
  return layout;
}
