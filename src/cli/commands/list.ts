import { listSource } from "../../intake/list-source.ts";
import type { Source } from "../../intake/source.ts";
import { programsOf } from "../../session/runnable.ts";
import { eachReporting, printable } from "../messages.ts";
import { inputOpener, sayNotes, sayWarnings } from "../open-input.ts";
import type { InputOptions, OutputOptions } from "../options.ts";
import { outputPath, refuseClashes, refuseOneOutputForMany, STANDARD_STREAM, writeOutput } from "../outputs.ts";

interface ListOptions extends InputOptions, OutputOptions {
  catalogue?: boolean;
}

function catalogueText({ file, machine, chosen, catalogue }: Source): string {
  const width = Math.max(...catalogue.map(({ name }) => name.length));
  const rows = catalogue.map(
    ({ number, name, description }) => `${String(number).padStart(3)}  ${name.padEnd(width)}  ${description}\n`,
  );
  return printable(`${file}: file ${chosen} is for the ${machine.title}\n${rows.join("")}`);
}

function listingText(source: Source): string {
  sayWarnings(source);
  programsOf(source);
  const { text, notes } = listSource(source);
  sayNotes(source, notes);
  return text;
}

export async function list(names: string[], options: ListOptions): Promise<void> {
  refuseOneOutputForMany(names, options);
  const open = await inputOpener(options);
  const printing = options.output === undefined && options.outDir === undefined;
  const plans = await eachReporting(names, async (name) => {
    const { source, stem } = await open(name);
    const text = options.catalogue ? catalogueText(source) : listingText(source);
    return { text, from: source.file, path: printing ? STANDARD_STREAM : outputPath(options, stem, "txt") };
  });
  if (!printing) refuseClashes(plans, [...names, ...plans.map(({ from }) => from), options.errata]);
  await eachReporting(plans, ({ path, text }) => writeOutput(path, text));
}
