import { hexOf } from "../bytes.ts";
import { hexHeaders } from "../common/headers.ts";
import { orderHeaders } from "../common/lines.ts";
import type { Listed, Program } from "../dialect.ts";
import { DIALECT_KEY, headerLine } from "../header.ts";
import { sameBytes } from "../same-bytes.ts";
import { layoutHeaders, variableHeaders, withoutSavedState } from "./layout-headers.ts";
import { readBack } from "./read-back.ts";
import { endsProperly, saveFileFault, saveFileSize, splitSaveFile } from "./save-file.ts";
import { DAMAGED_FILE_KEY } from "./tokenize.ts";
import { TURBO_NAME } from "./turbo-tokens.ts";
import { LABEL_MARK, storedNames, usableNames } from "./variables.ts";

function someLines(numbers: readonly number[]): string {
  if (numbers.length === 1) return `line ${numbers[0]}`;
  return `lines ${numbers.slice(0, 5).join(", ")}${numbers.length > 5 ? ` and ${numbers.length - 5} more` : ""}`;
}

export function list({ bytes }: Program, isTurbo: boolean): Listed {
  const fault = saveFileFault(bytes);
  if (fault) {
    const note = `byte ${fault.offset}: ${fault.cause}, so the file is given in hexadecimal`;
    return { lines: hexHeaders(DAMAGED_FILE_KEY, bytes), notes: [note] };
  }

  const saved = splitSaveFile(bytes);
  const file = withoutSavedState(saved);
  const names = usableNames(file, isTurbo);
  const used = new Set<string>();
  const extended: number[] = [];
  const odd: number[] = [];
  const body = file.lines.flatMap((line) => {
    const { text, isExtended, lineNames } = readBack(line, names, isTurbo);
    if (isExtended) extended.push(line.number);
    for (const name of lineNames ?? []) used.add(name);
    if (lineNames) return [text];
    if (isTurbo || !isExtended) odd.push(line.number);
    return [`# ${text}`, `${line.number} {tokens:${hexOf(line.body)}}`];
  });

  const notes: string[] = [];
  const stored = storedNames(file.nameTable);
  if (names.some((name, index) => name.replace(LABEL_MARK, "") !== stored[index])) {
    notes.push(
      "the name table is scrambled or holds names that cannot be typed, so such variables are named V0, V1 and so on",
    );
  }
  if (extended.length > 0 && !isTurbo) {
    notes.push(
      `this is not Atari BASIC: the tokens of ${someLines(extended)} are given in hexadecimal, under Turbo-BASIC XL's reading of them`,
    );
  }
  if (odd.length > 0)
    notes.push(`no typed text gives the tokens of ${someLines(odd)}, so they are given in hexadecimal`);
  if (!endsProperly(file))
    notes.push(`the lines break off ${file.tail.length} bytes before the end; the tail header holds the rest`);
  const dropped = [
    !sameBytes(saved.valueTable, file.valueTable) && "the values that the variables had",
    !sameBytes(saved.tail, file.tail) && "the command that saved it",
  ].filter((what) => what !== false);
  if (dropped.length > 0) notes.push(`the file also holds ${dropped.join(" and ")}, which the listing leaves out`);
  const extra = bytes.length - saveFileSize(bytes);
  if (extra > 0) notes.push(`${extra} bytes after the program's end are not listed`);

  const layout = layoutHeaders(file, names);
  const isInOrderOfUse = [...used].join() === names.join();
  const lines = [
    ...(isTurbo ? [headerLine(DIALECT_KEY, TURBO_NAME)] : []),
    ...orderHeaders(file.lines),
    ...(isInOrderOfUse && layout.length === 0 ? [] : variableHeaders(names)),
    ...layout,
    ...body,
  ];
  const cause = isTurbo
    ? "it is Turbo-BASIC XL, and needs a disk that carries that interpreter"
    : "it has the tokens of an extended BASIC, such as BASIC XL or Turbo-BASIC XL";
  return { lines, notes, ...(extended.length > 0 && { unrunnable: extended.map((number) => ({ number, cause })) }) };
}
