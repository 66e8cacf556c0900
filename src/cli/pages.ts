import { existsSync, statSync } from "node:fs";
import type { SingleBar } from "cli-progress";
import type { Command } from "commander";
import { NODE_READER } from "../node/reading-options.ts";
import { pictureFormat } from "../reader/formats.ts";
import type { KeptPage, PageFile, ReadingOptions, ReadingProgress } from "../reader/page.ts";
import type { InputOptions } from "./options.ts";
import { refuseClashes } from "./outputs.ts";
import { readNamed } from "./read-named.ts";

/** Fewer are read too soon to need a bar. */
const PAGES_WORTH_A_BAR = 6;

/** The options that name a file to write. */
const OUTPUTS = ["output", "screenshot", "record", "audio", "writeErrata"];

const cache = new Map<string, KeptPage>();
let bar: Promise<SingleBar> | undefined;

function showProgress({ page, pages, done }: ReadingProgress): void {
  if (pages < PAGES_WORTH_A_BAR) return;
  bar ??= import("./progress-bar.ts").then(({ startProgress }) => startProgress(pages, "pages"));
  void bar.then((shown) => shown.update(done === 1 ? pages : page - 1));
}

export async function endProgress(): Promise<void> {
  (await bar)?.stop();
  bar = undefined;
}

/** A page is read only once, however often the command opens it. */
export function readerFor({ pages, region }: InputOptions): ReadingOptions {
  return { ...NODE_READER, pages, region, cache, onProgress: showProgress };
}

/** A command's inputs and options, with pictures that are further pages moved from the first to the second. */
export async function withPagesGathered(
  names: readonly string[],
  command: Command,
  takesOne: boolean,
): Promise<[string | string[], InputOptions]> {
  const options = command.opts();
  const inputs = names.length > 1 ? await gatherPages(names, options, takesOne) : [{ name: names[0], more: [] }];
  if (takesOne && inputs.length > 1) {
    command.error(
      `error: too many arguments for '${command.name()}'. It takes one input, or the pictures of its pages.`,
    );
  }
  const pages = inputs.flatMap(({ more }) => more.map(({ file }) => file));
  for (const path of OUTPUTS.flatMap((key) => options[key] ?? []))
    if (pages.length > 0) refuseClashes([{ path, from: path }], pages);
  const morePages = new Map(inputs.map(({ name, more }) => [name, more]));
  return [takesOne ? names[0] : inputs.map(({ name }) => name), { ...options, morePages }];
}

/** An input, and the pictures named after it that are its further pages. */
export interface PagedInput {
  name: string;
  more: PageFile[];
}

/**
 * Pictures and PDFs that are named together are the pages of one input. If `isOneProgram` is false, one that takes up
 * no listing from those before it starts another input.
 */
export async function gatherPages(
  names: readonly string[],
  options: InputOptions,
  isOneProgram: boolean,
): Promise<PagedInput[]> {
  const groups: (string | PageFile[])[] = [];
  for (const file of names) {
    const picture = await pictureNamed(file);
    const last = groups.at(-1);
    if (picture && Array.isArray(last)) last.push(picture);
    else groups.push(picture ? [picture] : file);
  }
  const inputs: PagedInput[] = [];
  for (const group of groups) {
    if (typeof group === "string") {
      inputs.push({ name: group, more: [] });
      continue;
    }
    const isWhole = isOneProgram || group.length === 1 || options.pages !== undefined || options.file !== undefined;
    const { documentsAmong } = await import("../intake/picture/documents.ts");
    const documents = isWhole ? [group] : await documentsAmong(group, readerFor(options)).finally(endProgress);
    inputs.push(...documents.map(([first, ...more]) => ({ name: first.file, more })));
  }
  return inputs;
}

/** A file that cannot be read is reported when it is opened as an input. */
async function pictureNamed(file: string): Promise<PageFile | undefined> {
  // A pipe can be read only once.
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  const bytes = await readNamed(file).catch(() => undefined);
  return bytes && pictureFormat(bytes) ? { file, bytes } : undefined;
}
