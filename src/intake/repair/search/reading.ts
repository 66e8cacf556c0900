import type { Step } from "./lattice.ts";
import { needsSpace, outlineOf, type Path, tokensSince } from "./path.ts";
import { SYMBOL, type Token } from "./token.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Another way to read a stretch of a statement, which the grammar likes no less. */
export interface Rival {
  /** How much dearer it is. */
  margin: number;
  tokens: Token[];
  /** The reading's own tokens for that stretch. */
  instead: Token[];
}

export interface Statement {
  /** The last is the colon, or an empty token at the end of the line. */
  tokens: Token[];
  isLawful: boolean;
  /** Nearest first. */
  rivals: Rival[];
}

/** The statements of the search's best path. */
export function statementsOf(best: Path, vocabulary: Vocabulary): Statement[] {
  const paths: Path[] = [];
  for (let at: Path | undefined = best; at; at = at.previous) paths.push(at);
  const onBest = new Map(paths.reverse().map((path, index) => [path, index]));
  const all = tokensSince(best);
  const statements: Statement[] = [];
  let first = 0;
  for (const [last, { token, isLawful = false }] of paths.entries()) {
    if (token?.symbol !== SYMBOL.end) continue;
    const start = first;
    const rivalOf = (loser: Path, index: number): Rival[] => {
      let fork = loser;
      while (fork.previous && !onBest.has(fork)) fork = fork.previous;
      const from = onBest.get(fork) ?? 0;
      const tokens = tokensSince(loser, fork);
      const whole = [...all.slice(Math.min(start, from), from), ...tokens, ...all.slice(index, last)].slice(0, -1);
      if (isLawful && !(loser.isLawful ?? vocabulary.isLawful(outlineOf(whole)))) return [];
      return [{ margin: loser.cost - paths[index].cost, tokens, instead: all.slice(from, index) }];
    };
    const rivals = paths
      .slice(start + 1, last + 1)
      .flatMap(({ losers = [] }, index) => losers.flatMap((loser) => rivalOf(loser, start + 1 + index)))
      .sort((a, b) => a.margin - b.margin);
    statements.push({ tokens: all.slice(start, last), isLawful, rivals });
    first = last;
  }
  return statements;
}

/** What the tokens change in the seen text, in order, with the spaces that they need. */
export function changesOf(tokens: readonly Token[]): Step[] {
  return tokens.flatMap((token, index) => {
    if (index === 0 || !needsSpace(tokens[index - 1], token)) return token.changes;
    return [{ start: token.start, end: token.start, text: " ", cost: 0, isSame: false }, ...token.changes];
  });
}
