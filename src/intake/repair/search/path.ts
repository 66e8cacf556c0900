import { areGlued, isFreeText, SYMBOL, type Token } from "./token.ts";
import type { State } from "./usage.ts";

/** A reading of a line so far, as its last token and the path before that. */
export interface Path {
  token?: Token;
  previous?: Path;
  state: State;
  cost: number;
  /** Whether its last statement is so far as the parser reads the seen text. */
  isUnchanged: boolean;
  /** Set where it ends a statement. */
  isLawful?: boolean;
  /** Dearer paths to the same place and state, which were not followed. */
  losers?: Path[];
}

/** The tokens of `path` that come after `ancestor`. */
export function tokensSince(path: Path, ancestor?: Path): Token[] {
  const tokens: Token[] = [];
  for (let at: Path | undefined = path; at?.token && at !== ancestor; at = at.previous) tokens.push(at.token);
  return tokens.reverse();
}

/** The tokens of the statement that `path` has just ended, without its colon. */
export function lastStatement(path: Path): Token[] {
  let start = path.previous;
  while (start?.token && start.token.symbol !== SYMBOL.end) start = start.previous;
  return path.previous ? tokensSince(path.previous, start) : [];
}

/** Whether a reading needs a space that the seen text lacks. */
export function needsSpace(before: Token, after: Token): boolean {
  return areGlued(before, after) && !(before.isParsed && after.isParsed) && !isFreeText(after);
}

/** Tokens as text for the parser, less what is inside strings and remarks. */
export function outlineOf(tokens: readonly Token[]): string {
  let text = "";
  let previous: Token | undefined;
  for (const token of tokens) {
    if (token.symbol === SYMBOL.speck) continue;
    if (previous && (previous.end < token.start || needsSpace(previous, token))) text += " ";
    if (token.symbol === SYMBOL.string) text += token.text.length > 1 && token.text.endsWith('"') ? '"A"' : '"A';
    else text += isFreeText(token) ? "A" : token.text;
    previous = token;
  }
  return text;
}
