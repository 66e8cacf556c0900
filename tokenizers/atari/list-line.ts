/** One stored line as text, spaced as LIST spaces it but for doubled and trailing spaces. */

import { byteEscape } from "../bytes.ts";
import { END_OF_LINE } from "./atascii.ts";
import { decodeNumber, formatNumber, NUMBER_SIZE } from "./bcd.ts";
import { protectTrailingSpaces, textOfCodes } from "./escapes.ts";
import { TURBO_HEX_NUMBER, TURBO_OPERANDS, TURBO_STATEMENTS } from "./other-basics.ts";
import { ERROR_PREFIX } from "./parse-line.ts";
import { LINE_HEADER_SIZE, type StoredLine } from "./save-file.ts";
import { FUNCTIONS, JOINING_WORDS, LOGICAL_WORDS, STATEMENT, STATEMENTS, spellingOf, TOKEN } from "./tokens.ts";

const FIRST_TURBO_STATEMENT = STATEMENT.error + 1;
const FIRST_TURBO_OPERAND = TOKEN.firstFunction + FUNCTIONS.length;
export const UNREADABLE = "\ufffd";

interface LineText {
  text: string;
  /** Whether it holds tokens beyond Atari BASIC's, which are given Turbo-BASIC XL's names. */
  isExtended: boolean;
}

function appendOperands(line: LineText, tokens: Uint8Array, names: readonly string[]): void {
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index++];
    const turbo = TURBO_OPERANDS[token - FIRST_TURBO_OPERAND];
    line.isExtended ||= turbo !== undefined || token === TURBO_HEX_NUMBER;
    if (token >= TOKEN.firstVariable) {
      line.text += names[token - TOKEN.firstVariable]?.replace("(", "") ?? UNREADABLE;
    } else if (token === TOKEN.number || token === TURBO_HEX_NUMBER) {
      if (index + NUMBER_SIZE > tokens.length) line.text += UNREADABLE;
      else if (token === TOKEN.number) line.text += formatNumber(tokens, index);
      else line.text += `$${decodeNumber(tokens, index).toString(16).toUpperCase()}`;
      index += NUMBER_SIZE;
    } else if (token === TOKEN.string) {
      const end = index + 1 + (tokens[index] ?? 0);
      line.text += `"${textOfCodes(tokens.subarray(index + 1, end)).replaceAll('"', () => byteEscape(0x22))}"`;
      index = end;
    } else if (JOINING_WORDS.includes(token) || LOGICAL_WORDS.includes(token)) {
      line.text += `${line.text.endsWith(" ") || token === TOKEN.not ? "" : " "}${spellingOf(token)} `;
    } else {
      line.text += spellingOf(token) ?? turbo ?? UNREADABLE;
    }
  }
}

function unparsedText(tokens: Uint8Array): string {
  const text = textOfCodes(tokens.at(-1) === END_OF_LINE ? tokens.subarray(0, -1) : tokens);
  return protectTrailingSpaces(text.replace(/^ /, () => byteEscape(0x20)));
}

/** A damaged line gives text that does not tokenize to it again, so the caller must check. */
export function textOfLine({ number, body }: StoredLine, names: readonly string[]): LineText {
  const line = { text: `${number} `, isExtended: false };
  for (let start = 0, end = 0; start + 1 < body.length; start = end) {
    end = body[start] - LINE_HEADER_SIZE;
    if (end < start + 2) end = body.length;
    const token = body[start + 1];
    const rest = body.subarray(start + 2, end);
    if (token === STATEMENT.error) {
      line.text += ERROR_PREFIX + unparsedText(rest);
    } else if (token === STATEMENT.rem || token === STATEMENT.data) {
      line.text += `${STATEMENTS[token]} ${unparsedText(rest)}`;
    } else {
      const turbo = TURBO_STATEMENTS[token - FIRST_TURBO_STATEMENT];
      line.isExtended ||= turbo !== undefined;
      const isBare = rest.length === 1 && rest[0] === TOKEN.colon;
      if (token !== STATEMENT.impliedLet)
        line.text += `${STATEMENTS[token] ?? turbo ?? UNREADABLE}${isBare ? "" : " "}`;
      appendOperands(line, rest, names);
    }
  }
  line.text = line.text.trimEnd();
  return line;
}
