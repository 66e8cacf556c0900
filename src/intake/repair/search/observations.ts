import { farContext, nearContext, type Situation, START, situationAfter, slotOf } from "./situation.ts";
import { SYMBOL, type Token } from "./token.ts";

export type Observer = (context: string, outcome: string) => void;

/** Ends a name's letters, and stands before them. */
export const EDGE = "^";

/** Calls `visit` with each token and the situation that it is in, and then for the end of the line. */
export function walk(
  tokens: readonly Token[],
  keywords: ReadonlySet<string>,
  visit: (situation: Situation, token?: Token) => void,
): void {
  let situation = START;
  for (const token of tokens) {
    if (token.symbol === SYMBOL.speck) continue;
    visit(situation, token);
    situation = situationAfter(situation, token.symbol, keywords);
  }
  visit(situation);
}

/** What is counted alike in the corpus and in the listing under repair. */
export function observeSymbol(situation: Situation, token: Token | undefined, observe: Observer): void {
  const symbol = token?.symbol ?? SYMBOL.end;
  for (const context of ["", situation.last, nearContext(situation), farContext(situation)]) observe(context, symbol);
  if (token?.symbol !== SYMBOL.number) return;
  observe("number", token.text);
  observe(`number ${slotOf(situation)}`, token.text);
}

/** Each character of a name after the one before it, without regard to case or type. */
export function observeLetters(name: string, observe: Observer): void {
  const letters = [...name.toUpperCase().replace(/[^A-Z\d]/g, ""), EDGE];
  for (const [index, letter] of letters.entries()) {
    observe(index === 0 ? "letter ^" : `letter ${index === 1 ? EDGE : ""}${letters[index - 1]}`, letter);
  }
}
