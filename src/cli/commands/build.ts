import { extname } from "node:path";
import { TypeinError } from "../../errors.ts";
import { MACHINES } from "../../machines/registry.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { buildImage, formatFor, machinesWithFormat } from "../../session/build-image.ts";
import { eachReporting, say } from "../messages.ts";
import { inputOpener, sayNotes, sayWarnings, sessionOptions } from "../open-input.ts";
import type { InputOptions, OutputOptions } from "../options.ts";
import { outputPath, refuseClashes, refuseOneOutputForMany, STANDARD_STREAM, writeOutput } from "../outputs.ts";

interface BuildOptions extends InputOptions, OutputOptions {
  format?: string;
  together?: boolean;
}

function wantedFormat({ format, output = STANDARD_STREAM }: BuildOptions): string | undefined {
  const known = new Set(MACHINES.flatMap((machine) => machine.formats.map(({ name }) => name)));
  const choices = `choose one of ${[...known].join(", ")}`;
  const named = format?.toLowerCase();
  const extension = extname(output).slice(1).toLowerCase();
  if (named !== undefined && !known.has(named))
    throw new TypeinError("usage", `there is no format "${format}": ${choices}`);
  if (!known.has(extension)) {
    if (named !== undefined || output === STANDARD_STREAM) return named;
    throw new TypeinError("usage", `${output}: its extension names no format: ${choices}, or give --format`);
  }
  if (named === undefined || named === extension) return extension;
  throw new TypeinError("usage", `--format ${named} disagrees with the extension of ${output}`);
}

export async function build(names: string[], options: BuildOptions): Promise<void> {
  const firsts = options.together ? names.slice(0, 1) : names;
  refuseOneOutputForMany(firsts, options);
  const formatName = wantedFormat(options);
  const open = await inputOpener(options, machinesWithFormat(formatName));
  const plans = await eachReporting(firsts, async (name) => {
    const { source, stem, paths } = await open(name, options.together ? names.slice(1) : undefined);
    const format = formatFor(source, formatName);
    if (options.together && !format.holdsMany) {
      throw new TypeinError("usage", `--together needs a tape or a disk, and ${format.name} holds one program`);
    }
    return { source, format, paths, from: source.file, path: outputPath(options, stem, format.name) };
  });
  refuseClashes(plans, [...names, ...plans.flatMap(({ paths }) => paths), options.errata]);

  const roms = new RomStore(options.roms, say);
  await eachReporting(plans, async ({ source, format, path }) => {
    sayWarnings(source);
    const { bytes, notes } = await buildImage(source, format, roms, sessionOptions(options));
    sayNotes(source, notes);
    writeOutput(path, bytes);
  });
}
