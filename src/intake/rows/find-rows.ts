import { TypeinError } from "../../errors.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { extensionHost } from "../extension.ts";
import { Grammar } from "../grammar.ts";
import { checkLineLength, MAX_TEXT_ROWS } from "../limits.ts";
import type { SourceOptions } from "../source.ts";
import type { DocumentText } from "../text/document-text.ts";
import { splitRows, type Traced } from "../text/traced.ts";
import { counted, wordList } from "../wording.ts";
import { withoutCodes } from "./codes.ts";
import { inReadingOrder } from "./columns.ts";
import { withoutForumTags, withoutWikiTags } from "./forum-tags.ts";
import { withLeadInsApart, withoutMarginMarks } from "./margins.ts";
import { withoutMarkdown } from "./markdown.ts";
import type { PrintedCode } from "./row.ts";
import { withoutTables } from "./tables.ts";
import { toolSourceOf } from "./tool-source.ts";
import { withPlainTypography } from "./typography.ts";

/** A document's rows in reading order, with nothing in them but what was typed. */
export interface DocumentRows {
  rows: Traced[];
  /** Judges by the dialects that the rows may be in. */
  grammar: Grammar;
  /** Set where the rows are the source for a tool that serves only this machine. */
  machine?: MachineDefinition;
  /** The checksum beside a line that was made from the rows. */
  codeOf(line: Traced): PrintedCode | undefined;
  /** What was done to the rows from which these lines were made. */
  notesOn(lines: readonly Traced[]): string[];
}

/** The third stage: characters to rows, with markup, columns, margin marks and checksums set apart. */
export function findRows(
  text: DocumentText,
  machines: readonly MachineDefinition[],
  options: SourceOptions,
): DocumentRows {
  const { file } = options;
  const printed = rowsOf(text.shown, file);
  const larger =
    extensionHost(
      printed.map((row) => row.text),
      options,
    )?.extension?.machine.dialect ?? [];
  if (text.native) {
    const { dialect } = text.native;
    const grammar = new Grammar([dialect].concat(larger), dialect.notations[0].name);
    return { rows: printed, grammar, codeOf: () => undefined, notesOn: () => [] };
  }

  const { plain, replacedAt } = withPlainTypography(text.shown);
  const untagged = rowsOf(withoutWikiTags(withoutForumTags(plain)), file);
  const source = toolSourceOf(untagged, machines);
  const dialects = (source?.machines ?? machines).map(({ dialect }) => dialect);
  const grammar = new Grammar(dialects.concat(larger), options.notation);
  const typed = withoutTables(source?.rows ?? untagged, grammar);
  const bare = text.form === "plain" ? withoutMarkdown(typed, file, grammar) : { rows: typed, unescaped: new Set() };
  const columns = inReadingOrder(bare.rows, (offset) => replacedAt.get(offset) === "tabs", grammar);
  const unmarked = withoutMarginMarks(columns.rows, grammar);
  const { rows, codes } = withoutCodes(withLeadInsApart(unmarked.rows, grammar), grammar);

  const notesOn = (lines: readonly Traced[]): string[] => {
    const touches = (offsets: ReadonlySet<unknown>): boolean =>
      offsets.size > 0 && lines.some((line) => line.offsets.some((offset) => offsets.has(offset)));
    const replaced = [...new Set(lines.flatMap((line) => foundIn(line, replacedAt)))];
    const marks = lines.flatMap((line) => foundIn(line, unmarked.marks));
    const shapes = [...new Set(marks.flatMap(shapesIn))].join(" ");
    return [
      replaced.length > 0 && `Plain characters were read for the listing's ${wordList(replaced, "and")}.`,
      ...(source?.notes ?? []),
      touches(bare.unescaped) && "The listing's Markdown escapes were read as the characters that they stand for.",
      touches(columns.moved) && "The text is set in columns, which were read one after another.",
      marks.length > 0 &&
        `Marks in the margin (${shapes}) were set aside from ${counted(marks.length, "line")}; they may flag lines that differ on some computers.`,
    ].filter((note) => note !== false);
  };
  const machine = source?.machines.every(({ family }) => family === source.machines[0].family)
    ? source.machines[0]
    : undefined;
  return { rows, grammar, machine, codeOf: (line) => foundIn(line, codes)[0], notesOn };
}

/** Refuses a text that is past the limits, before anything parses it. */
export function rowsOf(text: Traced, file: string): Traced[] {
  const rows = splitRows(text, MAX_TEXT_ROWS + 1);
  if (rows.length > MAX_TEXT_ROWS)
    throw new TypeinError("input", `${file}: the text has more than ${MAX_TEXT_ROWS} lines, which is the limit`);
  for (const row of rows) if (/^\s*\d/.test(row.text)) checkLineLength(row.text, file);
  return rows;
}

function shapesIn(mark: string): string[] {
  return /\d/.test(mark) ? ["numbering"] : [...mark.replaceAll(" ", "")];
}

function foundIn<Value>({ offsets }: Traced, byOffset: ReadonlyMap<number, Value>): Value[] {
  if (byOffset.size === 0) return [];
  return [...new Set(offsets)].flatMap((offset) => byOffset.get(offset) ?? []);
}
