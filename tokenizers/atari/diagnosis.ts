/** Turns the grammar's "expected this, here" into the likely cause. */

import { matchAt } from "../common/match-at.ts";
import type { Piece, Span } from "../dialect.ts";
import { glyphOf } from "./atascii.ts";
import { basicWithWord } from "./other-basics.ts";
import type { Refusal, Scanner } from "./scanner.ts";
import { STATEMENTS } from "./tokens.ts";
import { TURBO_STATEMENTS, TURBO_TITLE } from "./turbo-tokens.ts";

interface Diagnosis extends Span {
  message: string;
}

interface Evidence {
  text: string;
  typed: string;
  isTurbo: boolean;
  refusal: Refusal;
  /** Where the statement starts, and its pieces so far. */
  start: number;
  pieces: Piece[];
}

const DIGITS_MISREAD: Readonly<Record<string, string>> = { O: "0", I: "1", L: "1", S: "5", B: "8", Z: "2" };

/** Foreign words that stand within a statement, not at its start. */
const INNER_WORDS = ["ELSE", "MOD", "DIV", "EXOR", "XOR", "EXEC", "GO#", "USING"];

const UP_ARROW = "\x1c";

const WORD = /[A-Z][A-Z0-9]*\$?/y;
const FOREIGN_WORD = /GO#|[-%]?[A-Z]+\$?|\*[FLB]|--|#/y;

function textAt(pattern: RegExp, text: string, position: number): string {
  return matchAt(pattern, text, position)?.[0] ?? "";
}

const about = (start: number, word: string, message: string): Diagnosis => ({
  start,
  end: start + word.length,
  message,
});

function foreignWord({ text, isTurbo, refusal, start, pieces }: Evidence): Diagnosis | undefined {
  const names = pieces.filter((piece) => piece.kind === "variable").map((piece) => piece.start);
  // A name further back is to blame only as a call, as in LEFT$(A$,1), or as the last thing read.
  const suspects = names.filter((at, index) => index === names.length - 1 || /^\w+\$?\(/.test(text.slice(at, at + 9)));
  for (const position of [start, refusal.position, ...suspects]) {
    const word = textAt(FOREIGN_WORD, text, position);
    const basic = basicWithWord(word);
    if (!basic || (isTurbo && basic === TURBO_TITLE) || /^(\d| *=)/.test(text.slice(position + word.length))) continue;
    const isFunction = word.endsWith("$") || word.endsWith("INSTR");
    const isPlausible = isFunction || INNER_WORDS.includes(word);
    if (position === start || isPlausible) return about(position, word, `${word} is ${basic}: this is not Atari BASIC`);
  }
  const constant = /^(\$[0-9A-F]+|%[0-3])/.exec(text.slice(refusal.position))?.[0];
  if (!constant || isTurbo || refusal.expected !== "a value") return undefined;
  const decimal = Number.parseInt(constant.slice(1), 16);
  return about(refusal.position, constant, `${constant} is Turbo-BASIC XL: this is not Atari BASIC; write ${decimal}`);
}

function keywordAsName({ text, start, pieces: [first] }: Evidence): Diagnosis | undefined {
  const word = textAt(WORD, text, start);
  if (first?.kind !== "keyword" || !/^ *=/.test(text.slice(start + word.length))) return undefined;
  if (["IF", "FOR", "LET"].includes(first.name ?? "") && word !== first.name) return undefined;
  return about(start, word, `${word} is read as the statement ${first.name}; to assign to it, write LET ${word}`);
}

function letterForDigit({ text, typed, refusal: { position }, pieces }: Evidence): Diagnosis | undefined {
  const digit = DIGITS_MISREAD[text[position]];
  const last = pieces.at(-1);
  if (!digit || last?.value === undefined || last.end !== position) return undefined;
  if (/^[A-Z]{2}/.test(text.slice(position).replace(/^O+/, "O"))) return undefined;
  const letter = typed[position];
  return about(position, letter, `the letter ${letter} cannot be part of a number; did you mean the digit ${digit}?`);
}

function differsByOneLetter(first: string, second: string): boolean {
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const rests = [first.slice(same + 1), first.slice(same)];
  return rests.includes(second.slice(same + 1)) || rests[0] === second.slice(same);
}

function unknownStatement({ text, isTurbo, refusal, start, pieces }: Evidence): Diagnosis | undefined {
  if (pieces.length !== 1 || pieces[0].kind !== "variable" || refusal.expected !== '"="') return undefined;
  const word = text.slice(start, pieces[0].end);
  const names = isTurbo ? [...STATEMENTS, ...TURBO_STATEMENTS] : STATEMENTS;
  const near = word.length > 2 ? names.find((name) => differsByOneLetter(word, name)) : undefined;
  const advice = near ? `did you mean ${near}?` : 'if it is a variable, "=" must follow it';
  return about(start, word, `${word} is not a statement of Atari BASIC; ${advice}`);
}

function strayPunctuation({ text, isTurbo, refusal: { position, expected }, pieces }: Evidence): Diagnosis | undefined {
  const last = pieces.at(-1);
  const character = text.charAt(position);
  if (character === "(" && last?.kind === "variable" && last.end < position) {
    return { start: last.end, end: position + 1, message: "no space may come between an array's name and its bracket" };
  }
  if (last?.kind === "operator" && ["=>", "=<", "><", "<>", "<=", ">="].includes(last.name + character)) {
    return about(position, character, "a comparison is written <=, >= or <>, with no space inside");
  }
  if (last?.kind === "string" && character === '"' && last.end === position) {
    return about(position, character, "a string cannot hold a quote; use CHR$(34)");
  }
  if (character === "+" && (last?.kind === "string" || last?.name?.endsWith("$"))) {
    return about(position, character, "Atari BASIC does not add strings; join them as in A$(LEN(A$)+1)=B$");
  }
  if (character === ")" && expected !== "a value" && expected !== '","') {
    return about(position, character, "this bracket closes nothing");
  }
  if ((last?.name === "*" && character === "*") || character === UP_ARROW) {
    return about(position, character, "a power is written ^ in Atari BASIC");
  }
  if (isTurbo) return undefined;
  if (/[&!]/.test(character) && expected !== "a value") {
    return about(position, character, `${character} is Turbo-BASIC XL's operator on bits: this is not Atari BASIC`);
  }
  if (character === "_") return about(position, character, "a name holds only letters and digits in Atari BASIC");
  return undefined;
}

function foreignHabit({ text, refusal: { position, expected }, start, pieces }: Evidence): Diagnosis | undefined {
  const spacedGosub = textAt(/GO +SUB/y, text, start);
  if (spacedGosub) return about(start, spacedGosub, "GOSUB is one word in Atari BASIC");
  const word = textAt(/NOT|GO *TO|GOSUB|[-+]/y, text, position);
  if (expected === "THEN" && word.startsWith("GO")) return about(position, word, `IF needs THEN before ${word}`);
  const isSecondUnary = expected === "a value" && ["NOT", "-", "+"].includes(pieces.at(-1)?.name ?? "");
  if (!isSecondUnary || !word || word.startsWith("GO")) return undefined;
  return about(
    position,
    word,
    "only revision A takes a second sign or NOT before a value; put it in brackets, as in -(NOT A)",
  );
}

function asRefused({ text, refusal: { position, expected, cause } }: Evidence): Diagnosis {
  const found = textAt(WORD, text, position) || textAt(/[\d.]+(E[-+]?\d+)?|./sy, text, position);
  const shown = found.length === 1 ? glyphOf(found.charCodeAt(0) & 0xff) : found;
  const finding = found === "" ? "the line ends" : `found ${shown === '"' ? "a quote" : `"${shown}"`}`;
  return about(position, found, cause ?? `expected ${expected}, but ${finding}`);
}

export function diagnose(scanner: Scanner, refusal: Refusal, start: number, firstPiece: number): Diagnosis {
  const evidence = {
    text: scanner.text,
    typed: scanner.typed,
    isTurbo: scanner.isTurbo,
    refusal,
    start,
    pieces: scanner.pieces.slice(firstPiece),
  };
  const diagnosis =
    foreignWord(evidence) ??
    keywordAsName(evidence) ??
    letterForDigit(evidence) ??
    strayPunctuation(evidence) ??
    foreignHabit(evidence) ??
    unknownStatement(evidence) ??
    asRefused(evidence);
  // What is said of Atari BASIC by now holds for its extension too.
  return scanner.isTurbo ? { ...diagnosis, message: diagnosis.message.replace("Atari BASIC", TURBO_TITLE) } : diagnosis;
}
