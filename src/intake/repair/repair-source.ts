import type { Erratum } from "../../exhibits/erratum.ts";
import { applyErrata, indexesByNumber, spansOf } from "../errata/apply-errata.ts";
import { isComment, leadingNumber, printedNumber } from "../line-text.ts";
import { textOfSource } from "../list-source.ts";
import type { Source, SourceListing } from "../source.ts";
import { editText, offsetIn, type Place } from "../text/traced.ts";
import { editsOf, errataOf, suggestionOf } from "./errata-of.ts";
import { mendLines } from "./mend-lines.ts";
import { lostBreaksIn } from "./run-together.ts";
import { Vocabulary } from "./search/vocabulary.ts";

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

const RUN_TOGETHER = "Two lines were run together.";

/** One BASIC line of the listing, which may have been found inside another. */
interface Line {
  text: string;
  code?: string;
  printedIndex: number | null;
  /** The text of further lines that were run into it. */
  overflow: string;
  isSplitOff: boolean;
}

export function repairSource(source: Source): Repair {
  const listing = textOfSource(source);
  const { trace, notation, diagnostics } = listing;
  // A tokenized program has not been through OCR, and another dialect's listing is not mended by respelling it.
  const mayBeDamaged = source.listing !== undefined && !diagnostics.some(({ code }) => code === "other-dialect");
  const lines = mayBeDamaged ? linesOf(listing, new Vocabulary(source.machine.dialect, notation)) : [];
  const indexes = indexesByNumber(trace.printed);
  const applied = [...source.errata];
  const suggested = new Map<string, Erratum>();
  for (const [index, proposals] of mendLines(source.machine, notation, lines).entries()) {
    const { text, printedIndex, overflow, isSplitOff } = lines[index];
    if (printedIndex === null) continue;
    const sure = proposals.filter(({ isSure }) => isSure);
    const reason = RUN_TOGETHER;
    if (isSplitOff) {
      const [, number, insert] = /^(\d+) ?(.*)$/s.exec(editText(text, editsOf(sure))) ?? [];
      applied.push({ line: Number(number), insert, kind: "scan", reason });
      continue;
    }
    const line = printedNumber(trace.printed[printedIndex].text);
    const namesakes = indexes.get(String(line)) ?? [];
    const name = { line, ...(namesakes.length > 1 && { occurrence: namesakes.indexOf(printedIndex) + 1 }) };
    if (overflow !== "") applied.push({ ...name, replace: overflow, with: "", kind: "scan", reason });
    applied.push(...errataOf(text, sure, name));
    for (const proposal of proposals.filter(({ isSure }) => !isSure)) {
      const erratum = suggestionOf(text, sure, proposal, name);
      suggested.set(JSON.stringify({ ...erratum, reason: "" }), erratum);
    }
  }
  const mended = applyErrata(trace.printed, applied).lines.map(({ text }) => `${text}\n`);
  return { listing: mended.join(""), applied, suggested: [...suggested.values()] };
}

function linesOf({ trace }: SourceListing, vocabulary: Vocabulary): Line[] {
  const lines = trace.corrected.filter(({ text }) => !isComment(text) && text.trim() !== "");
  return lines.flatMap(({ text, printedIndex }, index) => {
    const breaks =
      printedIndex === null ? [] : lostBreaksIn(text, leadingNumber(lines[index + 1]?.text ?? ""), vocabulary);
    if (breaks.length === 0) {
      return { text, code: trace.codes?.[printedIndex ?? -1]?.text, printedIndex, overflow: "", isSplitOff: false };
    }
    return [0, ...breaks].map((start, at) => {
      const part = text.slice(start, breaks[at]).trimEnd();
      return { text: part, printedIndex, overflow: at === 0 ? text.slice(part.length) : "", isSplitOff: at > 0 };
    });
  });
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
    // An editor parts the lines in place, where errata need an insertion too.
    const change = erratum.reason === RUN_TOGETHER ? { ...erratum, with: `\n${erratum.replace.trimStart()}` } : erratum;
    places.set(change, { start: locate(start), end: locate(last + 1) });
  }
  return places;
}
