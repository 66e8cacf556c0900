/** A file of the host's as the files of a tape or disk: an image gives its own, a listing a program, and the rest is data. */

import type { Program } from "../../../tokenizers/dialect.ts";
import { TypeinError } from "../../errors.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import type { ImageEntry } from "../../media/format.ts";
import { stemOf } from "../../media/host-files.ts";
import { canBeStored, contentOf } from "../../media/medium.ts";
import { DamageError } from "../../media/salvage.ts";
import { isError } from "../diagnostics.ts";
import type { GivenFile, OpenedEntry } from "../source.ts";
import { type FileRequest, requestsOf, requestsOfFile } from "./file-requests.ts";

/** A given file, read but not yet named: what it is to be called depends on what the programs ask for. */
export interface ReadFile {
  given: GivenFile;
  /** Absent if it is neither an image nor a listing. */
  opened?: OpenedEntry;
  /** Why it could not be opened, if it looks like an image or a listing. */
  failure?: TypeinError;
  requests: FileRequest[];
}

export type FileOpener = (file: GivenFile) => Promise<OpenedEntry>;

const DATA_NAME = /\.(dat|bin|scr|fnt|chr|pic|hi|sav|csv|obj|com|xex)$/i;
const PROGRAM_NAME = /\.(bas|lst|asc|p|p81|tap|tzx|cdt|dsk|atr|cas|xfd|dcm|pzx|csw)$/i;
const SCREEN_SIZE = 6912;

/** What lies beside a program for people to read, look at or listen to. */
export function isForPeople(path: string): boolean {
  return /^(readme|licen[cs]e|copying)\b|\.(md|html?|pdf|docx?|odt|rtf|png|jpe?g|gif|webp|wav|mp3|flac|ya?ml|json)$/i.test(
    baseName(path),
  );
}

export function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}

export async function readGiven(given: GivenFile, open: FileOpener): Promise<ReadFile> {
  if (DATA_NAME.test(given.name)) return { given, requests: [] };
  try {
    const opened = await open(given);
    const { machine, medium } = opened;
    const requests = medium ? medium.files.flatMap((file) => requestsOfFile(machine, file)) : requestsOf(opened);
    return { given, opened, requests };
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    return { given, requests: [], failure: PROGRAM_NAME.test(given.name) ? error : undefined };
  }
}

/** The request that means this file of the host's, whose name may differ in its case and its extension. */
export function requestFor(path: string, requests: readonly FileRequest[]): FileRequest | undefined {
  const name = baseName(path).toUpperCase();
  const asked = requests.flatMap((request) =>
    request.name && request.kind !== "output"
      ? { request, name: request.name.replace(/.*[>:\\]/, "").toUpperCase() }
      : [],
  );
  const wantsProgram = ({ kind }: FileRequest): boolean => kind === "program" || kind === "text";
  const isOfItsKind = (request: FileRequest): boolean =>
    wantsProgram(request) ? !DATA_NAME.test(name) || /\.BIN$/.test(name) : !/\.(BAS|LST)$/.test(name);
  return (
    asked.find((it) => it.name === name) ??
    asked.find((it) => it.name === stemOf(name) && isOfItsKind(it.request)) ??
    asked.find((it) => stemOf(it.name) === stemOf(name) && wantsProgram(it.request) && !DATA_NAME.test(name))
  )?.request;
}

/** A program under the name that is asked for; or else under its own, or its file's. */
export function entryOfListing(
  { filing }: MachineDefinition,
  program: Program,
  path: string,
  request: FileRequest | undefined,
): ImageEntry {
  const text = (request ? request.kind === "text" : /\.lst$/i.test(path)) && filing.textOf?.(program);
  const name = request?.name || program.name || filing.nameOf(baseName(path), !text);
  return filing.entryOf({ name, content: text || filing.contentOf({ ...program, name }) });
}

/** Whether the file is meant for a program, so that its errors are errors, and it is not just data. */
export function isFaultyListing({ given, opened }: ReadFile, request: FileRequest | undefined): boolean {
  if (!opened?.diagnostics.some(isError) || opened.medium?.image) return false;
  return request ? request.kind === "program" || request.kind === "text" : PROGRAM_NAME.test(given.name);
}

/** Throws a `TypeinError` if the file cannot go on this machine's tape or disk. */
export function entriesOf(machine: MachineDefinition, read: ReadFile, request: FileRequest | undefined): ImageEntry[] {
  const { given, opened, failure } = read;
  const { filing } = machine;
  const image = opened?.medium?.image;
  const files = opened?.medium?.files.filter(canBeStored) ?? [];
  const chosen = opened?.medium?.files[opened.medium.chosen];
  const holdsMany = machine.formats.some(({ name, holdsMany }) => name === image?.format && holdsMany);
  const wantsData = request?.kind === "data" || request?.kind === "screen";
  // A tape's files have names of their own, though one alone on it can be asked for by the tape's.
  if (holdsMany || (!image && !request && files.some(({ name }) => name !== "") && !opened?.listing)) {
    const isRenamed = files.length === 1 && request?.name && !filing.answers(files[0].name, request.name);
    return isRenamed ? [filing.entryOf({ name: request.name ?? "", content: contentOf(machine, files[0]) })] : files;
  }
  if (opened?.program && !wantsData) {
    if (!image || opened.listing || request?.kind === "text") {
      const program = { ...opened.program, name: opened.program.name || (image ? "" : (chosen?.name ?? "")) };
      return [entryOfListing(machine, program, given.name, request), ...files.filter((file) => file !== chosen)];
    }
    const name = request?.name || filing.nameOf(baseName(given.name), true);
    return [filing.entryOf({ name, content: contentOf(machine, files[0]) })];
  }
  if (failure && !wantsData) throw failure;
  if (chosen?.damage?.remains && !wantsData) throw new DamageError(`${given.name}: ${chosen.damage.cause}`);
  const name = request?.name || filing.nameOf(baseName(given.name), false);
  try {
    return [filing.entryOf({ name, content: filing.contentOfData(given.bytes) })];
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    throw new TypeinError("input", `${given.name}: ${error.message}`, { cause: error });
  }
}

/** A tape is read in order, so its files follow the order of the requests; one with no name takes the next of its kind. */
export function inOrderOfRequests(
  { filing }: MachineDefinition,
  files: readonly ImageEntry[],
  first: readonly FileRequest[],
  requestsOfEntry: (file: ImageEntry) => FileRequest[],
): ImageEntry[] {
  const rest = [...files];
  const ordered: ImageEntry[] = [];
  const requests = [...first];
  for (const { kind, name } of requests) {
    if (name === undefined || kind === "output") continue;
    const kindOf = ({ program, listingText, size }: ImageEntry): string =>
      program ? "program" : listingText ? "text" : size === SCREEN_SIZE ? "screen" : "data";
    const index = rest.findIndex((file) => (name ? filing.answers(file.name, name) : kindOf(file) === kind));
    if (index < 0) continue;
    ordered.push(...rest.splice(index, 1));
    requests.push(...requestsOfEntry(ordered[ordered.length - 1]));
  }
  return [...ordered, ...rest];
}
