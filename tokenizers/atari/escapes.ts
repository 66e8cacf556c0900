/** How characters that a host keyboard lacks are written, and what the text between braces means. */

import { byteEscape } from "../bytes.ts";
import type { SpecialCharacter } from "../dialect.ts";
import { codeOfCharacter, END_OF_LINE, glyphOf, INVERSE, INVERSE_GLYPHS } from "./atascii.ts";

/** Added to a code given by number: it is only ever content, so it closes no string and is never skipped. */
export const VERBATIM = 0x100;

export const SPACE = 0x20;
const QUOTE = 0x22;
const ESCAPE = 0x1b;
const MAX_REPEATS = 255;

/** The first name is ours; the others are the magazines' and the keys'. */
const NAMED_CODES: ReadonlyMap<number, readonly string[]> = new Map([
  [ESCAPE, ["ESC", "ESCAPE", "ESC ESC"]],
  [0x1c, ["UP", "CTRL UP", "CTRL -"]],
  [0x1d, ["DOWN", "CTRL DOWN", "CTRL ="]],
  [0x1e, ["LEFT", "CTRL LEFT", "CTRL +"]],
  [0x1f, ["RIGHT", "CTRL RIGHT", "CTRL *"]],
  [0x7d, ["CLEAR", "CLR", "CLS", "CLEAR SCREEN", "SHIFT CLEAR", "CTRL CLEAR", "SHIFT <", "CTRL <"]],
  [0x7e, ["BACKSPACE", "BACK S", "BACK", "BS"]],
  [0x7f, ["TAB"]],
  [END_OF_LINE, ["EOL", "RETURN"]],
  [0x9c, ["DELETE LINE", "DEL LINE", "SHIFT DELETE", "SHIFT BACK S"]],
  [0x9d, ["INSERT LINE", "INS LINE", "SHIFT INSERT", "SHIFT >"]],
  [0x9e, ["CLEAR TAB", "CLR TAB", "CTRL TAB"]],
  [0x9f, ["SET TAB", "SHIFT TAB"]],
  [0xfd, ["BELL", "BUZZER", "CTRL 2"]],
  [0xfe, ["DELETE", "DEL", "DEL CHAR", "CTRL DELETE", "CTRL BACK S"]],
  [0xff, ["INSERT", "INS", "INS CHAR", "CTRL INSERT", "CTRL >"]],
]);

const CODES_BY_NAME: ReadonlyMap<string, number> = new Map([
  ...[...NAMED_CODES].flatMap(([code, names]) => names.map((name) => [name, code] as const)),
  ["SPACE", SPACE],
  ["SPACES", SPACE],
]);

const CONTROL_PUNCTUATION: ReadonlyMap<string, number> = new Map([
  [",", 0x00],
  [".", 0x60],
  [";", 0x7b],
]);

/** The graphic that a key gives with CONTROL held. */
function controlCode(key: string): number | undefined {
  return /^[A-Z]$/.test(key) ? key.charCodeAt(0) - 0x40 : CONTROL_PUNCTUATION.get(key);
}

/** COMPUTE! prints these two as if they were CONTROL keys, though they are typed with SHIFT. */
const SHIFTED_KEYS: ReadonlyMap<string, number> = new Map([
  ["=", 0x7c],
  ["-", 0x5f],
]);

const inverted = (code: number | undefined): number | undefined => (code === undefined ? code : code | INVERSE);

function codeOfName(name: string, bareKeys: boolean): number | undefined {
  const named = CODES_BY_NAME.get(name) ?? CODES_BY_NAME.get(name.replace(/^ESC /, ""));
  if (named !== undefined) return named;
  if (/^\$[0-9A-F]{2}$/.test(name)) return Number.parseInt(name.slice(1), 16) + VERBATIM;
  if (/^CTRL .$/.test(name)) return controlCode(name[5]);
  const inverse = /^INV(?:ERSE)? (CTRL .|SPACES?)$/.exec(name);
  if (inverse) return inverted(codeOfName(inverse[1], bareKeys));
  if (!bareKeys) return undefined;
  const keyCode = (key: string): number | undefined => controlCode(key) ?? SHIFTED_KEYS.get(key);
  return /^<.>$/.test(name) ? inverted(keyCode(name[1])) : keyCode(name);
}

/** `bareKeys` admits COMPUTE!'s `{A}` for CONTROL-A. */
export function codesOfEscape(body: string, bareKeys: boolean): number[] | undefined {
  const inverse = /^inv(?:erse)?:(.+)$/i.exec(body);
  if (inverse) {
    const codes = Array.from(inverse[1], (character) => inverted(codeOfCharacter(character)));
    return codes.every((code) => code !== undefined) ? codes : undefined;
  }
  const words = body
    .toUpperCase()
    .replace(/([A-Z])[-_+ ]+(?=.)/g, "$1 ")
    .replace("CONTROL ", "CTRL ")
    .trim();
  const [, count = "1", name] = /^(?:(\d{1,3})(?: +|(?=[A-Z]{2})))?(.*)$/s.exec(words) ?? [];
  const code = codeOfName(name, bareKeys);
  return code === undefined || Number(count) > MAX_REPEATS ? undefined : new Array(Number(count)).fill(code);
}

/** An inverse quote goes by number, so that the quotes of a listed line always pair up. */
function isInverseText(code: number): boolean {
  return code >= INVERSE && !NAMED_CODES.has(code) && code !== (QUOTE | INVERSE);
}

function textOfCode(code: number): string {
  const name = NAMED_CODES.get(code)?.[0];
  if (name) return `{${name}}`;
  if (code < INVERSE) return glyphOf(code);
  return INVERSE_GLYPHS.get(code) ?? (isInverseText(code) ? `{inv:${glyphOf(code)}}` : byteEscape(code));
}

/** In the `typein` notation. */
export function textOfCodes(codes: Uint8Array): string {
  let text = "";
  for (let start = 0, end = 0; start < codes.length; start = end) {
    const isAlike = (code: number): boolean =>
      isInverseText(codes[start]) ? isInverseText(code) : code === codes[start];
    while (end < codes.length && end - start < MAX_REPEATS && isAlike(codes[end])) end++;
    const run = [...codes.subarray(start, end)];
    const name = NAMED_CODES.get(run[0])?.[0];
    if (name && run.length > 1) text += `{${run.length} ${name}}`;
    else if (!isInverseText(run[0]) || run.every((code) => INVERSE_GLYPHS.has(code)))
      text += run.map(textOfCode).join("");
    else text += `{inv:${run.map(glyphOf).join("")}}`;
  }
  return text;
}

/** Editors strip the spaces at the end of a line. */
export function protectTrailingSpaces(text: string): string {
  const kept = text.trimEnd();
  const count = text.length - kept.length;
  if (count === 0) return text;
  return count === 1 ? `${kept}{SPACE}` : `${kept}{${count} SPACES}`;
}

export function specialCharacters(): SpecialCharacter[] {
  return Array.from({ length: 0x100 }, (_, code) => code).flatMap((code) => {
    const text = textOfCode(code);
    const plain = code & ~INVERSE;
    const name = NAMED_CODES.get(code)?.[0];
    if (name) return [{ text, code, description: name.toLowerCase(), group: "Screen control" }];
    const key = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ,.;"].find((candidate) => controlCode(candidate) === plain);
    const shape = key ? `CONTROL-${key}` : plain === SPACE ? "space" : glyphOf(plain);
    if (code < INVERSE) return key ? [{ text, code, description: shape, group: "Graphics" }] : [];
    return [{ text, code, description: `inverse ${shape}`, group: key ? "Inverse graphics" : "Inverse text" }];
  });
}
