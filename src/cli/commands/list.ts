import { parse } from "node:path";
import { TypeinError } from "../../errors.ts";
import { AmbiguousMachineError, NoListingError } from "../../intake/errors.ts";
import { listSource } from "../../intake/list-source.ts";
import type { ListedRow, Source } from "../../intake/source.ts";
import { DamageError } from "../../media/salvage.ts";
import { requireProgram } from "../../session/runnable.ts";
import { eachReporting, printable, say } from "../messages.ts";
import { inputOpener, sayNotes, sayWarnings } from "../open-input.ts";
import type { InputOptions, OutputOptions } from "../options.ts";
import { outputPath, refuseClashes, refuseOneOutputForMany, STANDARD_STREAM, writeOutput } from "../outputs.ts";

interface ListOptions extends InputOptions, OutputOptions {
  catalogue?: boolean;
  rows?: boolean;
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
  requireProgram(source);
  const { text, notes } = listSource(source);
  sayNotes(source, notes);
  return text;
}

function rowsText(file: string, rows: readonly ListedRow[]): string {
  const table = rows.map(
    ({ line, role, listing = "", text }) =>
      `${String(line).padStart(6)}  ${role.padEnd(12)} ${String(listing).padStart(3)}  ${text}\n`,
  );
  return printable(`${file}\n${table.join("")}`);
}

/** The roles matter most where no listing or no machine was found, so neither is a failure here. */
async function rowsOf(name: string, options: ListOptions): Promise<{ text: string; paths: string[]; stem: string }> {
  const tables = new Map<string, string>();
  const open = await inputOpener({ ...options, onRows: (file, rows) => tables.set(file, rowsText(file, rows)) });
  const opened = await open(name).catch((error: unknown) => {
    if (tables.size === 0 || !(error instanceof NoListingError || error instanceof AmbiguousMachineError)) throw error;
    say(error.message);
  });
  if (tables.size === 0) throw new TypeinError("usage", `${name}: is no document, and has no rows; try --catalogue`);
  return {
    text: [...tables.values()].join(""),
    paths: opened?.paths ?? [name],
    stem: opened?.stem ?? parse(name).name,
  };
}

export async function list(names: string[], options: ListOptions): Promise<void> {
  refuseOneOutputForMany(names, options);
  const open = await inputOpener(options);
  const printing = options.output === undefined && options.outDir === undefined;
  const programOf = async (name: string): ReturnType<typeof rowsOf> => {
    const { source, stem, paths } = await open(name).catch(async (error: unknown) => {
      // A catalogue is how one learns what is damaged. Standard input cannot be read again.
      if (!options.catalogue || !(error instanceof DamageError) || name === STANDARD_STREAM) throw error;
      say(error.message);
      return (await inputOpener({ ...options, salvage: true }))(name);
    });
    return { text: options.catalogue ? catalogueText(source) : listingText(source), paths, stem };
  };
  const plans = await eachReporting(names, async (name) => {
    const { text, paths, stem } = await (options.rows ? rowsOf(name, options) : programOf(name));
    return { text, from: name, paths, path: printing ? STANDARD_STREAM : outputPath(options, stem, "txt") };
  });
  if (!printing) refuseClashes(plans, [...names, ...plans.flatMap(({ paths }) => paths), options.errata]);
  await eachReporting(plans, ({ path, text }) => writeOutput(path, text));
}
