import type { ProgramLine } from "../program-facts.ts";
import { LOOKALIKE } from "./confusion-table.ts";
import { type Reading, searchGrammatical, searchPlausible, type Verdict } from "./line-search.ts";
import { firstFault, odditiesOf, oddnessOf } from "./plausibility.ts";
import type { Survey } from "./survey.ts";

/** The costliest misreading that is believed with no other sign of OCR: a letter for its twin digit, or the like. */
const PLAIN_MISREADING = 1.6;
const BOLDEST_IN_A_SCAN = 6.5;
/** How much better than its rival a reading must be to be applied. A faulty line has nothing to lose. */
const MARGIN = { faulty: 0.3, sound: 0.9 };
/** How much likelier than the line as it stands a reading of a sound line must be. */
const GAIN = { applied: 1.5, suggested: -0.1 };
const ODD_LINES_IN_A_SCAN = 2;
const REPAIRS_A_LINE = 12;

/**
 * Makes the repairs that could hardly be anything else, and judges by them whether the listing is a scan. One in a
 * faulty line is enough. A sound line may be as its author left it, so it takes more of those.
 */
export function makePlainRepairs(survey: Survey): void {
  const isPlain = (reading: Reading | undefined): reading is Reading =>
    reading !== undefined && reading.boldest <= PLAIN_MISREADING && !changesOnlySpacing(reading);
  const { lines } = survey.facts;
  const faulty = lines
    .map((line) =>
      firstFault(line) && line.number !== null ? searchGrammatical(line, survey, PLAIN_MISREADING) : null,
    )
    .filter((verdict) => verdict !== null)
    .filter(({ best }) => isPlain(best));
  const odd = lines.map((line) => (firstFault(line) ? undefined : surestReading(line, survey))).filter(isPlain);
  survey.isScan ||= faulty.length > 0 || odd.length >= ODD_LINES_IN_A_SCAN;
  for (const { best } of faulty.filter((verdict) => isClear(verdict, MARGIN.sound)))
    survey.apply(best.line.lineIndex, best.draft);
  survey.refresh();
}

export function repairFaultyLines(survey: Survey): void {
  for (const line of survey.facts.lines) {
    const verdict = firstFault(line) && line.number !== null ? searchGrammatical(line, survey) : null;
    if (verdict && verdict.best.boldest <= BOLDEST_IN_A_SCAN && isClear(verdict, MARGIN.faulty)) {
      survey.apply(line.lineIndex, verdict.best.draft);
    }
  }
  survey.refresh();
}

export function repairOddLines(survey: Survey): void {
  for (let line of survey.facts.lines) {
    for (let count = 0; count < REPAIRS_A_LINE && !firstFault(line); count++) {
      const reading = surestReading(line, survey);
      if (!reading) break;
      survey.apply(line.lineIndex, reading.draft);
      line = reading.line;
    }
  }
  survey.refresh();
}

/** Records what is still wrong or odd in each line, with its best reading. */
export function doubtLines(survey: Survey): void {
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
      if (verdict && gainOf(verdict.best, oddness) >= least && !changesOnlySpacing(verdict.best)) {
        survey.doubts.push({ lineIndex, draft: withRival(verdict) });
      }
    }
  }
}

function surestReading(line: ProgramLine, survey: Survey): Reading | undefined {
  const oddness = oddnessOf(line, survey.facts);
  for (const oddity of odditiesOf(line, survey.facts)) {
    const verdict = searchPlausible(line, oddity, survey);
    if (!verdict || gainOf(verdict.best, oddness) < GAIN.applied || verdict.best.boldest > LOOKALIKE) continue;
    // The bolder the reading, the further it must stand out.
    if (isClear(verdict, Math.max(MARGIN.faulty, verdict.best.boldest - 1.2))) return verdict.best;
  }
  return undefined;
}

function gainOf(reading: Reading, oddnessBefore: number): number {
  return oddnessBefore - reading.oddness - reading.cost;
}

function changesOnlySpacing({ draft }: Reading): boolean {
  return draft.text.replaceAll(" ", "").toUpperCase() === draft.original.replaceAll(" ", "").toUpperCase();
}

function isClear({ best, rival }: Verdict, margin: number): boolean {
  return !rival || rival.total - best.total >= margin;
}

function withRival(verdict: Verdict): Reading["draft"] {
  const { best, rival } = verdict;
  if (!rival || isClear(verdict, MARGIN.sound)) return best.draft;
  const other = rival.draft.changes
    .map(({ start, text }) => `${/\w*$/.exec(rival.draft.original.slice(0, start))?.[0]}${text}`)
    .join(" ");
  const changes = best.draft.changes.map((change) => ({
    ...change,
    reasons: [...change.reasons, `Another reading fits nearly as well${other ? `: ${other}` : ""}.`],
  }));
  return { ...best.draft, changes };
}
