import { walk } from "./search/observations.ts";
import { isSetting } from "./search/situation.ts";
import { Tallies } from "./search/tally.ts";
import { SYMBOL, type Token } from "./search/token.ts";
import type { Survey } from "./survey.ts";

/**
 * Where a scan has `LET 1=0` and hardly an `l`, any `1` may be that variable. Such digits would all vouch for one
 * another, so they are counted as undecided. Gives the lines that have one, which are then to be read again.
 */
export function doubtTwins(survey: Survey): Set<number> {
  const twins = twinsIn(survey);
  const affected = new Set<number>();
  for (const [index, tokens] of survey.tokens.entries()) {
    const isDoubtful = ({ text, changes }: Token): boolean => twins.has(text) && changes.length === 0;
    if (!tokens.some(isDoubtful)) continue;
    survey.replaceTokens(
      index,
      tokens.map((token) => (isDoubtful(token) ? { ...token, twin: twins.get(token.text) } : token)),
    );
    affected.add(index);
  }
  return affected;
}

/** By a digit, the variable that was set under that guise, and that is seldom seen as itself. */
function twinsIn({ tokens, lines, vocabulary }: Survey): Map<string, string> {
  const [sightings, settings] = [new Tallies(), new Tallies()];
  for (const [index, { text }] of lines.entries()) {
    walk(tokens[index], vocabulary.keywords, (situation, token) => {
      if (token?.symbol !== SYMBOL.name || token.text.length > 1) return;
      const seen = text.slice(token.start, token.end);
      sightings.of(token.text).add(seen, 1);
      if (isSetting(situation) && /^\d$/.test(seen)) settings.of(seen).add(token.text, 1);
    });
  }
  const twins = new Map<string, string>();
  for (const [digit, { counts }] of settings.contexts) {
    const [[name]] = [...counts].sort((a, b) => b[1] - a[1]);
    if (sightings.of(name).count(digit) * 2 >= sightings.of(name).count(name)) twins.set(digit, name);
  }
  return twins;
}
