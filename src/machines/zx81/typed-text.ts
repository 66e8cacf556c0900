/** Turns text into key presses. A keyword has a key of its own, so what a word needs depends on where the cursor is. */

import { NEWLINE, QUOTE_IMAGE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { SYSTEM } from "../../media/zx81/system-variables.ts";
import { cannotType } from "../common/typist.ts";
import type { Board } from "./board.ts";
import { pressesFor } from "./keyboard.ts";
import { CURSOR, LETTER_MODE } from "./models.ts";

const SPACE = 0x00;
const QUOTE = 0x0b;
const FIRST_LETTER = 0x26;
const LAST_LETTER = 0x3f;
const FIRST_STATEMENT = 0xe1;
const REM = 0xea;
const ALL_CODES = Array.from({ length: 256 }, (_, code) => code);

export interface Entry {
  /** The character or keyword to enter; `null` for a space that the listing will supply. */
  code: number | null;
  /** How many codes of the text it stands for. */
  length: number;
}

/** Capitals and small letters are alike, and braces hold the escapes of a listing, such as `{%A}`. */
export function codesOfText(text: string): number[] {
  return (text.match(/\{[^{}]*\}|\r\n|./gsu) ?? []).map((part) => {
    const capitals = part.toUpperCase();
    const code = /^[\r\n]/.test(part)
      ? NEWLINE
      : (zx81Characters.codeOf(capitals) ?? ALL_CODES.find((code) => zx81Characters.text(code) === capitals));
    return code !== undefined && pressesFor(code) ? code : cannotType("ZX81", part);
  });
}

/** What to give the editor for the text at `start`, going by the line that it holds so far. */
export function nextEntry(text: readonly number[], start: number, board: Board): Entry {
  const { inString, inRemark, last } = readEditLine(board);
  const literal = { code: text[start], length: 1 };
  if (inString) return text[start] === QUOTE && text[start + 1] === QUOTE ? { code: QUOTE_IMAGE, length: 2 } : literal;
  if (inRemark) return literal;

  const wantsStatement = (board.peek(SYSTEM.FLAGS) & LETTER_MODE) === 0;
  if (wantsStatement && text[start] === SPACE) return { code: null, length: 1 };
  const wordStart = text[start] === SPACE ? start + 1 : start;
  const insideName = wordStart === start && isLetter(last);
  let best: Entry = literal;
  for (const code of ALL_CODES) {
    if (code >= FIRST_STATEMENT !== wantsStatement) continue;
    const word = Array.from(zx81Characters.keyword(code) ?? "", zx81Characters.codeOf);
    if (word.length === 0 || word.some((letter, index) => letter !== text[wordStart + index])) continue;
    const end = wordStart + word.length;
    const runsOn = isLetter(text[end - 1]) && isLetter(text[end]);
    if (!wantsStatement && isLetter(text[wordStart]) && (insideName || runsOn)) continue;
    const length = end - start + (text[end] === SPACE ? 1 : 0);
    if (length > best.length) best = { code, length };
  }
  return best;
}

function isLetter(code: number): boolean {
  return code >= FIRST_LETTER && code <= LAST_LETTER;
}

function readEditLine(board: Board): { inString: boolean; inRemark: boolean; last: number } {
  const line = { inString: false, inRemark: false, last: SPACE };
  const end = board.peekWord(SYSTEM.STKBOT);
  for (let address = board.peekWord(SYSTEM.E_LINE); address < end && board.peek(address) !== CURSOR; address++) {
    line.last = board.peek(address);
    if (line.last === QUOTE && !line.inRemark) line.inString = !line.inString;
    if (line.last === REM && !line.inString) line.inRemark = true;
  }
  return line;
}
