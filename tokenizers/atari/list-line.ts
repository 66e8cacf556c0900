/** One stored line as text, spaced as LIST spaces it but for doubled and trailing spaces. */

import { byteEscape } from "../bytes.ts";
import { END_OF_LINE } from "./atascii.ts";
import { decodeNumber, formatNumber, NUMBER_SIZE } from "./bcd.ts";
import { protectTrailingSpaces, textOfCodes } from "./escapes.ts";
import { ERROR_PREFIX } from "./parse-line.ts";
import { LINE_HEADER_SIZE, type StoredLine } from "./save-file.ts";
import { JOINING_WORDS, LOGICAL_WORDS, MAX_VARIABLES, STATEMENT, STATEMENTS, spellingOf, TOKEN } from "./tokens.ts";
import { TURBO_OPERANDS, TURBO_STATEMENT, TURBO_STATEMENTS, TURBO_TOKEN, turboToken } from "./turbo-tokens.ts";

const SPACED_WORDS = [...JOINING_WORDS, ...LOGICAL_WORDS, ...["EXOR", "DIV", "MOD", "EXEC", "GO#"].map(turboToken)];
const RULED_LINE = "-".repeat(30);
export const UNREADABLE = "\ufffd";

export interface LineText {
  text: string;
  /** Whether it holds tokens beyond Atari BASIC's, which are given Turbo-BASIC XL's names. */
  isExtended: boolean;
  /** Hexadecimal numbers, which Altirra BASIC and BASIC XL store in the same way, are not counted as such. */
  hasHex: boolean;
}

function hexText(value: number): string {
  return `$${value
    .toString(16)
    .toUpperCase()
    .padStart(value > 0xff ? 4 : 2, "0")}`;
}

function appendOperands(line: LineText, tokens: Uint8Array, names: readonly string[], isTurbo: boolean): void {
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index++];
    line.isExtended ||= TURBO_OPERANDS[token - TURBO_TOKEN.first] !== undefined;
    line.hasHex ||= token === TURBO_TOKEN.hexNumber;
    if (token >= TOKEN.firstVariable || (isTurbo && token === TURBO_TOKEN.highVariable)) {
      const variable = token >= TOKEN.firstVariable ? token - TOKEN.firstVariable : MAX_VARIABLES + tokens[index++];
      line.isExtended ||= variable >= MAX_VARIABLES;
      line.text += names[variable]?.replace(/[(#]/, "") ?? UNREADABLE;
    } else if (token === TOKEN.number || token === TURBO_TOKEN.hexNumber) {
      if (index + NUMBER_SIZE > tokens.length) line.text += UNREADABLE;
      else if (token === TOKEN.number)
        line.text += formatNumber(tokens, index).replace(/^-.*/, isTurbo ? "{$&}" : "$&");
      else line.text += hexText(decodeNumber(tokens, index));
      index += NUMBER_SIZE;
    } else if (token === TOKEN.string) {
      const end = index + 1 + (tokens[index] ?? 0);
      line.text += `"${textOfCodes(tokens.subarray(index + 1, end)).replaceAll('"', () => (isTurbo ? '""' : byteEscape(0x22)))}"`;
      index = end;
    } else if (SPACED_WORDS.includes(token)) {
      line.text += `${line.text.endsWith(" ") || token === TOKEN.not ? "" : " "}${spellingOf(token)} `;
    } else {
      line.text += spellingOf(token) ?? UNREADABLE;
    }
  }
}

function unparsedText(tokens: Uint8Array): string {
  const text = textOfCodes(tokens.at(-1) === END_OF_LINE ? tokens.subarray(0, -1) : tokens);
  return protectTrailingSpaces(text.replace(/^ /, () => byteEscape(0x20)));
}

/** A damaged line gives text that does not tokenize to it again, so the caller must check. */
export function textOfLine({ number, body }: StoredLine, names: readonly string[], isTurbo: boolean): LineText {
  const line = { text: `${number} `, isExtended: false, hasHex: false };
  for (let start = 0, end = 0; start + 1 < body.length; start = end) {
    end = body[start] - LINE_HEADER_SIZE;
    if (end < start + 2) end = body.length;
    const token = body[start + 1];
    const rest = body.subarray(start + 2, end);
    if (token === STATEMENT.error) {
      line.text += ERROR_PREFIX + unparsedText(rest);
    } else if (token === STATEMENT.rem || token === STATEMENT.data) {
      line.text += `${STATEMENTS[token]} ${unparsedText(rest)}`;
    } else if (token === TURBO_STATEMENT.rule) {
      line.isExtended = true;
      line.text += start === 0 ? RULED_LINE : `-- ${unparsedText(rest)}`;
    } else {
      const turbo = TURBO_STATEMENTS[token - TURBO_STATEMENT.first];
      line.isExtended ||= turbo !== undefined;
      const isBare = rest.length === 1 && rest[0] === TOKEN.colon;
      if (token !== STATEMENT.impliedLet)
        line.text += `${STATEMENTS[token] ?? turbo ?? UNREADABLE}${isBare ? "" : " "}`;
      appendOperands(line, rest, names, isTurbo);
    }
  }
  line.text = line.text.trimEnd();
  return line;
}
