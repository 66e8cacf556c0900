import { TypeinError } from "../errors.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import { recogniseFile } from "../exhibits/fingerprint.ts";
import { DamageError } from "../media/salvage.ts";
import type { PageFile } from "../reader/page.ts";
import { editorHolding } from "./document/editor-text.ts";
import { documentHoldings } from "./document/open-document.ts";
import { AmbiguousMachineError, NoListingError } from "./errors.ts";
import { choosesOriginal, originalFrom } from "./exhibit/original.ts";
import { machinesMeant } from "./families.ts";
import { openImage } from "./image/open-image.ts";
import { withBoot } from "./medium/booting.ts";
import { firstProgramOf } from "./medium/first-program.ts";
import { withInterpreterKnown } from "./medium/interpreter-disk.ts";
import { machineOfCompanions, withWholeMedium } from "./medium/whole-medium.ts";
import type { Holding, OpenedEntry, Source, SourceOptions } from "./source.ts";
import type { Part, PartKind } from "./unpack/part.ts";
import { unpack } from "./unpack/unpack.ts";
import { excerpt } from "./wording.ts";

/** Finds what one kind of part holds. `options.file` is the part's. */
type Opener = (bytes: Uint8Array, options: SourceOptions) => Holding[] | Promise<Holding[]>;

const OPENERS: Record<PartKind, Opener> = {
  document: documentHoldings,

  image: openImage,

  picture: (bytes, options) => picturesOpened([{ file: options.file, bytes }, ...(options.morePages ?? [])], options),

  recording: async (bytes, options) =>
    (await import("./recording/open-recording.ts")).recordingHoldings(bytes, options),
};

async function picturesOpened(files: readonly PageFile[], options: SourceOptions): Promise<Holding[]> {
  const { file, reader } = options;
  if (!reader) throw new TypeinError("input", `${file}: pictures and PDFs are read by the app and by "typein read"`);
  const { pictureHoldings } = await import("./picture/open-pictures.ts");
  return pictureHoldings(files, { ...options, reader: { ...reader, pages: options.pages ?? reader.pages } });
}

const CHOICES_SHOWN = 10;

/**
 * Recognises an input by its content and reads one of its programs. A faulty listing is not thrown: it gives error
 * diagnostics, and no `program`.
 */
export async function openSource(bytes: Uint8Array, options: SourceOptions): Promise<Source> {
  if (options.originalOf !== undefined) {
    return (await import("./exhibit/open-original.ts")).openOriginal(bytes, options, openForMachine);
  }
  const scanned = recogniseFile(bytes, options.exhibits ?? []);
  const asScanned = scanned && (await openArticle(bytes, options, scanned));
  if (asScanned) return asScanned;
  const source = await openForMachine(bytes, options);
  const { exhibit } = source;
  return (exhibit && choosesOriginal(exhibit) && (await openArticle(bytes, options, exhibit))) || source;
}

/** An article gives the listing that its exhibit chooses in it, unless the user has chosen. */
async function openArticle(bytes: Uint8Array, options: SourceOptions, exhibit: Exhibit): Promise<Source | undefined> {
  const isChosen = (options.choice ?? options.reader?.pages ?? exhibit.program) !== undefined || options.together;
  const original = isChosen ? undefined : originalFrom(exhibit, { file: options.file, bytes });
  if (original?.originalOf === undefined) return undefined;
  const { machine = original.machine, errata = original.errata } = options;
  return { ...(await openSource(bytes, { ...options, ...original, machine, errata })), exhibit };
}

async function openForMachine(bytes: Uint8Array, options: SourceOptions): Promise<Source> {
  const meant = options.machine === undefined ? [] : machinesMeant(options.machine);
  if (meant.length < 2) return openParts(bytes, { ...options, machine: meant.at(0)?.name });
  const among = meant.map(({ name }) => name);
  const source = await openParts(bytes, { ...options, machine: undefined, among, candidates: among });
  if (among.includes(source.machine.name)) return source;
  // An image says for itself what it is for.
  const nearest = meant.find(({ family }) => family === source.machine.family) ?? meant[0];
  return openParts(bytes, { ...options, machine: nearest.name });
}

async function openParts(bytes: Uint8Array, options: SourceOptions): Promise<Source> {
  if (options.isEditorText) return sourceAmong([editorHolding(new TextDecoder().decode(bytes), options)], options);
  const parts = await unpack(bytes, options.file);
  try {
    return await sourceOfParts(parts, options);
  } catch (error) {
    const machine =
      error instanceof AmbiguousMachineError && (await machineOfCompanions(error, parts, options, openSource));
    if (!machine) throw error;
    return sourceOfParts(parts, { ...options, machine });
  }
}

async function sourceOfParts(parts: readonly Part[], given: SourceOptions): Promise<Source> {
  const options = await withInterpreterKnown(parts, given);
  const isAlone = parts.length === 1 && parts[0].member === undefined;
  const holdings = await (isAlone ? holdingsOf(parts[0], options) : zipHoldings(parts, options));
  const first = isAlone || options.choice !== undefined ? undefined : await firstProgramOf(holdings);
  const source = await sourceAmong(holdings, first === undefined ? options : { ...options, choice: `${first + 1}` });
  if (first !== undefined)
    source.notes.unshift(`"${excerpt(holdings[first].name)}" was taken, as it loads others; --file chooses another.`);
  return withBoot(await withWholeMedium(source, { parts, holdings }, options, openSource), options);
}

/** Opens the holding that the options choose. */
export async function sourceAmong(holdings: readonly Holding[], options: SourceOptions): Promise<Source> {
  const { file } = options;
  const index = choose(holdings, options);
  const opened = await holdings[index].open();
  const catalogue = holdings.map(({ name, description, isBasic, isDamaged }, at) => ({
    number: at + 1,
    name,
    description,
    isBasic,
    ...(isDamaged && { isDamaged }),
  }));

  const programs = holdings.filter(({ isBasic }) => isBasic).length;
  const isOneOfMany = options.choice === undefined && !options.boot && programs > 1 + opened.parts.length;
  const note = `Of ${programs} BASIC programs, the first was taken, "${excerpt(holdings[index].name)}"; --file chooses another.`;
  return { ...opened, file, catalogue, chosen: index + 1, notes: isOneOfMany ? [note, ...opened.notes] : opened.notes };
}

async function holdingsOf({ kind, file, bytes, refusal }: Part, options: SourceOptions): Promise<Holding[]> {
  if (refusal) throw refusal;
  if (bytes.length === 0) throw new NoListingError(`${file}: the file is empty`);
  return OPENERS[kind](bytes, { ...options, file });
}

async function zipHoldings(parts: readonly Part[], options: SourceOptions): Promise<Holding[]> {
  const failures: TypeinError[] = [];
  const holdings: Holding[] = [];
  for (const part of parts) {
    const { file, member = "" } = part;
    // Beside a program, a picture is most likely its inlay or its screen, and is read only if it is chosen.
    if (part.kind === "picture") {
      const open = async (): Promise<OpenedEntry> => (await holdingsOf(part, options))[0].open();
      holdings.push({ name: member, description: "picture or PDF", isBasic: false, open });
      continue;
    }
    try {
      const held = await holdingsOf(part, options);
      for (const it of held) holdings.push({ ...it, part, name: held.length > 1 ? `${member}/${it.name}` : member });
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      failures.push(error);
      const description = error.message.replace(`${file}: `, "");
      const isDamaged = error instanceof DamageError;
      holdings.push({ name: member, description, isBasic: false, isDamaged, part, open: () => Promise.reject(error) });
    }
  }
  const pictures = parts.filter(({ kind }) => kind === "picture");
  if (holdings.length > failures.length + pictures.length) return holdings;
  if (pictures.length > 0 && failures.every((failure) => failure instanceof NoListingError)) {
    pictures.sort((a, b) => a.file.localeCompare(b.file, "en", { numeric: true }));
    return picturesOpened(pictures, options);
  }
  const telling = failures.find((failure) => !(failure instanceof NoListingError) || failure.exhibit);
  throw telling ?? new NoListingError(`${options.file}: the zip holds no BASIC listing and no image`);
}

function choose(holdings: readonly Holding[], { choice, file }: SourceOptions): number {
  const firstOf = (...tests: ((holding: Holding, index: number) => boolean | undefined)[]): number =>
    tests.map((test) => holdings.findIndex(test)).find((index) => index >= 0) ?? -1;
  if (choice === undefined) {
    return firstOf(
      (holding) => holding.isBasic && !holding.isSkipped,
      (holding) => holding.isBasic,
      (holding) => holding.isMounted && holding.isDamaged,
      (holding) => holding.isMounted,
    );
  }
  const wanted = choice.trim().toLowerCase();
  const isNamed = ({ name }: Holding): boolean => name.trim().toLowerCase() === wanted;
  const isPartlyNamed = ({ name }: Holding): boolean =>
    name
      .toLowerCase()
      .split("/")
      .some((part) => [part.trim(), part.replace(/\.\w*$/, "")].includes(wanted));
  const index = firstOf(
    (_, at) => String(at + 1) === wanted,
    (holding) => holding.isBasic && holding.name === choice,
    (holding) => holding.isBasic && isNamed(holding),
    isNamed,
    (holding) => holding.isBasic && isPartlyNamed(holding),
    isPartlyNamed,
  );
  if (index >= 0) return index;
  const choices = holdings.slice(0, CHOICES_SHOWN).map(({ name }, at) => `${at + 1} "${excerpt(name)}"`);
  const more = holdings.length > CHOICES_SHOWN ? ", and more that --catalogue shows" : "";
  throw new TypeinError("usage", `${file}: there is no program "${choice}": it holds ${choices.join(", ")}${more}`);
}
