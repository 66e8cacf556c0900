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
  /** Gives one key to the names that are one variable. */
  identify(name: string): string;
  provided: Set<string>;
  references: Reference[];
  /** The first use of each statement. */
  keywords: Map<string, Use>;
}

/** These take a number that need not be a line's. */
const INEXACT = ["RESTORE", "LIST", "LLIST", "DELETE", "RENUM", "AUTO", "ERL", "LINE"];

export function parseLines(dialect: Dialect, texts: readonly string[], notation: string): ProgramLine[] {
  return texts.flatMap((text, lineIndex) =>
    isComment(text) ? [] : [{ ...dialect.parseLine(text, { notation }), lineIndex, text }],
  );
}

export function factsOf(dialect: Dialect, lines: ProgramLine[]): ProgramFacts {
  const facts: ProgramFacts = {
    dialect,
    lines,
    numbers: new Set(),
    names: new Map(),
    identify: dialect.variableIdentity?.(lines.map(({ text }) => text)) ?? ((name) => name),
    provided: new Set(),
    references: [],
    keywords: new Map(),
  };
  for (const line of lines) {
    if (line.number !== null) facts.numbers.add(line.number);
    facts.references.push(...referencesIn(line));
    for (const piece of line.pieces) {
      if (piece.kind === "keyword" && piece.name && !facts.keywords.has(piece.name))
        facts.keywords.set(piece.name, { line, piece });
      if (piece.kind !== "variable" || piece.name === undefined) continue;
      const name = facts.names.get(piece.name) ?? { sets: [], reads: [], dimensions: [] };
      facts.names.set(piece.name, name);
      (isRead(piece) ? name.reads : name.sets).push({ line, piece });
      if (provides(piece, dialect)) facts.provided.add(facts.identify(piece.name));
      if (piece.role === "dimension") name.dimensions.push({ line, piece });
    }
  }
  return facts;
}

function referencesIn(line: ProgramLine): Reference[] {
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

/** Whether the piece gives its variable what it must have before it is read: a DIM, or else a value. */
function provides(piece: Piece, dialect: Dialect): boolean {
  return needsDim(piece.name ?? "", dialect) ? piece.role === "dimension" : !isRead(piece);
}

export function isProvided(name: string, { provided, identify }: ProgramFacts): boolean {
  return provided.has(identify(name));
}

export function spellingOf({ line, piece }: Use): string {
  return line.text.slice(piece.start, piece.end);
}
