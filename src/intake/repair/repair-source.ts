import type { Erratum } from "../../exhibits/erratum.ts";
import { applyErrata, indexesByNumber, spansOf } from "../errata/apply-errata.ts";
import { printedNumber } from "../line-text.ts";
import { textOfSource } from "../list-source.ts";
import type { Source } from "../source.ts";
import { offsetIn, type Place } from "../text/traced.ts";
import { repairData } from "./data-repairs.ts";
import type { Draft } from "./draft.ts";
import { errataOf } from "./errata-of.ts";
import { doubtLines, repairFaultyLines, repairOddLines } from "./line-repairs.ts";
import { doubtNumbers, repairNamesReadAsNumbers } from "./literal-repairs.ts";
import { repairNameCases, repairNames, repairSmallLetters } from "./name-repairs.ts";
import { doubtLineNumbers, repairLineNumbers } from "./number-repairs.ts";
import { looksScanned } from "./signs-of-scan.ts";
import { Survey } from "./survey.ts";
import { doubtWordsInStrings } from "./word-doubts.ts";

export interface Repair {
  /** The listing's lines with `applied` laid over them. */
  listing: string;
  /** The source's own errata, and then the repairs that are sure. */
  applied: Erratum[];
  /** Each fits the listing once `applied` has been. One that changes nothing marks a fault with no likely reading. */
  suggested: Erratum[];
}

/** Where an erratum's fragment is in the file as it came. `end` is exclusive. */
export interface RepairPlace {
  start: Place;
  end: Place;
}

/** Each round's repairs teach the next more of the program's names and of the scan's mistakes. */
const ROUNDS = 3;

export function repairSource(source: Source): Repair {
  const { corrected, notation, trace, diagnostics } = textOfSource(source);
  const survey = new Survey(source.machine.dialect, corrected, notation);
  // A tokenized program has not been through OCR, and another dialect's listing is not mended by respelling it.
  const mayBeDamaged = source.listing !== undefined && !diagnostics.some(({ code }) => code === "other-dialect");
  if (mayBeDamaged) mend(survey);

  const indexes = indexesByNumber(trace.printed);
  const asErrata = (lineIndex: number, draft: Draft): Erratum[] => {
    const { printedIndex } = trace.corrected[lineIndex];
    if (printedIndex === null || draft.changes.length === 0) return [];
    const line = printedNumber(trace.printed[printedIndex].text);
    const namesakes = indexes.get(String(line)) ?? [];
    return errataOf(draft, { line, ...(namesakes.length > 1 && { occurrence: namesakes.indexOf(printedIndex) + 1 }) });
  };
  const repairs = survey.drafts.flatMap((draft, index) =>
    draft.text === draft.original ? [] : asErrata(index, draft),
  );
  const applied = [...source.errata, ...repairs];
  const suggested = survey.doubts
    .toSorted((a, b) => a.lineIndex - b.lineIndex)
    .flatMap(({ lineIndex, draft }) => asErrata(lineIndex, asOneChange(draft)));
  const lines = applyErrata(trace.printed, applied).lines.map(({ text }) => `${text}\n`);
  const distinct = new Map(suggested.map((erratum) => [JSON.stringify({ ...erratum, reason: "" }), erratum]));
  return { listing: lines.join(""), applied, suggested: [...distinct.values()] };
}

/** Where each of a repair's replacements lies in the source's file, for an editor to mark or make it. */
export function placesOfRepair(source: Source, { applied, suggested }: Repair): Map<Erratum, RepairPlace> {
  const { printed, locate } = textOfSource(source).trace;
  const indexes = indexesByNumber(printed);
  const earlier = new Map<number, Erratum[]>();
  const places = new Map<Erratum, RepairPlace>();
  for (const [position, erratum] of [...applied, ...suggested].entries()) {
    const index = indexes.get(String(erratum.line))?.[(erratum.occurrence ?? 1) - 1];
    if (index === undefined || !("replace" in erratum)) continue;
    const before = earlier.get(index) ?? [];
    const [line] = applyErrata([printed[index]], before).lines;
    if (position < applied.length) earlier.set(index, [...before, { ...erratum, occurrence: undefined }]);
    const spans = spansOf(erratum, line.text);
    if (typeof spans === "string") continue;
    const [start, last] = [spans[0].start, spans[0].end - 1].map((at) => offsetIn(line, at));
    places.set(erratum, { start: locate(start), end: locate(last + 1) });
  }
  return places;
}

function mend(survey: Survey): void {
  repairLineNumbers(survey);
  survey.isScan ||= looksScanned(survey);
  for (let round = 0; round < ROUNDS && survey.isScan; round++) {
    const before = [...survey.drafts];
    repairLineNumbers(survey);
    repairSmallLetters(survey);
    repairNames(survey);
    repairFaultyLines(survey);
    repairNames(survey);
    repairOddLines(survey);
    if (survey.drafts.every((draft, index) => draft === before[index])) break;
  }
  if (survey.isScan) {
    repairNameCases(survey);
    repairNamesReadAsNumbers(survey);
    repairData(survey);
    doubtNumbers(survey);
    doubtWordsInStrings(survey);
  }
  doubtLineNumbers(survey);
  doubtLines(survey);
}

/** A suggestion is taken or left as a whole. */
function asOneChange(draft: Draft): Draft {
  const [first, last] = [draft.changes[0], draft.changes[draft.changes.length - 1]];
  const text = draft.text.slice(first.start, draft.text.length - (draft.original.length - last.end));
  const reasons = [...new Set(draft.changes.flatMap((change) => change.reasons))];
  return { ...draft, changes: [{ start: first.start, end: last.end, text, reasons }] };
}
