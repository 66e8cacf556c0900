import { headerEntries } from "../../../tokenizers/header.ts";
import { TypeinError } from "../../errors.ts";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import { recogniseArticle } from "../../exhibits/fingerprint.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { MACHINES, machineNamed } from "../../machines/registry.ts";
import { isError } from "../diagnostics.ts";
import { AmbiguousMachineError, NoListingError } from "../errors.ts";
import { modelsOf } from "../families.ts";
import { Grammar } from "../grammar.ts";
import { chooseModel, type Inference, inferMachine } from "../identify/infer-machine.ts";
import { checkSize, MAX_TEXT_LENGTH, MAX_TEXT_ROWS } from "../limits.ts";
import { type Extraction, extractListings } from "../listings/extract.ts";
import type { FoundListing } from "../listings/grouping.ts";
import { extractionNotes } from "../listings/notes.ts";
import { readListing } from "../read-listing.ts";
import { toolSourceOf } from "../rows/tool-source.ts";
import type { Holding, OpenedEntry, SourceOptions } from "../source.ts";
import { controlShare, decodeText, withoutPadding } from "../text/decode.ts";
import { type DocumentText, shownText } from "../text/document-text.ts";
import { withoutMarkdown } from "../text/markdown.ts";
import { nativeMachineOf } from "../text/native-text.ts";
import { type Locator, locatorFor, splitRows, type Traced, traceWhole } from "../text/traced.ts";
import { withPlainTypography } from "../text/typography.ts";
import { isZip } from "../unpack/zip.ts";
import { counted, wordList } from "../wording.ts";
import { withParts } from "./loaded-programs.ts";

/** A text that has been searched for listings. */
interface Document extends Extraction {
  locate: Locator;
  sightingAt?: DocumentText["sightingAt"];
  exhibit?: Exhibit;
  /** Set where the text was in this machine's own character set. */
  native?: MachineDefinition;
  /** How the text of one listing was decoded. */
  decodingNotes(listing: FoundListing): string[];
}

const BINARY_SHARE = 0.05;
const STARTS_WITH_MACHINE = /^# machine: \S+\r?$/m;

export async function documentHoldings(bytes: Uint8Array, options: SourceOptions): Promise<Holding[]> {
  if (isZip(bytes)) throw new TypeinError("input", `${options.file}: a zip inside a zip is not opened`);
  const decoded = await decodeText(bytes);
  const listed = listedHolding(decoded.text, options);
  if (listed) return [listed];
  const native = nativeMachineOf(bytes, decoded, options);
  if (native) return nativeHoldings(withoutPadding(bytes), native, options);
  if (controlShare(decoded.text) > BINARY_SHARE || /^%PDF-/.test(decoded.text)) {
    throw new TypeinError(
      "input",
      `${options.file}: this is neither text nor a tape, disk or snapshot that typein reads`,
    );
  }
  return textHoldings(shownText(decoded, options.file), options);
}

/** The listings in a document's text, or in rows that were read from pictures. */
export function textHoldings(text: DocumentText, options: SourceOptions): Holding[] {
  const { plain, replacedIn } = withPlainTypography(text.shown);
  const exhibit = recogniseArticle(plain.text, options.exhibits ?? []);
  const named = options.machine ?? exhibit?.machine;
  const possible = named ? modelsOf(machineNamed(named)) : MACHINES;
  const printed = rowsOf(plain, options.file);
  const source = toolSourceOf(printed, possible);
  const rows = source?.rows ?? printed;
  const dialects = (source?.machines ?? possible).map(({ dialect }) => dialect);
  const machine = source?.machines.length === 1 ? source.machines[0].name : undefined;
  const decodingNotes = (listing: FoundListing): string[] => {
    const replaced = replacedIn(listing.rows);
    return [
      ...text.notes,
      replaced.length > 0 && `Plain characters were read for the listing's ${wordList(replaced, "and")}.`,
      ...(source?.notes ?? []),
    ].filter((note) => note !== false);
  };
  const extraction = extractListings(
    text.form === "plain" ? withoutMarkdown(rows) : rows,
    new Grammar(dialects, options.notation),
  );
  return holdingsOf(
    { ...extraction, locate: text.locate, sightingAt: text.sightingAt, exhibit, decodingNotes },
    { ...options, machine: options.machine ?? machine },
  );
}

/** For BASIC that a machine saved as text. */
export function nativeHoldings(bytes: Uint8Array, native: MachineDefinition, options: SourceOptions): Holding[] {
  checkSize(`${options.file}: the text is`, bytes.length, MAX_TEXT_LENGTH);
  const { dialect } = native;
  const text = dialect.decodeNativeText(bytes).join("\n");
  const grammar = new Grammar([dialect], dialect.notations[0].name);
  const extraction = extractListings(rowsOf(traceWhole(text), options.file), grammar);
  const decodingNotes = (): string[] => [`The text was read in the character set of the ${native.title}.`];
  return holdingsOf({ ...extraction, locate: locatorFor(text), native, decodingNotes }, options);
}

/**
 * What `list` wrote is read exactly as it stands, so that it always gives the same bytes. If it no longer tokenizes,
 * it has been edited or saved again, and is read as any other text.
 */
function listedHolding(text: string, options: SourceOptions): Holding | null {
  if (STARTS_WITH_MACHINE.exec(text.slice(0, 80))?.index !== 0 || text.length > MAX_TEXT_LENGTH) return null;
  // `list` writes no combining accent.
  if (/\p{M}/u.test(text)) return null;
  const lines = rowsOf(traceWhole(text), options.file).filter((row) => row.text !== "");
  const chooseMachine = (corrected: readonly string[]): Inference => machineFor(corrected, undefined, options);
  const opened = readListing({ lines, locate: locatorFor(text), chooseMachine }, options);
  if (opened.diagnostics.some((diagnostic) => isError(diagnostic) && diagnostic.code !== "too-big")) return null;
  return { name: opened.program?.name || "listing 1", description: "BASIC listing", isBasic: true, open: () => opened };
}

function rowsOf(text: Traced, file: string): Traced[] {
  const rows = splitRows(text, MAX_TEXT_ROWS + 1);
  if (rows.length <= MAX_TEXT_ROWS) return rows;
  throw new TypeinError("input", `${file}: the text has more than ${MAX_TEXT_ROWS} lines, which is the limit`);
}

function holdingsOf(document: Document, options: SourceOptions): Holding[] {
  const { listings, exhibit } = document;
  if (listings.length === 0) {
    const problem = exhibit
      ? `this is the article of the exhibit "${exhibit.name}", and ${exhibit.printsListing ? "this copy has lost its listing" : "it describes its program but prints no listing"}`
      : "no BASIC listing was found: no row of the text is a line number followed by a statement";
    throw new NoListingError(`${options.file}: ${problem}`, exhibit);
  }
  return listings.map(({ rows, caption }, index) => {
    const lines = rows.filter(({ kind }) => kind !== "comment");
    const texts = rows.map(({ text }) => text);
    const numbers = lines.flatMap(({ number }) => number ?? []);
    const range = numbers.length > 1 ? `, ${numbers[0]} to ${numbers.at(-1)}` : "";
    return {
      name: headerEntries(texts, "name").at(0)?.value ?? caption ?? `listing ${index + 1}`,
      description: `BASIC listing, ${counted(lines.length, "line")}${range}`,
      isBasic: true,
      open: () =>
        withParts(openListing(document, index, options), index, listings.length, (other, machine) =>
          openListing(document, other, { ...options, machine, errata: [] }),
        ),
    };
  });
}

function openListing(document: Document, index: number, options: SourceOptions): OpenedEntry {
  const { listings, outside, locate, sightingAt, exhibit, native } = document;
  const listing = listings[index];
  const chooseMachine = (lines: readonly string[]): Inference => machineFor(lines, { document, listing }, options);
  const opened = readListing(
    { lines: listing.rows, locate, sightingAt, exhibit, isDecoded: !!native, chooseMachine },
    options,
  );
  const notes = [
    ...(exhibit ? [`This is the article of the exhibit "${exhibit.name}".`] : []),
    ...document.decodingNotes(listing),
    ...extractionNotes(listing, outside, locate),
    ...opened.notes,
  ];
  return { ...opened, notes };
}

function machineFor(
  lines: readonly string[],
  found: { document: Document; listing: FoundListing } | undefined,
  options: SourceOptions,
): Inference {
  const { exhibit, native, outside = [], listings = [] } = found?.document ?? {};
  const header = headerEntries(lines, "machine").at(0)?.value;
  // Anything but one word is a remark to the reader.
  const named = options.machine ?? (header && /^[a-z\d]+$/.test(header) ? header : exhibit?.machine);
  if (named) return { machine: machineNamed(named), notes: [] };
  if (native) return chooseModel(native, lines, native.dialect.notations[0].name);

  const comments = found?.listing.rows.filter(({ kind }) => kind === "comment") ?? [];
  const prose = [...outside, ...comments].map(({ text }) => text).join(" ");
  try {
    return inferMachine(lines, prose, options);
  } catch (error) {
    // A loader is often too short to tell by, and the document's other listings then settle it.
    if (listings.length < 2 || !(error instanceof AmbiguousMachineError)) throw error;
    const others = listings.filter((other) => other !== found?.listing).flatMap(({ rows }) => rows);
    const together = inferMachine([...lines, ...others.map(({ text }) => text)], prose, options);
    if (!error.machines.includes(modelsOf(together.machine)[0].name)) throw error;
    return together;
  }
}
