/** Divides a stored line into its items: keywords, names, numbers, strings and stray bytes. */

import { wordAt } from "../bytes.ts";
import { DELETE, QUOTE, SPACE } from "./characters.ts";
import { bytesEscape, textOfCode, textOfCodes } from "./escapes.ts";
import { LAST_CHARACTER, SUFFIX_TOKENS, TOKEN, WORDS } from "./keywords.ts";
import { spellReal } from "./numbers.ts";
import { REAL_SIZE } from "./reals.ts";

export interface Item {
  offset: number;
  bytes: Uint8Array;
  /** As LIST would show it, which need not read back as the same bytes. */
  text: string;
  isVariable: boolean;
}

type Reading = [size: number, text: string];

const NAME_OFFSET = 3;
const SUFFIXES = new Map<number, string>([
  ...[...SUFFIX_TOKENS].map(([suffix, token]) => [token, suffix] as const),
  ...[TOKEN.defaultInteger, TOKEN.defaultString, TOKEN.variable].map((token) => [token, ""] as const),
]);
const WORD_NAMES = new Map(WORDS.map(({ bytes, name }) => [bytes.join(), name]));
const OPERAND_SIZES = new Map<number, number>([
  [TOKEN.byte, 1],
  [TOKEN.word, 2],
  [TOKEN.binary, 2],
  [TOKEN.hexadecimal, 2],
  [TOKEN.lineAddress, 2],
  [TOKEN.lineNumber, 2],
  [TOKEN.real, REAL_SIZE],
]);

function numberText(bytes: Uint8Array): string {
  const value = bytes[0] === TOKEN.byte ? bytes[1] : wordAt(bytes, 1);
  if (bytes[0] === TOKEN.real) return spellReal(bytes.subarray(1));
  if (bytes[0] === TOKEN.binary) return `&X${value.toString(2)}`;
  return bytes[0] === TOKEN.hexadecimal ? `&${value.toString(16).toUpperCase()}` : String(value);
}

/** The name that starts at `start`, if it is one that could be typed. */
function readName(bytes: Uint8Array, start: number): string | null {
  let name = "";
  for (const byte of bytes.subarray(start)) {
    const character = String.fromCharCode(byte & ~LAST_CHARACTER);
    if (!/[A-Za-z\d.]/.test(character)) return null;
    name += character;
    if (byte & LAST_CHARACTER) return name;
  }
  return null;
}

function endOfString(bytes: Uint8Array, start: number): number {
  return bytes.indexOf(QUOTE, start + 1) + 1 || bytes.length;
}

/** Unquoted, only ASCII is stored alike by both versions. */
function readPlainText(bytes: Uint8Array): Reading {
  let end = 0;
  while (end < bytes.length && bytes[end] !== TOKEN.separator) {
    end = bytes[end] === QUOTE ? endOfString(bytes, end) : end + 1;
  }
  let quoted = false;
  const text = textOfCodes(bytes.subarray(0, end), (code) => {
    if (code === QUOTE) quoted = !quoted;
    return quoted || (code < DELETE && code !== ":".charCodeAt(0)) ? textOfCode(code) : bytesEscape([code]);
  });
  return [end, text];
}

function readWord(bytes: Uint8Array): Reading | null {
  const size = [2, 1].find((length) => length <= bytes.length && WORD_NAMES.has(bytes.subarray(0, length).join()));
  if (!size) return null;
  const name = WORD_NAMES.get(bytes.subarray(0, size).join()) ?? "";
  const rest = bytes.subarray(size);
  const isRemark = name === "REM" || name === "'";
  if (!isRemark && !/^(DATA|DEF...+)$/.test(name)) return [size, name];
  const [length, text] = isRemark ? [rest.length, textOfCodes(rest)] : readPlainText(rest);
  // A letter hard against the keyword would make a variable of both.
  const joins = name !== "'" && /^[A-Za-z\d.]/.test(text);
  return [size + length, name + (joins ? bytesEscape([rest[0]]) + text.slice(1) : text)];
}

function readItem(bytes: Uint8Array): Reading {
  const token = bytes[0];
  const operandSize = OPERAND_SIZES.get(token);
  if (operandSize && operandSize < bytes.length) {
    return [1 + operandSize, numberText(bytes.subarray(0, 1 + operandSize))];
  }
  if (token >= TOKEN.zero && token < TOKEN.byte) return [1, String(token - TOKEN.zero)];
  if (token === QUOTE) return [endOfString(bytes, 0), textOfCodes(bytes.subarray(0, endOfString(bytes, 0)))];
  const name = SUFFIXES.has(token) && readName(bytes, NAME_OFFSET);
  if (name) return [NAME_OFFSET + name.length, name + SUFFIXES.get(token)];
  if (token === TOKEN.rsx) {
    const command = bytes[1] === LAST_CHARACTER ? "" : readName(bytes, 2);
    if (command !== null) return [2 + command.length, `|${command}`];
  }
  const word = readWord(bytes);
  if (word) return word;
  if (token === TOKEN.separator) return [1, ":"];
  return [1, token >= SPACE && token < DELETE ? textOfCode(token) : bytesEscape([token])];
}

export function itemsOf(tokens: Uint8Array): Item[] {
  const items: Item[] = [];
  for (let offset = 0; offset < tokens.length; ) {
    const [size, text] = readItem(tokens.subarray(offset));
    const isVariable = SUFFIXES.has(tokens[offset]) && size > 1;
    items.push({ offset, bytes: tokens.subarray(offset, offset + size), text, isVariable });
    offset += size;
  }
  return items;
}
