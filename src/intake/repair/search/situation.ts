import { SYMBOL } from "./token.ts";

/** How far a statement has got: all that the next word's likelihood is taken to depend on. */
export interface Situation {
  /** The last two symbols. */
  before: string;
  last: string;
  /** The last keyword outside brackets, and how many commas or comparisons have followed it. */
  head: string;
  parts: number;
  depth: number;
}

export const START: Situation = { before: SYMBOL.end, last: SYMBOL.end, head: SYMBOL.end, parts: 0, depth: 0 };

const STATEMENT_FOLLOWS = new Set<string>([SYMBOL.end, "THEN", "ELSE"]);
const PART_ENDS = new Set([",", "=", "<", ">", "<=", ">=", "<>"]);
const CLAUSE_ENDS = new Set([";", "AND", "OR"]);
const SETTERS = new Set(["DIM", "INPUT", "READ", "GET", "DEF", "DEF FN", "LOCATE", "STATUS", "NOTE"]);
const MOST_PARTS = 4;
const MOST_DEPTH = 8;

export function situationAfter(situation: Situation, symbol: string, keywords: ReadonlySet<string>): Situation {
  if (symbol === SYMBOL.end) return START;
  let { head, parts, depth } = situation;
  if (symbol === "(") depth = Math.min(MOST_DEPTH, depth + 1);
  else if (symbol === ")") depth = Math.max(0, depth - 1);
  else if (depth === 0) {
    if (keywords.has(symbol)) [head, parts] = [symbol, 0];
    else if (STATEMENT_FOLLOWS.has(head)) head = "LET";
    else if (PART_ENDS.has(symbol)) parts = Math.min(MOST_PARTS, parts + 1);
    else if (CLAUSE_ENDS.has(symbol)) parts = 0;
  }
  return { before: situation.last, last: symbol, head, parts, depth };
}

/** Whether a string is about to be compared with a plain numeric variable, or given to one. */
export function areMismatched({ before, last }: Situation, symbol: string): boolean {
  return (symbol === SYMBOL.string || symbol === SYMBOL.stringName) && before === SYMBOL.name && /^[<=>]/.test(last);
}

/** Whether a name here is being given a value. */
export function isSetting({ last, head, depth }: Situation): boolean {
  return STATEMENT_FOLLOWS.has(last) || last === "LET" || last === "FOR" || (depth === 0 && SETTERS.has(head));
}

/** The situation by its last two symbols. */
export function nearContext({ before, last }: Situation): string {
  return `${before}|${last}`;
}

/** The situation by its place in the statement. */
export function farContext({ last, head, parts, depth }: Situation): string {
  return depth > 0 ? `((|${last}` : `${head}/${parts}|${last}`;
}

/** The place that a number or name fills. A NEXT names what a FOR does. */
export function slotOf(situation: Situation): string {
  if (situation.last === "NEXT") return "FOR/0|FOR";
  return situation.last === "(" ? nearContext(situation) : farContext(situation);
}
