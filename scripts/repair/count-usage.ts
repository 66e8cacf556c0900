/** `tsx scripts/repair/count-usage.ts` counts what follows what in the corpus, but for the programs that are held out. */
import { writeFileSync } from "node:fs";
import { Confusions } from "../../src/intake/repair/confusions.ts";
import { type Observer, observeLetters, observeSymbol, walk } from "../../src/intake/repair/search/observations.ts";
import { Tallies } from "../../src/intake/repair/search/tally.ts";
import { isName } from "../../src/intake/repair/search/token.ts";
import { Vocabulary } from "../../src/intake/repair/search/vocabulary.ts";
import { type CorpusProgram, corpusPrograms } from "./corpus.ts";

/** What fewer programs have is one author's habit. */
const LEAST_PROGRAMS = 3;

function countsOf({ lines }: CorpusProgram, vocabulary: Vocabulary): Tallies {
  const tallies = new Tallies();
  const observe: Observer = (context, outcome) => tallies.of(context).add(outcome, 1);
  const confusions = new Confusions();
  const names = new Set<string>();
  for (const line of lines) {
    const { tokens } = vocabulary.tokensOf(confusions.latticeOf(line), /^\s*\d*/.exec(line)?.[0].length ?? 0);
    walk(tokens, vocabulary.keywords, (situation, token) => observeSymbol(situation, token, observe));
    for (const { text } of tokens.filter(isName)) names.add(text.toUpperCase());
  }
  for (const name of names) {
    observeLetters(name, observe);
    observeLetters(name, (_, letter) => observe("letter", letter));
  }
  return tallies;
}

const programs = (await corpusPrograms()).filter(({ isHeldOut }) => !isHeldOut);
for (const machine of new Set(programs.map((program) => program.machine))) {
  const vocabulary = new Vocabulary(machine.dialect);
  const [weights, users] = [new Tallies(), new Tallies()];
  for (const program of programs.filter((it) => it.machine === machine)) {
    for (const [context, { total, counts }] of countsOf(program, vocabulary).contexts) {
      for (const [outcome, count] of counts) {
        // A long program counts for more than a short one, but not in proportion.
        weights.of(context).add(outcome, count / Math.sqrt(total));
        users.of(context).add(outcome, 1);
      }
    }
  }
  const rows = [...weights.contexts].flatMap(([context, { total, counts }]) => {
    const kept = [...counts].filter(([outcome]) => users.of(context).count(outcome) >= LEAST_PROGRAMS);
    const rest = total - kept.reduce((sum, [, weight]) => sum + weight, 0);
    const entries = [...kept.sort((a, b) => b[1] - a[1]), ...(rest > 0.05 ? [["", rest] as const] : [])];
    const text = entries.map(([outcome, weight]) => `${outcome}=${Number(weight.toPrecision(2))}`).join("|");
    return kept.length > 0 ? [[context, text]] : [];
  });
  const table = JSON.stringify(Object.fromEntries(rows.sort()), null, 2);
  writeFileSync(`src/intake/repair/usage/${machine.family}.json`, `${table}\n`);
}
