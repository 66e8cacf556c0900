import type { ProgramLine } from "../program-facts.ts";
import { LOOKALIKE } from "./confusion-table.ts";
import { type Draft, wholeWords } from "./draft.ts";
import { type Reading, searchGrammatical, searchPlausible, type Verdict } from "./line-search.ts";
import { firstFault, odditiesOf, oddnessOf } from "./plausibility.ts";
import type { Survey } from "./survey.ts";

/** The costliest misreading that is common: a letter for its twin digit, or the like. */
const COMMON_MISREADING = 2.1;
const BOLDEST_IN_A_SCAN = 6.5;
const COST_A_WORD = 0.8;
/** How much better than its rival a reading must be to be applied. A faulty line has nothing to lose. */
const MARGIN = { faulty: 0.3, sound: 0.9 };
/** How much likelier than the line as it stands a reading of a sound line must be. */
const GAIN = { applied: 1.5, suggested: 0.3 };
const REPAIRS_A_LINE = 12;

export function repairFaultyLines(survey: Survey): void {
  for (const line of survey.facts.lines) {
    const verdict = firstFault(line) && line.number !== null ? searchGrammatical(line, survey) : null;
    if (
      verdict &&
      verdict.best.boldest <= BOLDEST_IN_A_SCAN &&
      isInProportion(verdict.best) &&
      isClear(verdict, MARGIN.faulty)
    ) {
      survey.apply(line.lineIndex, verdict.best.draft);
    }
  }
  survey.refresh();
}

export function repairOddLines(survey: Survey): void {
  const readings = survey.facts.lines.flatMap((line) => {
    const reading = firstFault(line) ? undefined : surestReading(line, survey);
    return reading ? [{ line, reading, gain: gainOf(reading, oddnessOf(line, survey.facts)) }] : [];
  });
  // Two spellings of one name could each be turned into the other, so the surer repair decides.
  const discredited = new Set<string | undefined>();
  const namesOnlyIn = (one: ProgramLine, other: ProgramLine): (string | undefined)[] =>
    one.pieces
      .filter(({ kind, name }) => kind === "variable" && !other.pieces.some((it) => it.name === name))
      .map(({ name }) => name);
  for (const first of readings.sort((a, b) => b.gain - a.gain)) {
    let line = first.line;
    let reading: Reading | undefined = first.reading;
    for (let count = 0; reading && count < REPAIRS_A_LINE; count++) {
      if (namesOnlyIn(reading.line, line).some((name) => discredited.has(name))) break;
      for (const name of namesOnlyIn(line, reading.line)) discredited.add(name);
      survey.apply(line.lineIndex, reading.draft);
      line = reading.line;
      reading = surestReading(line, survey);
    }
  }
  survey.refresh();
}

/** Records what is still wrong or odd in each line, with its best reading. */
export function doubtLines(survey: Survey): void {
  const raised = new Set<string>();
  for (const line of survey.facts.lines) {
    const { lineIndex, text } = line;
    const fault = firstFault(line);
    if (fault) {
      const verdict = line.number === null ? null : searchGrammatical(line, survey);
      if (verdict) survey.doubts.push({ lineIndex, draft: withRival(verdict) });
      else
        survey.doubt({
          ...fault,
          lineIndex,
          text: text.slice(fault.start, fault.end),
          reason: `No likely reading was found: ${fault.message}`,
        });
      continue;
    }
    const oddness = oddnessOf(line, survey.facts);
    for (const oddity of odditiesOf(line, survey.facts)) {
      const verdict = searchPlausible(line, oddity, survey);
      const least = survey.isScan ? GAIN.suggested : GAIN.applied;
      if (!verdict || gainOf(verdict.best, oddness) < least || changesOnlySpacing(verdict.best)) continue;
      // A long shot is worth one mention.
      if (verdict.best.boldest > COMMON_MISREADING && raised.has(oddity.reason)) continue;
      raised.add(oddity.reason);
      survey.doubts.push({ lineIndex, draft: withRival(verdict) });
    }
  }
}

export function surestReading(line: ProgramLine, survey: Survey): Reading | undefined {
  const oddness = oddnessOf(line, survey.facts);
  for (const oddity of odditiesOf(line, survey.facts)) {
    const verdict = searchPlausible(line, oddity, survey);
    if (!verdict || gainOf(verdict.best, oddness) < GAIN.applied || verdict.best.boldest > LOOKALIKE) continue;
    // A variable that is never set is lawful, and is 0, so it takes more to make a number of it.
    const variablesIn = ({ pieces }: ProgramLine): number => pieces.filter(({ kind }) => kind === "variable").length;
    if (variablesIn(verdict.best.line) < variablesIn(line) && verdict.best.boldest > COMMON_MISREADING) continue;
    // The bolder the reading, the further it must stand out.
    if (isClear(verdict, Math.max(MARGIN.faulty, verdict.best.boldest - 1.2))) return verdict.best;
  }
  return undefined;
}

/** With enough changes anything is BASIC, so a short line can bear only so many. */
function isInProportion({ cost, draft }: Reading): boolean {
  return cost <= BOLDEST_IN_A_SCAN + COST_A_WORD * (draft.original.match(/\w+/g)?.length ?? 0);
}

function gainOf(reading: Reading, oddnessBefore: number): number {
  return oddnessBefore - reading.oddness - reading.cost;
}

export function changesOnlySpacing({ draft }: Reading): boolean {
  return draft.text.replaceAll(" ", "").toUpperCase() === draft.original.replaceAll(" ", "").toUpperCase();
}

function isClear({ best, rival }: Verdict, margin: number): boolean {
  return !rival || rival.total - best.total >= margin;
}

function withRival(verdict: Verdict): Draft {
  const { best, rival } = verdict;
  if (!rival || isClear(verdict, MARGIN.sound)) return best.draft;
  const other = wholeWords(rival.draft)
    .map(({ text }) => text)
    .join(" ... ");
  const changes = best.draft.changes.map((change) => ({
    ...change,
    reasons: [...change.reasons, `Another reading fits nearly as well: ${other}`],
  }));
  return { ...best.draft, changes };
}
