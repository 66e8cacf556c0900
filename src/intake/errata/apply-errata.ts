import type { Span } from "../../../tokenizers/dialect.ts";
import type { Erratum } from "../../exhibits/erratum.ts";
import { isComment, leadingNumber, printedNumber } from "../line-text.ts";
import type { CorrectedLine } from "../source.ts";
import { applyEdits, concat, indentOf, offsetIn, slice, type Traced, traceAt } from "../text/traced.ts";
import { counted } from "../wording.ts";

export interface Corrections {
  lines: CorrectedLine[];
  applied: Erratum[];
  /** Those that do not fit the listing, each with the printed line that it names, if there is one. */
  misfits: { line?: Traced; message: string }[];
}

/** What an erratum gives as the `line` of a header. */
export const HEADER_MARK = "#";

type Replacement = Extract<Erratum, { replace: string }>;

/** Lays errata over a listing, in their order. Each names its line as printed, whatever earlier ones made of it. */
export function applyErrata(printed: readonly Traced[], errata: readonly Erratum[]): Corrections {
  const lines: (Traced | null)[] = [...printed];
  const indexes = indexesByNumber(printed);
  const insertions: Traced[] = [];
  const result: Corrections = { lines: [], applied: [], misfits: [] };

  const apply = (erratum: Erratum, index: number): string | null => {
    const line = lines[index];
    if (!line) return "an earlier erratum took the line away";
    if ("replace" in erratum) {
      const spans = spansOf(erratum, line.text);
      if (typeof spans === "string") return spans;
      lines[index] = applyEdits(
        line,
        spans.map((span) => ({ ...span, text: erratum.with })),
      );
      return null;
    }
    if ("join" in erratum) {
      const before = lines.findLastIndex((other, at) => at < index && other !== null && !isComment(other.text));
      const head = lines[before];
      if (!head) return "there is no line before it to join it to";
      lines[before] = concat([head, traceAt(erratum.join, offsetIn(line, 0)), slice(line, indentOf(line.text))]);
    }
    lines[index] = null;
    return null;
  };

  for (const erratum of errata) {
    const named = indexes.get(String(erratum.line)) ?? [];
    const index = named[(erratum.occurrence ?? 1) - 1];
    let misfit: string | null = null;
    if ("insert" in erratum) {
      if (typeof erratum.line === "string" && erratum.line !== HEADER_MARK) misfit = "a new line needs a number";
      else insertions.push(traceAt(`${erratum.line} ${erratum.insert}`, 0));
    } else if (index === undefined) {
      misfit = named.length === 0 ? "no line is printed with that number" : `${timesPrinted(named)}, and no more`;
    } else if (named.length > 1 && erratum.occurrence === undefined) {
      misfit = `${timesPrinted(named)}: say which with "occurrence"`;
    } else {
      misfit = apply(erratum, index);
    }
    const message = `the erratum for line ${erratum.line} does not match: ${misfit}`;
    if (misfit) result.misfits.push({ line: printed[index], message });
    else result.applied.push(erratum);
  }

  result.lines = lines.flatMap((line, printedIndex) => (line ? [{ ...line, printedIndex }] : []));
  for (const { text } of insertions) insertInOrder(result.lines, text);
  return result;
}

/** The indexes of the lines that are printed with each number. */
export function indexesByNumber(printed: readonly Traced[]): Map<string, number[]> {
  const indexes = new Map<string, number[]>();
  for (const [index, { text }] of printed.entries()) {
    const key = String(printedNumber(text));
    const others = indexes.get(key);
    if (others) others.push(index);
    else indexes.set(key, [index]);
  }
  return indexes;
}

/** What a replacement changes in a line, or why it does not match. */
export function spansOf({ replace, match }: Replacement, text: string): Span[] | string {
  const literal = replace.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // Another copy of the same article may have lost runs of spaces.
  const spans = [literal, literal.replace(/ +/g, " +")]
    .map((pattern) => Array.from(text.matchAll(new RegExp(pattern, "g"))))
    .find((matches) => matches.length > 0)
    ?.map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
  const fragment = JSON.stringify(replace);
  if (!spans) return `${fragment} is not in the line`;
  if (match === "all" || (match === undefined && spans.length === 1)) return spans;
  const count = `${fragment} is in the line ${counted(spans.length, "time")}`;
  if (match === undefined) return `${count}: say which with "match"`;
  return match <= spans.length ? [spans[match - 1]] : `${count}, not ${match}`;
}

function timesPrinted(indexes: readonly number[]): string {
  return `that number is printed ${counted(indexes.length, "time")}`;
}

function insertInOrder(lines: CorrectedLine[], text: string): void {
  const number = leadingNumber(text) ?? 0;
  const after = isComment(text)
    ? [...lines, { text: "" }].findIndex((line) => !isComment(line.text)) - 1
    : lines.findLastIndex((line) => (leadingNumber(line.text) ?? Number.POSITIVE_INFINITY) <= number);
  const neighbour = lines[Math.max(after, 0)];
  lines.splice(after + 1, 0, { ...traceAt(text, neighbour ? offsetIn(neighbour, 0) : 0), printedIndex: null });
}
