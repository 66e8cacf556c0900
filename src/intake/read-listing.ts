import type { Dialect, LineProblem, ListingProblem, NotationChoice, Program } from "../../tokenizers/dialect.ts";
import { headerEntries, isHeaderLine } from "../../tokenizers/header.ts";
import { TypeinError } from "../errors.ts";
import type { Erratum } from "../exhibits/erratum.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { diagnosticIn, diagnosticOf, inFileOrder, isError } from "./diagnostics.ts";
import { applyErrata } from "./errata/apply-errata.ts";
import { layOver, notationClashes } from "./errata/lay-over.ts";
import { withExtension } from "./extension.ts";
import type { Inference } from "./identify/choose-model.ts";
import { needsOf } from "./identify/model-problems.ts";
import { otherDialectProblem } from "./identify/other-dialects.ts";
import { checkLineLength } from "./limits.ts";
import { isComment, isFault, leadingNumber } from "./line-text.ts";
import { withNearestLetters } from "./nearest-letters.ts";
import type { ListingTrace, OpenedEntry, SourceListing, SourceOptions } from "./source.ts";
import { indentOf, type Traced } from "./text/traced.ts";
import { asSentence, counted, excerpt, wordList } from "./wording.ts";

/** A listing that has been found in an input. */
export interface PrintedListing extends Pick<ListingTrace, "locate" | "sightingAt" | "codes"> {
  lines: readonly Traced[];
  exhibit?: Exhibit;
  /** Rows that were left out, and may yet be code. */
  doubts?: readonly Traced[];
  /** Whether a dialect wrote the lines, so that they are in its own notation. */
  isDecoded?: boolean;
  /** Given the lines with their errata applied. */
  chooseMachine(lines: readonly string[]): Inference;
}

/** Applies the overlays and the errata, settles the machine and the notation, and tokenizes. */
export function readListing(found: PrintedListing, options: SourceOptions): OpenedEntry & { listing: SourceListing } {
  const { laidOver = [] } = options;
  const printed = layOver(found, laidOver);
  const { exhibit, locate, sightingAt, codes } = printed;
  const offered = options.errata ?? (exhibit?.program === undefined ? exhibit?.errata : []) ?? [];
  const wanted = offered.filter(({ kind }) => options.fixBugs || kind !== "author");
  for (const { text } of printed.lines) checkLineLength(text, options.file, true);
  const { lines: mended, applied, misfits } = applyErrata(printed.lines, wanted);
  const texts = mended.map(({ text }) => text);
  const { machine, notes, alsoFits } = withExtension(printed.chooseMachine(texts), texts, options);
  const { dialect } = machine;
  const { notation, note } = chooseNotation(dialect, texts, printed.isDecoded, options.notation);
  const { lines, notes: letterNotes } = withNearestLetters(mended, dialect, notation);
  const trace: ListingTrace = {
    file: options.file,
    printed: printed.lines,
    corrected: lines,
    locate,
    sightingAt,
    codes,
  };
  const corrected = lines.map(({ text }) => text);

  const code = corrected.map((text) => (isComment(text) && !isHeaderLine(text) ? "#" : text));
  const { program, problems } = dialect.tokenize(code, { notation });

  const isListed = printed.isDecoded || machine.isExtended || headerEntries(code, "machine").length > 0;
  const faulty = new Set(problems.filter(isFault).map(({ lineIndex }) => lineIndex));
  const foreign =
    faulty.size > 0 && !isListed ? otherDialectProblem(code, (index) => faulty.has(index), machine.family) : null;
  const size = foreign || problems.some(isError) ? null : sizeProblem(machine, program, options.ramKb);
  // Another dialect's faults would only bury their cause.
  const faults = foreign ? [foreign] : [...problems, ...modelProblems(machine, code, notation), size];
  const advice =
    options.errata && !options.originalOf ? "" : "; --no-errata reads this copy of the article without its errata";
  const diagnostics = inFileOrder([
    ...misfits.map(({ line, message }) =>
      diagnosticIn(trace, line, { start: 0, severity: "error", code: "erratum-mismatch", message: message + advice }),
    ),
    ...(printed.doubts ?? []).map((row) => diagnosticIn(trace, row, doubtAbout(row))),
    ...notationClashes(dialect, notation, laidOver),
    ...faults.flatMap((problem) => (problem ? [diagnosticOf(trace, problem)] : [])),
  ]);

  return {
    machine,
    program: diagnostics.some(isError) ? undefined : program,
    parts: [],
    listing: { printed: printed.lines.map(({ text }) => text), corrected, notation, trace },
    exhibit,
    alsoFits,
    errata: applied,
    diagnostics,
    notes: [
      ...printed.notes,
      ...notes,
      ...(note ? [asSentence(note)] : []),
      ...letterNotes,
      ...errataNotes(applied, offered.length - wanted.length),
    ],
  };
}

function doubtAbout({ text }: Traced): LineProblem {
  const cure = leadingNumber(text) === null ? "give it a number, or join it to its line" : "mend it";
  const message = `"${excerpt(text)}" was left out of the listing; if it is code, ${cure}`;
  return { start: indentOf(text), end: text.length, severity: "warning", code: "doubtful-row", message };
}

function chooseNotation(dialect: Dialect, lines: readonly string[], isDecoded = false, named?: string): NotationChoice {
  const names = dialect.notations.map(({ name }) => name);
  if (named !== undefined && !names.includes(named)) {
    throw new TypeinError("usage", `${dialect.title} has no notation "${named}": choose ${wordList(names, "or")}`);
  }
  if (isDecoded) return { notation: names[0] };
  return named === undefined ? dialect.detectNotation(lines) : { notation: named };
}

function modelProblems(machine: MachineDefinition, lines: readonly string[], notation: string): ListingProblem[] {
  return machine.modelProblems ? needsOf(machine, lines, notation).beyond : [];
}

/** Only a warning where no size was asked for and the machine can be given enough. */
function sizeProblem(machine: MachineDefinition, program: Program, askedKb?: number): ListingProblem | null {
  const tooBigFor = (ramKb: number): string | null => machine.tooBig(program, { video: machine.videos[0], ramKb });
  const reason = tooBigFor(askedKb ?? machine.ramSizesKb[0]);
  if (!reason) return null;
  const enough = machine.ramSizesKb.toSorted((a, b) => a - b).find((ramKb) => !tooBigFor(ramKb));
  return {
    lineIndex: null,
    start: 0,
    end: 0,
    severity: enough && askedKb === undefined ? "warning" : "error",
    code: "too-big",
    message: enough ? `${reason}; it fits with --ram ${enough}` : reason,
  };
}

function errataNotes(applied: readonly Erratum[], withheld: number): string[] {
  const kinds = [...new Set(applied.map(({ kind }) => kind))];
  const tally = kinds.map((kind) => `${applied.filter((erratum) => erratum.kind === kind).length} ${kind}`).join(", ");
  return [
    applied.length > 0 &&
      `${applied.length === 1 ? "1 erratum was" : `${applied.length} errata were`} applied (${tally}).`,
    withheld > 0 && `--fix-bugs would also make ${counted(withheld, "change")} to mend the author's own bugs.`,
  ].filter((note) => note !== false);
}
