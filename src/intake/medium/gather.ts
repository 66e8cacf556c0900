/** Puts more files beside a program: those that the user names, and its neighbours in a zip or a folder. */

import { sameBytes } from "../../../tokenizers/same-bytes.ts";
import { TypeinError } from "../../errors.ts";
import type { ImageEntry } from "../../media/format.ts";
import { formatToKeep, type Medium, mediumOfPrograms, writeMedium } from "../../media/medium.ts";
import { mergeFiles } from "../../media/merge-files.ts";
import { isError } from "../diagnostics.ts";
import { damageNotes } from "../image/damage-notes.ts";
import type { GivenFile, OpenedEntry } from "../source.ts";
import { asSentence, excerpt, wordList } from "../wording.ts";
import { type FileRequest, isAnswered, requestsOf, requestsOfFile } from "./file-requests.ts";
import {
  baseName,
  entriesOf,
  entryOfListing,
  type FileOpener,
  inOrderOfRequests,
  isFaultyListing,
  isForPeople,
  type ReadFile,
  readGiven,
  requestFor,
} from "./given-files.ts";

/** More files than a disk holds are a collection, of which only those that are asked for by name are taken. */
const MOST_FILES = 64;
/** No machine here has room for more, so such a file goes along only if it is asked for. */
const LARGEST_UNASKED_BYTES = 0x10000;
const NAMES_SHOWN = 12;

export interface Gathering {
  /** The file that the program came from. */
  own: GivenFile;
  files: readonly GivenFile[];
  /** Take only the files that are asked for by name. */
  onlyAsked?: boolean;
  /** No file takes another's place. */
  keepsAll?: boolean;
  open: FileOpener;
}

/** Whether a program in a zip wants its neighbours: none of them, only those that it names, or all. */
export function neighboursWanted(opened: OpenedEntry): "none" | "asked" | "all" {
  const { machine, medium } = opened;
  const files = medium?.files ?? [];
  const open = requestsOf(opened).filter(
    ({ kind, name }) => kind !== "output" && !(name && isAnswered(machine, files, name)),
  );
  if (open.length === 0 || isSnapshot(opened)) return "none";
  return files.length > 1 ? "asked" : "all";
}

function isSnapshot({ machine, medium }: OpenedEntry): boolean {
  return machine.formats.some(({ name, medium: kind }) => name === medium?.image?.format && kind === "snapshot");
}

export async function withFiles<Opened extends OpenedEntry>(opened: Opened, gathering: Gathering): Promise<Opened> {
  if (opened.diagnostics.some(isError)) return opened;
  const { own } = gathering;
  const others = gathering.files.filter(
    ({ name, bytes }) => baseName(name) !== baseName(own.name) || !sameBytes(bytes, own.bytes),
  );
  const onlyAsked = gathering.onlyAsked || others.filter(({ isOptional }) => isOptional).length > MOST_FILES;
  const requests = requestsOf(opened);
  const read = await readWanted(others, requests, onlyAsked, gathering.open);
  const unread = others.filter((file) => !read.some(({ given }) => given === file)).map(({ name }) => baseName(name));
  const noted =
    unread.length > 0
      ? { ...opened, notes: [...opened.notes, `Left out, as no program asks for them: ${namesOf(unread)}.`] }
      : opened;
  const needed = read.filter(({ given }) => !given.isOptional || requestFor(given.name, requests));
  try {
    const all = put(noted, gathering, read, requests);
    if (needed.length < read.length && all.medium) writeMedium(all.medium, formatToKeep(all.machine, all.medium));
    return all;
  } catch (error) {
    if (!(error instanceof TypeinError) || needed.length === read.length) throw error;
  }
  const fewer = put(noted, gathering, needed, requests);
  const note =
    "The other files would not all fit on one tape or disk, so only those that are asked for by name are taken.";
  return { ...fewer, notes: [...fewer.notes, note] };
}

/** Adds to `requests` those of each file that it reads, since a part may ask for more. */
async function readWanted(
  files: readonly GivenFile[],
  requests: FileRequest[],
  onlyAsked: boolean,
  open: FileOpener,
): Promise<ReadFile[]> {
  const read = new Map<GivenFile, ReadFile>();
  const isWanted = (file: GivenFile): boolean =>
    !read.has(file) &&
    (!file.isOptional || (!onlyAsked && !isForPeople(file.name)) || requestFor(file.name, requests) !== undefined);
  for (let next = files.find(isWanted); next; next = files.find(isWanted)) {
    const file = await readGiven(next, open);
    read.set(next, file);
    requests.push(...file.requests);
  }
  return files.flatMap((file) => read.get(file) ?? []);
}

function put<Opened extends OpenedEntry>(
  opened: Opened,
  { own, keepsAll }: Gathering,
  read: readonly ReadFile[],
  requests: readonly FileRequest[],
): Opened {
  const { machine } = opened;
  const result = { ...opened, notes: [...opened.notes], diagnostics: [...opened.diagnostics] };
  const medium = ownMedium(opened, own, requests);
  const added: ImageEntry[] = [];
  for (const file of read) {
    const { given } = file;
    const request = requestFor(given.name, requests);
    const isNeeded = !given.isOptional || request !== undefined;
    if (isFaultyListing(file, request)) {
      const { diagnostics = [] } = file.opened ?? {};
      if (isNeeded)
        return {
          ...result,
          diagnostics: [...result.diagnostics, ...diagnostics],
          program: undefined,
          medium: undefined,
        };
      result.notes.push(`${given.name} is left out: it has errors, and no program asks for it by name.`);
      continue;
    }
    try {
      if (!isNeeded && !file.opened?.medium && given.bytes.length > LARGEST_UNASKED_BYTES) {
        throw new TypeinError("input", `${given.name}: it is larger than the machine's memory`);
      }
      const isThere = ({ name, content }: ImageEntry): boolean =>
        [...medium.files, ...added].some(
          (it) => it.name === name && it.content && content && sameBytes(it.content, content),
        );
      added.push(...entriesOf(machine, file, request).filter((entry) => !isThere(entry)));
      const damaged = file.opened?.medium?.files.flatMap((entry) => damageNotes(machine, entry)) ?? [];
      result.notes.push(...damaged.map((note) => `${given.name}: ${note}`));
    } catch (error) {
      if (!(error instanceof TypeinError) || isNeeded) throw error;
      result.notes.push(asSentence(`left out ${error.message}`));
    }
  }
  if (added.length === 0) return result;
  if (isSnapshot(opened)) result.notes.push("The program is taken out of its snapshot, to go with the other files.");
  const ordered = inOrderOfRequests(machine, added, requestsOf(opened), (file) => requestsOfFile(machine, file));
  const { medium: merged, names, notes } = mergeFiles(machine, medium, ordered, !keepsAll);
  result.notes.push(`Its tape or disk also holds ${namesOf(names)}.`, ...notes);
  return { ...result, medium: merged, parts: [...opened.parts, ...names] };
}

function namesOf(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `"${excerpt(name)}"`);
  return wordList(names.length > NAMES_SHOWN ? [...shown, `${names.length - NAMES_SHOWN} more`] : shown, "and");
}

/** A program with no name takes its file's, by which the others may ask for it. */
function ownMedium(
  { machine, medium, program }: OpenedEntry,
  own: GivenFile,
  requests: readonly FileRequest[],
): Medium {
  const whole = medium ?? mediumOfPrograms(program ? [program] : []);
  const request = requestFor(own.name, requests);
  const isAlone =
    !whole.image || machine.formats.some(({ name, holdsMany }) => name === whole.image?.format && !holdsMany);
  const chosen = whole.files[whole.chosen];
  if (!program || !isAlone || (chosen.name !== "" && !request)) return whole;
  const name = request?.name || machine.filing.nameOf(baseName(own.name), true);
  const named =
    chosen.content && chosen.program ? machine.filing.entryOf({ name, content: chosen.content }) : undefined;
  const file = named ?? entryOfListing(machine, program, own.name, { line: null, kind: "program", name });
  return { files: whole.files.with(whole.chosen, file), chosen: whole.chosen };
}
