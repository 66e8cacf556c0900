import type { Span } from "../../../tokenizers/dialect.ts";
import { isFault } from "../line-text.ts";
import type { ProgramLine } from "../program-facts.ts";
import { editText } from "../text/traced.ts";
import { LOOKALIKE } from "./confusion-table.ts";
import type { CostedEdit } from "./confusions.ts";
import { type Draft, draftOf, revise } from "./draft.ts";
import { firstFault, type Oddity, oddnessOf, rarityOf } from "./plausibility.ts";
import type { Survey } from "./survey.ts";

/** One way in which a line may have been printed. */
export interface Reading {
  draft: Draft;
  line: ProgramLine;
  /** Of the misreadings that it supposes. */
  cost: number;
  /** The greatest of those. */
  boldest: number;
  oddness: number;
  /** What readings are ranked by: their cost, and how unlikely the line is then. */
  total: number;
}

export interface Verdict {
  best: Reading;
  /** The next best that contradicts it, outside strings and spacing. */
  rival?: Reading;
}

const MOST_STEPS = 10;
const MOST_TRIALS = 5000;
const ADVANCING_KEPT = 4;
const STALLED_KEPT = 3;
/** A reading this much worse than the best cannot make the best doubtful. */
const RIVAL_RANGE = 2;
const MOST_COST = 22;
const FAULT_COST = 5;
/** A parser notices a mistake after it has passed it. */
const LOOK_BEHIND = 7;
const LOOK_AHEAD = 10;

/** A beam search for the likeliest readings of a faulty line that the grammar accepts, mending the first fault left. */
export function searchGrammatical(line: ProgramLine, survey: Survey, boldest: number = MOST_COST): Verdict | null {
  const cheapest = new Map<string, number>();
  const finished: Reading[] = [];
  let beam = [unchanged(line)];
  let bound = MOST_COST;
  // What is odd away from the fault is odd in every reading.
  const usualOddness = Math.max(0, oddnessOf(line, survey.facts) - FAULT_COST);
  for (let step = 0; step < MOST_STEPS && beam.length > 0 && cheapest.size < MOST_TRIALS; step++) {
    const advancing: Reading[] = [];
    const stalled: Reading[] = [];
    for (const reading of beam) {
      const fault = firstFault(reading.line);
      if (!fault) continue;
      const { text } = reading.line;
      const edits = [
        ...survey.candidates.near(text, spotOf(reading.line, fault), bodyStart(text)),
        ...pairingEdits(text, survey),
      ];
      for (const edit of edits.sort((a, b) => a.cost - b.cost)) {
        const cost = reading.cost + edit.cost;
        if (dropsDoubleOfChange(reading.draft, edit)) continue;
        if (cost > bound || edit.cost > boldest + RIVAL_RANGE) break;
        const edited = editText(text, [edit]);
        if ((cheapest.get(edited) ?? Number.POSITIVE_INFINITY) <= cost || !survey.spend()) continue;
        cheapest.set(edited, cost);
        const next = extend(reading, edit, survey, "The line is not BASIC as scanned.");
        if (next.line.number !== line.number || hidesCode(reading.line, next.line)) continue;
        const left = firstFault(next.line);
        if (!left) {
          finished.push(next);
          bound = Math.min(bound, next.cost + Math.max(0, next.oddness - usualOddness) + RIVAL_RANGE);
        } else {
          const advance = text.length - fault.start - (edited.length - left.start);
          if (advance > 0 && left.start >= edit.start + edit.text.length) advancing.push(next);
          else if (edit.cost <= LOOKALIKE) stalled.push(next);
        }
      }
    }
    beam = [...mostPromising(advancing, ADVANCING_KEPT), ...mostPromising(stalled, STALLED_KEPT)];
  }
  return verdictOf(finished);
}

/** The likeliest readings of a sound line in which one oddity is gone. */
export function searchPlausible(line: ProgramLine, oddity: Oddity, survey: Survey): Verdict | null {
  const before = oddnessOf(line, survey.facts);
  const readings = survey.candidates
    .near(line.text, oddity, bodyStart(line.text))
    .filter((edit) => edit.cost <= oddity.cost + RIVAL_RANGE && survey.spend())
    .map((edit) => extend(unchanged(line), edit, survey, oddity.reason))
    .filter((next) => !firstFault(next.line) && next.oddness < before && !hidesCode(line, next.line));
  return verdictOf(readings);
}

/** A character that has itself just been put right is no sign that its neighbour is a double of it. */
function dropsDoubleOfChange(draft: Draft, edit: CostedEdit): boolean {
  const isDouble = edit.text === "" && edit.cost < LOOKALIKE && /\w/.test(draft.text[edit.start]);
  return (
    isDouble &&
    revise(draft, edit, "").changes.length === draft.changes.length &&
    draft.changes.some(({ text }) => text !== "")
  );
}

function unchanged(line: ProgramLine): Reading {
  return { draft: draftOf(line.text), line, cost: 0, boldest: 0, oddness: 0, total: 0 };
}

function extend(reading: Reading, edit: CostedEdit, survey: Survey, reason: string): Reading {
  const draft = revise(reading.draft, edit, reason);
  const line = survey.parse(draft.text, reading.line.lineIndex);
  const cost = reading.cost + edit.cost;
  const oddness = oddnessOf(line, survey.facts);
  const total = cost + oddness + rarityOf(line, survey.facts);
  return { draft, line, cost, boldest: Math.max(reading.boldest, edit.cost), oddness, total };
}

function mostPromising(readings: Reading[], count: number): Reading[] {
  const outlook = ({ total, line }: Reading): number =>
    total + FAULT_COST * (line.problems.filter(isFault).length - (firstFault(line)?.start ?? 0) / line.text.length);
  return readings
    .map((reading) => ({ reading, outlook: outlook(reading) }))
    .sort((a, b) => a.outlook - b.outlook)
    .slice(0, count)
    .map(({ reading }) => reading);
}

function verdictOf(readings: Reading[]): Verdict | null {
  const [best, ...others] = readings.sort((a, b) => a.total - b.total);
  if (!best) return null;
  const essence = ({ draft }: Reading): string =>
    draft.text
      .replace(/"[^"]*"/g, '""')
      .replaceAll(" ", "")
      .toUpperCase();
  const includesBest = ({ draft }: Reading): boolean =>
    best.draft.changes.every(({ start, end, text }) =>
      draft.changes.some((it) => it.start === start && it.end === end && it.text === text),
    );
  return { best, rival: others.find((other) => essence(other) !== essence(best) && !includesBest(other)) };
}

function spotOf({ text }: ProgramLine, fault: Span): Span {
  const start = text.slice(0, fault.start).trimEnd().length - LOOK_BEHIND;
  return { start, end: Math.min(fault.end + 2, fault.start + LOOK_AHEAD) };
}

function bodyStart(text: string): number {
  return /^\s*\d*\s?/.exec(text)?.[0].length ?? 0;
}

/** A lost or extra quote or bracket is noticed far from where it is, so these are tried all along the line. */
function pairingEdits(text: string, { confusions }: Survey): CostedEdit[] {
  const count = (mark: string): number => text.split(mark).length - 1;
  const marks = (count('"') % 2 === 1 ? '"' : "") + (count("(") === count(")") ? "" : "()");
  const edits: CostedEdit[] = [];
  for (let index = bodyStart(text); marks && index < text.length; index++) {
    const changesPairs = ({ start, end, text: printed }: CostedEdit): boolean =>
      end > start && (marks.includes(text[index]) || (printed !== "" && marks.includes(printed)));
    edits.push(...confusions.editsAt(text, index).filter(changesPairs));
  }
  return edits;
}

/** Any fault goes away inside a remark, DATA or a string that is never closed, and that proves nothing. */
function hidesCode(before: ProgramLine, after: ProgramLine): boolean {
  const unparsed = ({ pieces, text }: ProgramLine): string => {
    const last = pieces.at(-1);
    const ending = last ? text.slice(last.start, last.end) : "";
    const isOpenString = last?.kind === "string" && (ending.length === 1 || !ending.endsWith('"'));
    return last?.kind === "remark" || last?.kind === "data" || isOpenString ? ending : "";
  };
  const hidden = unparsed(after);
  if (hidden.length <= unparsed(before).length + 1) return false;
  const opener = after.pieces.findLast(({ kind }) => kind === "keyword");
  const spelling = opener ? after.text.slice(opener.start, opener.end).toUpperCase() : "";
  const startsLine = opener === after.pieces[1] && after.pieces.at(-1)?.kind !== "string";
  return !(
    after.pieces.at(-1)?.kind !== "string" &&
    (["REM", "DATA"].includes(spelling) || (startsLine && spelling === "'" && !hidden.includes("=")))
  );
}
