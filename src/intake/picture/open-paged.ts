import type { Page } from "../../reader/page.ts";
import { checksumNote, checksumSchemeOf } from "../checksums/verify.ts";
import { diagnosticIn, inFileOrder } from "../diagnostics.ts";
import type { Grammar } from "../grammar.ts";
import type { Inference } from "../identify/choose-model.ts";
import { identify } from "../identify/identify.ts";
import { readListing } from "../read-listing.ts";
import { textOfPageRows } from "../rows/page-rows.ts";
import type { PrintedCode } from "../rows/row.ts";
import type { OpenedEntry, SourceOptions } from "../source.ts";
import { splitRows, traceAt } from "../text/traced.ts";
import { counted, excerpt, wordList } from "../wording.ts";
import { machineOfFace } from "./face-machine.ts";
import { type PrintRow, plainCharacter, printRow } from "./print-row.ts";
import { proofLines } from "./proof-lines.ts";
import { numbersOf, pagesOf } from "./row-group.ts";
import type { PagedListing } from "./sequence.ts";
import { readingOf } from "./typeset.ts";
import { describeDoubt, pagesNamed } from "./wording.ts";
import { type JoinedLine, joinRows } from "./wrapping.ts";

/** All that was found with a listing. */
export interface Surroundings {
  pages: readonly Page[];
  listings: readonly PagedListing[];
  grammar: Grammar;
}

/** Makes a program of a listing on pages. Its diagnostics count lines and columns in the text as it was read. */
export function openPaged(listing: PagedListing, around: Surroundings, options: SourceOptions): OpenedEntry {
  const joined = joinRows(listing.lines, around.grammar);
  const inference = machineOf(listing, joined, around.pages, options);
  const chosen = proofLines(joined, inference.machine, options.notation);
  const { shown, locate, sightingAt } = textOfPageRows(
    chosen.map(({ page, box, cells, alternatives }) => ({
      page,
      box,
      cells: cells.map((cell, at) => ({ box: cell.box, alternatives: alternatives[at] })),
    })),
  );
  const lines = splitRows(shown).slice(0, chosen.length);
  const codes = joined.map(({ code }, at): PrintedCode | undefined =>
    code === undefined ? undefined : { ...traceAt(code, lines[at].offsets[0]), position: "before" },
  );
  const opened = readListing(
    { lines, locate, sightingAt, codes: codes.some(Boolean) ? codes : undefined, chooseMachine: () => inference },
    options,
  );

  // An erratum that changes a line settles its doubts.
  const standing = new Set(opened.listing.corrected);
  const doubts = chosen.flatMap(({ text, doubts }, at) =>
    (standing.has(text) || opened.errata.length === 0 ? doubts : []).map((doubt) => {
      const finding = {
        start: doubt.start,
        severity: "warning",
        code: "doubt",
        message: describeDoubt(doubt, text),
      } as const;
      return diagnosticIn(opened.listing.trace, lines[at], finding);
    }),
  );
  const coded = chosen.map(({ text }, at) => ({ text, code: joined[at].code }));
  const notes = [...readingNotes(listing, joined, around), checksumNote(coded, options.notation), ...opened.notes];
  return {
    ...opened,
    diagnostics: inFileOrder([...opened.diagnostics, ...doubts]),
    notes: notes.filter((note) => note !== undefined),
    reading: readingOf(
      chosen.map(({ alternatives, ...line }) => line),
      around.pages,
    ),
  };
}

/** A machine's own face says whose listing it is. Otherwise the likeliest readings and the print around them do. */
function machineOf(
  listing: PagedListing,
  joined: readonly JoinedLine[],
  pages: readonly Page[],
  options: SourceOptions,
): Inference {
  const texts = joined.map(({ cells }) => cells.map(({ cell }) => plainCharacter(cell)).join(""));
  const rows = listing.lines.flatMap((line) => line.rows);
  const writtenFor = machineOfFace(rows, texts);
  const used = pagesOf(listing.lines);
  const prose = pages
    .filter(({ number }) => used.includes(number))
    .flatMap((page) => [...page.typeset, ...page.rows].map((row) => printRow(row, page.number).text))
    .filter((text) => !rows.some((row) => row.text.length > 3 && text.includes(row.text)));
  const scheme = checksumSchemeOf(texts.map((text, at) => ({ text, code: joined[at].code })))?.scheme;
  // Prose that was read at a listing's pitch loses its spaces, and has no grammar to tell a 1 from an l.
  const proseBefore = prose
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .replace(/(?<=\d)[lLI]\b/g, "1");
  const inference = identify(tellingLines(joined, texts), { writtenFor, proseBefore, scheme }, options);
  if (!writtenFor || options.machine) return inference;
  const note = `The listing is taken to be for the ${inference.machine.title}, in whose characters it is printed; --machine chooses another.`;
  return { ...inference, notes: [note, ...inference.notes] };
}

const SURE = 0.9;

/** Without unsure lines and last specks, which would count for whichever BASIC is the most forgiving. */
function tellingLines(joined: readonly JoinedLine[], texts: readonly string[]): string[] {
  const bare = texts.map((text) => text.replace(/[ ?.'`_~]+$/, ""));
  const sure = bare.filter((text, at) =>
    joined[at].cells.slice(0, text.length).every(({ cell }) => cell.readings[0].probability > SURE),
  );
  return sure.length * 2 > bare.length ? sure : bare;
}

/** A book marks fewer lines than this for other computers, or fewer than half. */
const MOST_FOR_CHANGES = 20;

function readingNotes(listing: PagedListing, joined: readonly JoinedLine[], { listings }: Surroundings): string[] {
  const { lines, leftOut } = listing;
  const pages = pagesOf(lines);
  const linesNamed = (numbers: readonly number[]): string =>
    `${numbers.length === 1 ? "line" : "lines"} ${wordList(numbers.map(String), "and")}`;
  const loose = numbersOf(lines.filter((_, at) => joined[at].looseJoins.length > 0));
  const marked = numbersOf(lines.filter(({ rows }) => rows[0].isMarked));
  const beside = listings.filter(
    (other) => other !== listing && pagesOf(other.lines).some((page) => pages.includes(page)),
  );
  return [
    `${counted(lines.length, "line")} ${lines.length === 1 ? "was" : "were"} read from ${pagesNamed(pages)}.`,
    loose.length > 0 && `A string goes on to another row in ${linesNamed(loose)}: the break was read as one space.`,
    marked.length > 0 &&
      (marked.length > Math.max(MOST_FOR_CHANGES, lines.length / 2)
        ? `Marks or checksums that could not be read stand before ${counted(marked.length, "line")}, and were left out.`
        : `The margin marks ${linesNamed(marked)}, which other computers may need changed.`),
    leftOut.length > 0 && leftOutNote(leftOut),
    ...beside.map((other) => {
      const numbers = numbersOf(other.lines);
      const which = numbers.length > 2 ? `lines ${numbers[0]} to ${numbers.at(-1)}` : linesNamed(numbers);
      const kind = other.isChanges ? "changes to a listing" : "another listing";
      return `Kept apart as ${kind}: ${which} on ${pagesNamed(pagesOf(other.lines))}.`;
    }),
  ].filter((note) => note !== false);
}

const ROWS_QUOTED = 4;

function leftOutNote(rows: readonly PrintRow[]): string {
  const quoted = rows.slice(0, ROWS_QUOTED).map(({ text, page }) => `"${excerpt(text)}" on page ${page}`);
  const more = rows.length > ROWS_QUOTED ? [`${rows.length - ROWS_QUOTED} more`] : [];
  return `Print by the listing that is no part of a line was left out: ${wordList([...quoted, ...more], "and")}.`;
}
