import { headerEntries } from "../../../tokenizers/header.ts";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import { recogniseArticle } from "../../exhibits/fingerprint.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { MACHINES, machineNamed } from "../../machines/registry.ts";
import { checksumNote, checksumSchemeOf } from "../checksums/verify.ts";
import { isError } from "../diagnostics.ts";
import { applyErrata } from "../errata/apply-errata.ts";
import { NoListingError } from "../errors.ts";
import { modelsOf } from "../families.ts";
import { identify, type Setting } from "../identify/identify.ts";
import { type Extraction, extractListings } from "../listings/extract.ts";
import { extractionNotes, whyNoListing } from "../listings/notes.ts";
import { startOf } from "../listings/roles.ts";
import { readListing } from "../read-listing.ts";
import { type DocumentRows, findRows, rowsOf } from "../rows/find-rows.ts";
import type { Holding, OpenedEntry, SourceOptions } from "../source.ts";
import type { DocumentText } from "../text/document-text.ts";
import { nativeText } from "../text/native-text.ts";
import { readText, STARTS_WITH_MACHINE } from "../text/read-text.ts";
import { counted } from "../wording.ts";
import { holdingOf, readAsItStands } from "./editor-text.ts";
import { type Neighbour, withParts } from "./loaded-programs.ts";

/** What the stages have made of a document. */
interface Document extends Extraction {
  text: DocumentText;
  rows: DocumentRows;
  exhibit?: Exhibit;
}

export async function documentHoldings(bytes: Uint8Array, options: SourceOptions): Promise<Holding[]> {
  const text = await readText(bytes, options);
  const listed = listedHolding(text, options);
  return listed ? [listed] : textHoldings(text, options);
}

/** For BASIC that a machine saved as text. */
export function nativeHoldings(bytes: Uint8Array, native: MachineDefinition, options: SourceOptions): Holding[] {
  return textHoldings(nativeText(bytes, native, options.file), options);
}

/** The listings in a document's text, or in rows that were read from pictures. */
export function textHoldings(text: DocumentText, options: SourceOptions): Holding[] {
  const exhibit = text.native ? undefined : recogniseArticle(text.shown.text, options.exhibits ?? []);
  const named = options.machine ?? exhibit?.machine;
  const machines = named ? modelsOf(machineNamed(named)) : (options.among?.map(machineNamed) ?? MACHINES);
  const rows = findRows(text, machines, options);
  const document: Document = { ...extractListings(rows.rows, rows.grammar), text, rows, exhibit };
  const { listings, roles } = document;

  options.onRows?.(
    options.file,
    roles.map((row) => ({
      line: text.locate(startOf(row)).line,
      role: row.role,
      listing: row.listing === undefined ? undefined : row.listing + 1,
      text: row.text,
    })),
  );
  if (listings.length === 0) {
    const problem = exhibit
      ? `this is the article of the exhibit "${exhibit.name}", and ${whereListingIs(exhibit)}`
      : `no BASIC listing was found: ${whyNoListing(document, text.locate)}`;
    throw new NoListingError(`${options.file}: ${problem}`, exhibit);
  }
  return listings.map((_, index) => holdingAt(document, index, options));
}

function whereListingIs({ program, printsListing }: Exhibit): string {
  if (program !== undefined) return `its program is ${program}, in the exhibit's folder`;
  return printsListing ? "this copy has lost its listing" : "it describes its program but prints no listing";
}

/**
 * What `list` wrote is read exactly as it stands, so that it always gives the same bytes. If it no longer tokenizes,
 * it has been edited or saved again, and is read as any other text.
 */
function listedHolding(text: DocumentText, options: SourceOptions): Holding | null {
  // `list` writes no combining accent.
  if (text.form !== "plain" || !STARTS_WITH_MACHINE.test(text.shown.text) || /\p{M}/u.test(text.shown.text))
    return null;
  const lines = rowsOf(text.shown, options.file).filter((row) => row.text !== "");
  const opened = readAsItStands(lines, text, options);
  if (opened.diagnostics.some((diagnostic) => isError(diagnostic) && diagnostic.code !== "too-big")) return null;
  options.onRows?.(
    options.file,
    lines.map((row) => {
      const role = row.text.startsWith("#") ? "prose" : "line";
      return { line: text.locate(startOf(row)).line, role, listing: 1, text: row.text };
    }),
  );
  return holdingOf(opened);
}

function neighbourOf({ rows, caption }: Document["listings"][number]): Neighbour {
  const texts = rows.map(({ text }) => text);
  return { name: headerEntries(texts, "name").at(0)?.value ?? caption, texts };
}

function holdingAt(document: Document, index: number, options: SourceOptions): Holding {
  const listing = document.listings[index];
  const lines = listing.rows.filter(({ kind }) => kind !== "comment");
  const numbers = lines.flatMap(({ number }) => number ?? []);
  const range = numbers.length > 1 ? `, ${numbers[0]} to ${numbers.at(-1)}` : "";
  return {
    name: neighbourOf(listing).name ?? `listing ${index + 1}`,
    description: `BASIC listing, ${counted(lines.length, "line")}${range}`,
    isBasic: true,
    open: () =>
      withParts(openListing(document, index, options), index, document.listings.map(neighbourOf), (other, machine) =>
        openListing(document, other, { ...options, machine, errata: [], laidOver: [] }),
      ),
  };
}

function openListing(document: Document, index: number, options: SourceOptions): OpenedEntry {
  const { text, rows, listings, exhibit } = document;
  const { locate, sightingAt, native } = text;
  const listing = listings[index];
  const codes = listing.rows.map(rows.codeOf);
  const coded = listing.rows.map((line, at) => ({ text: line.text, code: codes[at]?.text }));
  const setting: Setting = {
    settled: exhibit ? machineNamed(exhibit.machine) : undefined,
    writtenFor: native ?? rows.machine,
    isDecoded: native !== undefined,
    ...proseAbout(document, index),
    neighbours: listings
      .map((other, at) => ({ other, distance: Math.abs(at - index) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(1)
      .map(({ other }) => other.rows),
    scheme: checksumSchemeOf(coded, options.notation)?.scheme,
  };
  const opened = readListing(
    {
      lines: listing.rows,
      doubts: listing.doubts,
      locate,
      sightingAt,
      codes: codes.some(Boolean) ? codes : undefined,
      exhibit,
      isDecoded: setting.isDecoded,
      chooseMachine: (lines) => identify(lines, setting, options),
    },
    options.errata || isOwnListing(document, index) ? options : { ...options, errata: [] },
  );
  const notes = [
    exhibit && `This is the article of the exhibit "${exhibit.name}".`,
    ...text.notes,
    ...rows.notesOn(listing.rows),
    ...extractionNotes(document, index, locate),
    checksumNote(coded, options.notation),
    ...opened.notes,
  ];
  return { ...opened, notes: notes.filter((note) => note !== undefined) };
}

function proseAbout({ listings, outside }: Document, index: number): Pick<Setting, "proseBefore" | "proseAfter"> {
  const { rows, skipped } = listings[index];
  const start = startOf(rows[0]);
  const comments = rows.filter(({ kind }) => kind === "comment");
  const before = [...outside.filter((row) => startOf(row) < start), ...comments];
  const after = [...skipped, ...outside.filter((row) => startOf(row) >= start)];
  const [proseBefore, proseAfter] = [before, after].map((these) => these.map(({ text }) => text).join(" "));
  return { proseBefore, proseAfter };
}

/** An article may print other programs too. Its exhibit's errata are for the listings that most of them fit. */
function isOwnListing({ listings, exhibit }: Document, index: number): boolean {
  if (!exhibit || listings.length === 1) return true;
  const fitting = listings.map(({ rows }) => applyErrata(rows, exhibit.errata ?? []).applied);
  const counts = fitting.map((applied) => applied.filter((erratum) => !("insert" in erratum)).length);
  const most = Math.max(...counts);
  if (most > 0) return counts[index] === most;
  return listings.every(({ rows }) => rows.length <= listings[index].rows.length);
}
