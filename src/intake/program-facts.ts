import type { Dialect, ParsedLine, Piece } from "../../tokenizers/dialect.ts";
import { isComment } from "./line-text.ts";

export interface ProgramLine extends ParsedLine {
  /** Into the listing's lines, comments included. */
  lineIndex: number;
  text: string;
}

/** A piece, and the line that it is in. */
export interface Use {
  line: ProgramLine;
  piece: Piece;
}

export interface Name {
  /** Where it is given a value, or room for one. */
  sets: Use[];
  reads: Use[];
  dimensions: Use[];
}

export interface Reference extends Use {
  target: number;
  /** The keyword that the number belongs to. */
  keyword: string;
}

/** What a whole program does with its names and line numbers. */
export interface ProgramFacts {
  dialect: Dialect;
  lines: ProgramLine[];
  numbers: Set<number>;
  names: Map<string, Name>;
  references: Reference[];
/** The first use of each statement. */
keywords: Map<string, Use>; }

/** These take a number that need not be a line's. */
const INEXACT = ["RESTORE", "LIST", "LLIST", "DELETE", "RENUM", "AUTO", "ERL", "LINE"];

export function parseLines(dialect: Dialect, texts: readonly string[], notation: string): ProgramLine[] {
  return texts.flatMap((text, lineIndex) =>
    isComment(text) ? [] : [{ ...dialect.parseLine(text, { notation }), lineIndex, text }],
  );
}

export function factsOf(dialect: Dialect, lines: ProgramLine[]): ProgramFacts {
  const facts: ProgramFacts = { dialect, lines, numbers: new Set(), names: new Map(), references: [], keywords: new Map() };
  for (const line of lines) {
    if (line.number !== null) facts.numbers.add(line.number);
    facts.references.push(...referencesIn(line));
    for (const piece of line.pieces) {
      if (piece.kind === "keyword" && piece.name && !facts.keywords.has(piece.name)) facts.keywords.set(piece.name, { line, piece });
if (piece.kind !== "variable" || piece.name === undefined) continue;
      const name = facts.names.get(piece.name) ?? { sets: [], reads: [], dimensions: [] };
      facts.names.set(piece.name, name);
      (isRead(piece) ? name.reads : name.sets).push({ line, piece });
      if (piece.role === "dimension") name.dimensions.push({ line, piece });
    }
  }
  return facts;
}

export function referencesIn(line: ProgramLine): Reference[] {
  let keyword = "";
  return line.pieces.flatMap((piece) => {
    if (piece.kind === "keyword" || piece.kind === "function") keyword = piece.name ?? "";
    return piece.kind === "lineReference" && piece.value !== undefined
      ? [{ line, piece, target: piece.value, keyword }]
      : [];
  });
}

/** Whether the reference is a jump to a line that is not there. Line 0 means the start, or no handler. */
export function isBrokenJump({ target, keyword }: Reference, { numbers, dialect }: ProgramFacts): boolean {
  return !numbers.has(target) && target > 0 && target <= dialect.maxLineNumber && !INEXACT.includes(keyword);
}

export function isRead({ role }: Piece): boolean {
  return role === "read" || role === "next";
}

export function needsDim(name: string, dialect: Dialect): boolean {
  return name.endsWith("()") ? dialect.arraysNeedDim : name.endsWith("$") && dialect.stringsNeedDim === true;
}

/** Whether the program gives the name what it must have before it is read: a DIM, or else a value. */
export function isProvided(name: string, { names, dialect, keywords }: ProgramFacts): boolean {
return spellingsOf(name, keywords.has("DEFINT") || keywords.has("DEFSTR")).some((spelling) => {
    const uses = names.get(spelling);
    return (needsDim(spelling, dialect) ? uses?.dimensions : uses?.sets)?.length;
  });
}

/** On the CPC a type's suffix may be left out, or left to DEFINT and DEFSTR. */
function spellingsOf(name: string, hasTypedLetters: boolean): string[] {
  const [, stem, suffix, brackets] = /^(.*?)([$%!]?)(\(\))?$/s.exec(name) ?? [];
  const types = hasTypedLetters ? ["", "%", "!", "$"] : ["", "!"];
  if (!types.includes(suffix)) return [name];
  return (suffix ? [suffix, ""] : types).map((type) => stem + type + (brackets ?? ""));
}

export function spellingOf({ line, piece }: Use): string {
  return line.text.slice(piece.start, piece.end);
}
