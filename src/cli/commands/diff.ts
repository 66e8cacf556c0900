import { styleText } from "node:util";
import type { Command } from "commander";
import type { Span } from "../../../tokenizers/dialect.ts";
import { collate, comparisonOf } from "../../compare/compare.ts";
import type { Comparison, Difference } from "../../compare/comparison.ts";
import { openPair } from "../../compare/open-pair.ts";
import { describeRenumbering, summaryOf } from "../../compare/wording.ts";
import { TypeinError } from "../../errors.ts";
import { formatDiagnostic } from "../../session/runnable.ts";
import { EXIT, failWith, printable, printJson, say } from "../messages.ts";
import { inputPreparer, sayNotes } from "../open-input.ts";
import type { InputOptions } from "../options.ts";
import { refuseClashes, STANDARD_STREAM, writeOutput } from "../outputs.ts";
import { endProgress, gatherPages, type PagedInput } from "../pages.ts";

interface DiffOptions extends InputOptions {
  fileA?: string;
  fileB?: string;
  writeErrata?: string;
  json?: boolean;
}

/** Two names are always two programs. Among more, pictures that are named together are the pages of one. */
async function twoInputs(names: readonly string[], options: DiffOptions, command: Command): Promise<PagedInput[]> {
  if (names.length === 2) return names.map((name) => ({ name, more: [] }));
  const together = await gatherPages(names, options, true);
  const inputs = together.length === 1 ? await gatherPages(names, options, false) : together;
  if (inputs.length !== 2)
    command.error("error: 'diff' takes two inputs, of which each may be the pictures of several pages.");
  return inputs;
}

/** The line with its changes in colour, or else with a mark under each. */
function markedLine(sign: "-" | "+", text: string, spans: readonly Span[]): string[] {
  const plain = printable(text).replaceAll("\t", " ");
  if (process.stdout.isTTY && process.stdout.hasColors()) {
    const colour = sign === "-" ? "red" : "green";
    const marked = spans.map(({ start, end }, at) => {
      const from = Math.max(start, spans[at - 1]?.end ?? 0);
      return plain.slice(spans[at - 1]?.end ?? 0, from) + styleText([colour, "inverse"], plain.slice(from, end));
    });
    return [`${styleText(colour, sign)} ${marked.join("")}${plain.slice(spans.at(-1)?.end ?? 0)}`];
  }
  let marks = "";
  for (const { start, end } of spans)
    marks = marks.padEnd([...plain.slice(0, start)].length).padEnd([...plain.slice(0, end)].length, "^");
  return [`${sign} ${plain}`, ...(marks.includes("^") ? [`  ${marks.trimEnd()}`] : [])];
}

function differenceRows({ kind, a, b, changes }: Difference): string[] {
  const spansOf = (side: "a" | "b"): Span[] => (kind === "changed" ? changes.flatMap((it) => it[side] ?? []) : []);
  const remarks = changes.flatMap(({ note, doubts = [] }) => [
    note && `! ${note}`,
    ...doubts.map((doubt) => `? doubt: ${doubt}`),
  ]);
  return [
    ...(a ? markedLine("-", a.text, spansOf("a")) : []),
    ...(b ? markedLine("+", b.text, spansOf("b")) : []),
    ...[...new Set(remarks)].flatMap((remark) => (remark ? printable(remark) : [])),
  ];
}

function report(comparison: Comparison): string {
  const { a, b, differences, renumbered, notes } = comparison;
  const blocks = [
    differences.length > 0 ? [`--- A: ${a.file}`, `+++ B: ${b.file}`].map(printable) : [],
    ...differences.map(differenceRows),
    [...renumbered.map(describeRenumbering), ...notes, summaryOf(comparison)].map(printable),
  ];
  return `${blocks.flatMap((rows) => (rows.length > 0 ? rows.join("\n") : [])).join("\n\n")}\n`;
}

export async function diff(first: string, rest: string[], options: DiffOptions, command: Command): Promise<void> {
  const { writeErrata, json, errata, fileA, fileB } = options;
  const inputs = await twoInputs([first, ...rest], options, command);
  if ([...inputs.map(({ name }) => name), errata].filter((name) => name === STANDARD_STREAM).length > 1)
    throw new TypeinError("usage", "standard input can be only one of the inputs");
  const prepare = async ({ name, more }: PagedInput, own: InputOptions) =>
    (await inputPreparer({ ...options, ...own, morePages: new Map([[name, more]]) }))(name);
  const a = await prepare(inputs[0], { file: fileA });
  const b = await prepare(inputs[1], { file: fileB, errata: errata === false ? false : undefined });
  const outputs = [
    ...(json ? [{ from: "the JSON", path: STANDARD_STREAM }] : []),
    ...(writeErrata === undefined ? [] : [{ from: "the errata", path: writeErrata }]),
  ];
  refuseClashes(outputs, [first, ...rest, ...a.paths, ...b.paths, errata]);

  const [inA, inB] = [a, b].map(({ bytes, sourceOptions }) => ({ bytes, options: sourceOptions }));
  const sources = await openPair(inA, inB, options.file).finally(endProgress);
  for (const [at, source] of sources.entries()) {
    sayNotes(source, [[a, b][at].note ?? [], source.notes].flat());
    // A doubt is shown where it bears on a difference.
    for (const found of source.diagnostics) if (found.code !== "doubt") say(formatDiagnostic(found));
  }
  const collation = collate(...sources);
  const comparison = comparisonOf(collation);
  if (json) printJson(comparison);
  else (writeErrata === STANDARD_STREAM ? process.stderr : process.stdout).write(report(comparison));
  if (comparison.differences.length > 0) failWith(EXIT.listing);

  if (writeErrata === undefined) return;
  const { errataBetween } = await import("../../compare/errata.ts");
  const { formatErrata } = await import("../../exhibits/errata-file.ts");
  writeOutput(writeErrata, formatErrata(errataBetween(collation)));
}
