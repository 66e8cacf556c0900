/** The headers that hold what a SAVE file has besides its lines. Each is written only when the default is wrong. */

import type { ListingProblem } from "../dialect.ts";
import { headerEntries, headerLine } from "../header.ts";
import { headerProblem } from "../program-headers.ts";
import { sameBytes } from "../same-bytes.ts";
import { bytesOfHex, hexOf } from "./hex.ts";
import { type SaveFile, USUAL_TABLE_ADDRESS } from "./save-file.ts";
import { MAX_VARIABLES, STATEMENTS, TOKEN } from "./tokens.ts";
import { emptyValues, encodeNames, isVariableName, usableNames } from "./variables.ts";

export type Layout = Omit<SaveFile, "lines">;

const KEY = {
  variables: "variables",
  nameTable: "name-table",
  valueTable: "value-table",
  tail: "direct-line",
  padding: "padding",
  tableAddress: "table-address",
  nameEndShift: "name-end-shift",
  currentLineShift: "current-line-shift",
};

const BYTE_FIELDS = ["nameTable", "valueTable", "tail", "padding"] as const;
const NUMBER_FIELDS = ["tableAddress", "nameEndShift", "currentLineShift"] as const;
const BYTES_IN_ROW = 48;
const NAMES_IN_ROW = 16;

/** Line 32768, holding the command that saved the program. */
const CSAVE_LINE = [0x00, 0x80, 6, 6, STATEMENTS.indexOf("CSAVE"), TOKEN.endOfLine];

function defaultLayout(names: readonly string[], tableAddress = USUAL_TABLE_ADDRESS): Layout {
  return {
    nameTable: Uint8Array.from([...encodeNames(names), 0]),
    valueTable: Uint8Array.from(emptyValues(names)),
    tail: Uint8Array.from(CSAVE_LINE),
    padding: new Uint8Array(tableAddress - USUAL_TABLE_ADDRESS),
    tableAddress: USUAL_TABLE_ADDRESS,
    nameEndShift: 0,
    currentLineShift: 0,
  };
}

export function hexHeaders(key: string, bytes: Uint8Array): string[] {
  if (bytes.length === 0) return [headerLine(key, "none")];
  return Array.from({ length: Math.ceil(bytes.length / BYTES_IN_ROW) }, (_, row) =>
    headerLine(key, hexOf(bytes.subarray(row * BYTES_IN_ROW, (row + 1) * BYTES_IN_ROW))),
  );
}

export function readHexHeaders(key: string, lines: readonly string[], problems: ListingProblem[]): Uint8Array | null {
  const rows = headerEntries(lines, key).map((entry) => {
    const bytes = entry.value === "none" ? [] : bytesOfHex(entry.value);
    if (!bytes) problems.push(headerProblem(lines, entry, `${key} must be pairs of hexadecimal digits, or "none"`));
    return bytes ?? [];
  });
  return rows.length === 0 ? null : Uint8Array.from(rows.flat());
}

export function variableHeaders(names: readonly string[]): string[] {
  const shown = names.map((name) => name.replace("(", "()"));
  return Array.from({ length: Math.ceil(names.length / NAMES_IN_ROW) }, (_, row) =>
    headerLine(KEY.variables, shown.slice(row * NAMES_IN_ROW, (row + 1) * NAMES_IN_ROW).join(" ")),
  );
}

export function readVariableHeaders(lines: readonly string[], problems: ListingProblem[]): string[] {
  const names: string[] = [];
  for (const entry of headerEntries(lines, KEY.variables)) {
    for (const shown of entry.value.match(/[^\s,]+/g) ?? []) {
      const name = shown.toUpperCase().replace("()", "(");
      if (isVariableName(name) && !names.includes(name) && names.length < MAX_VARIABLES) {
        names.push(name);
        continue;
      }
      const rule = `this header lists up to ${MAX_VARIABLES} different names, such as A, B$ and C()`;
      problems.push(headerProblem(lines, entry, `${shown} does not belong here: ${rule}`));
      break;
    }
  }
  return names;
}

export function layoutHeaders(layout: Layout, names: readonly string[]): string[] {
  const usual = defaultLayout(names, layout.tableAddress);
  return [
    ...NUMBER_FIELDS.flatMap((field) => (layout[field] === usual[field] ? [] : headerLine(KEY[field], layout[field]))),
    ...BYTE_FIELDS.flatMap((field) =>
      sameBytes(layout[field], usual[field]) ? [] : hexHeaders(KEY[field], layout[field]),
    ),
  ];
}

/** `declared` are the names in the headers, and `added` those that only the lines have. */
export function readLayout(
  lines: readonly string[],
  declared: readonly string[],
  added: readonly string[],
  problems: ListingProblem[],
): Layout {
  const layout = defaultLayout(declared);
  for (const field of NUMBER_FIELDS) {
    const entry = headerEntries(lines, KEY[field]).at(-1);
    if (!entry) continue;
    const least = field === "tableAddress" ? USUAL_TABLE_ADDRESS : -0x10000;
    if (/^-?\d{1,5}$/.test(entry.value) && Number(entry.value) >= least) layout[field] = Number(entry.value);
    else problems.push(headerProblem(lines, entry, `${KEY[field]} must be a whole number, ${least} or more`));
  }
  const usual = defaultLayout(declared, layout.tableAddress);
  for (const field of BYTE_FIELDS) layout[field] = readHexHeaders(KEY[field], lines, problems) ?? usual[field];
  if (added.length > 0 || usableNames(layout).join() !== declared.join()) {
    // Once the variables have been edited, the saved tables describe another program.
    layout.valueTable = Uint8Array.from(emptyValues([...declared, ...added]));
    layout.nameTable = Uint8Array.from([...encodeNames([...declared, ...added]), 0]);
    layout.nameEndShift = 0;
  }
  return layout;
}
