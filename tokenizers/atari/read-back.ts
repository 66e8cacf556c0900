/** Whether a stored line's text tokenizes to the line again, and so which BASIC a program is in. */

import { hasError } from "../common/problems.ts";
import { sameBytes } from "../same-bytes.ts";
import { type LineText, textOfLine } from "./list-line.ts";
import { NOTATIONS } from "./notations.ts";
import { compileLine } from "./parse-line.ts";
import { type StoredLine, saveFileFault, splitSaveFile } from "./save-file.ts";
import { usableNames, withVariables } from "./variables.ts";

/** BASIC XL gives the same tokens other meanings, so most of its lines make no sense as Turbo-BASIC XL. */
const MOST_SENSELESS = 0.2;

/** `lineNames` are the names that the text uses, in order, if it tokenizes to exactly this line. */
export function readBack(
  line: StoredLine,
  names: readonly string[],
  isTurbo: boolean,
): LineText & { lineNames?: string[] } {
  const listed = textOfLine(line, names, isTurbo);
  const compiled = compileLine(listed.text, NOTATIONS[0], isTurbo);
  const lineNames = compiled.variables.map(({ name }) => name);
  if (hasError(compiled) || !lineNames.every((name) => names.includes(name))) return listed;
  return sameBytes(
    withVariables(compiled, (name) => names.indexOf(name)),
    line.body,
  )
    ? { ...listed, lineNames }
    : listed;
}

/** Whether a SAVE file has Turbo-BASIC XL's own tokens, in its own grammar. */
export function needsTurbo(saved: Uint8Array): boolean {
  if (saveFileFault(saved)) return false;
  const file = splitSaveFile(saved);
  const names = usableNames(file, true);
  const isTelling = ({ isExtended, hasHex }: LineText): boolean => isExtended || hasHex;
  const telling = file.lines.filter((line) => isTelling(textOfLine(line, names, true)));
  const senseless = telling.filter((line) => !readBack(line, names, true).lineNames);
  return telling.length > 0 && senseless.length <= telling.length * MOST_SENSELESS;
}
