/** What `openSource` does besides, for the original of an exhibit that names its program, pages or overlays. */
import { TypeinError } from "../../errors.ts";
import { pictureFormat } from "../../reader/formats.ts";
import type { ChosenInput, Source, SourceOptions } from "../source.ts";
import { type OpenedOverlay, type Opener, openOverlay } from "./open-overlay.ts";

function checkPages({ file, bytes, pages }: ChosenInput): void {
  if (pages && !pictureFormat(bytes))
    throw new TypeinError("input", `${file}: the exhibit chooses pages of it, but it is no PDF`);
}

export async function openOriginal(bytes: Uint8Array, options: SourceOptions, open: Opener): Promise<Source> {
  const { overlays = [], machine, reader, notation, encoding } = options;
  for (const input of [{ ...options, bytes }, ...overlays]) checkPages(input);
  const sources: OpenedOverlay[] = [];
  for (const overlay of overlays) {
    sources.push(await openOverlay(overlay.bytes, { ...overlay, machine, reader, notation, encoding }, open));
  }
  const source = await open(bytes, { ...options, laidOver: sources.map(({ overlay }) => overlay) });
  const isDoubt = ({ code }: { code: string }): boolean => code === "doubt" || code === "doubtful-row";
  const others = sources.flatMap(({ diagnostics }) => diagnostics.filter(isDoubt));
  const known = new Set(source.diagnostics.map((diagnostic) => JSON.stringify(diagnostic)));
  const ofOtherFiles = sources
    .filter(({ file }) => file !== source.file)
    .flatMap(({ file, notes }) => notes.map((note) => `In ${file}: ${note}`));
  return {
    ...source,
    diagnostics: [...source.diagnostics, ...others.filter((diagnostic) => !known.has(JSON.stringify(diagnostic)))],
    notes: [`This is the original of the exhibit "${options.originalOf}".`, ...source.notes, ...ofOtherFiles],
  };
}
