/** A line as the things that are compared: its pieces, the words of its strings and remarks, and what is hidden. */
import type { Dialect, Piece, Span, UnprintedPart } from "../../tokenizers/dialect.ts";

export interface Atom extends Span {
  /** The same for two spellings of one thing, and for all jumps. */
  key: string;
  /** The line that a jump names. */
  target?: number;
  /** What it is, where print cannot show it. */
  hidden?: string;
}

const JUMP_KEY = "→";
const JUMP_WORD = /^(GO ?TO|GO ?SUB|RESTORE|RUN)$/;
const NAMES_A_LINE = /^(GOTO|GOSUB|RESTORE|RUN|TRAP)$/;
const TEXT_KINDS: readonly Piece["kind"][] = ["string", "remark", "data"];
/** An escape, a word, or any other character. */
export const WORD = /\{[^{}]*\}|[\p{L}\d]+|./gsu;
/** How `list` writes a space that an editor would strip. */
const BLANK = /^(\s|\{(SPACE|[$&]20)\})$/;
/** Parts two of a CPC's tokens. In a string it is two characters. */
const NOTHING = "{}";
const WORD_KINDS: readonly Piece["kind"][] = ["keyword", "function", "operator"];

/** A CPC can store `DATA` hard against a letter, which `list` then writes by its code. */
const CODED_LETTER = /^\{&(3\d|[46][1-9A-F]|[57][\dA])\}([\p{L}\d]*)/u;

export function wordsIn(text: string, { start, end }: Span): Atom[] {
  const [coded = "", code, rest] = CODED_LETTER.exec(text.slice(start, end)) ?? [];
  const first = coded && {
    start,
    end: start + coded.length,
    key: String.fromCharCode(Number.parseInt(code, 16)) + rest,
  };
  const from = start + coded.length;
  const words = Array.from(text.slice(from, end).matchAll(WORD), ({ 0: word, index }) => ({
    start: from + index,
    end: from + index + word.length,
    key: word,
  }));
  return first ? [first, ...words] : words;
}

const keyOf = (spelling: string): string => spelling.replace(/ |\(\)$/g, "").toUpperCase();

const keywordKeys = new WeakMap<Dialect, Set<string>>();

function spellsKeyword(key: string, dialect: Dialect): boolean {
  const keys =
    keywordKeys.get(dialect) ??
    new Set(dialect.keywords.map(({ name }) => keyOf(name)).filter((word) => /^[A-Z]/.test(word)));
  keywordKeys.set(dialect, keys);
  return keys.has(key);
}

function endsStatement(pieces: readonly Piece[], at: number): boolean {
  return (pieces[at + 1]?.kind ?? "separator") === "separator";
}

/** As in `SAVE "game" LINE 100` or `LIST 100`, which a renumbering follows as it does a jump. */
function isLineOperand(pieces: readonly Piece[], at: number): boolean {
  return (
    pieces[at].kind === "number" && /^(LINE|L?LIST)$/.test(pieces[at - 1]?.name ?? "") && endsStatement(pieces, at)
  );
}

/** `GO TO VAL "100"` saves bytes on a Sinclair, and is as plain a jump as `GO TO 100`. */
function quotedTarget(text: string, pieces: readonly Piece[], at: number): number | undefined {
  const { start, end } = pieces[at];
  const isJump = pieces[at - 1]?.name === "VAL" && JUMP_WORD.test(pieces[at - 2]?.name ?? "");
  return isJump && endsStatement(pieces, at) && /^"\d+"$/.test(text.slice(start, end))
    ? Number(text.slice(start + 1, end - 1))
    : undefined;
}

function atomsOfPiece(text: string, pieces: readonly Piece[], at: number, dialect: Dialect): Atom[] {
  const { kind, name, value, start, end } = pieces[at];
  if (kind === "lineNumber") return [];
  if (kind === "lineReference" || isLineOperand(pieces, at)) return [{ start, end, key: JUMP_KEY, target: value }];
  if (!TEXT_KINDS.includes(kind)) {
    const key = keyOf(name ?? text.slice(start, end));
    if (WORD_KINDS.includes(kind) || !spellsKeyword(key, dialect)) return [{ start, end, key }];
    return [{ start, end, key: `'${key}`, hidden: `the letters of ${key}, and not the keyword` }];
  }
  const target = quotedTarget(text, pieces, at);
  if (target !== undefined) return [{ start: start + 1, end: end - 1, key: `"${JUMP_KEY}`, target }];
  return wordsIn(text, { start, end }).map((word) =>
    BLANK.test(word.key) && word.key !== " "
      ? { ...word, key: '" ', hidden: word.end === text.length ? "a space at the line's end" : undefined }
      : { ...word, key: `"${word.key}` },
  );
}

function withUnprinted(atoms: readonly Atom[], parts: readonly UnprintedPart[], text: string): Atom[] {
  const starts = new Set(parts.map(({ start }) => start));
  const hidden = parts
    .filter(({ isInert }) => !isInert)
    .map(({ start, end, description }) => ({ start, end, key: text.slice(start, end), hidden: description }));
  return [...atoms.filter(({ start }) => !starts.has(start)), ...hidden].sort((x, y) => x.start - y.start);
}

/** Without the line's number, and the spaces between its pieces. */
export function atomsOf(text: string, dialect: Dialect, notation?: string): Atom[] {
  const { pieces } = dialect.parseLine(text, { notation });
  const atoms: Atom[] = [];
  let read = 0;
  const takeGap = (end: number): void => {
    if (end <= read || (end === read + 1 && text[read] === " ")) return;
    for (const word of wordsIn(text, { start: read, end }))
      if (!BLANK.test(word.key) && word.key !== NOTHING) atoms.push(word);
  };
  for (const [at, { start, end }] of pieces.entries()) {
    takeGap(start);
    for (const atom of atomsOfPiece(text, pieces, at, dialect)) atoms.push(atom);
    read = Math.max(read, end);
  }
  takeGap(text.length);
  const parts = text.includes("{") ? (dialect.unprintedParts?.(text) ?? []) : [];
  return parts.length > 0 ? withUnprinted(atoms, parts, text) : atoms;
}

/** Whether it is part of a string, a remark or DATA, and no space. */
export function isPrintedText({ key }: Atom): boolean {
  return key.startsWith('"') && key !== '" ';
}

/** Whether the line names another by a number that it works out, or tests `ERL`. No renumbering can follow these. */
export function hasComputedJump(atoms: readonly Atom[]): boolean {
  return atoms.some(({ key }, at) => {
    if (!NAMES_A_LINE.test(key)) return key === "ERL";
    const end = atoms.findIndex((atom, place) => place > at && /^(:|ELSE|')$/.test(atom.key));
    const operands = atoms.slice(at + 1, end < 0 ? undefined : end).filter((atom) => !/^(,|VAL)$/.test(atom.key));
    // `TRAP 40000` turns the trap off, and `RUN "name"` loads a file.
    const isNoLine = operands.length === 1 ? /^\d+$/.test(operands[0].key) : key === "RUN" && operands[0]?.key === '""';
    return !isNoLine && operands.some(({ target }) => target === undefined);
  });
}
