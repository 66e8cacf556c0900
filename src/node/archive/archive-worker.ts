import { createReadStream } from "node:fs";
import { examine, type Findings } from "../../archive/examine.ts";
import { ARCHIVE_VERSION, type Checksums, type Item, type Outcome, type Settings } from "../../archive/item.ts";
import { describe, itemId, sourcePathOf } from "../../archive/names.ts";
import { type Fault, TypeinError } from "../../errors.ts";
import { isTranscript } from "../../media/recording/transcript.ts";
import { VERSION } from "../../version.ts";
import { Shelf } from "../exhibits/shelf.ts";
import { causeOf, readInput, sha256 } from "../files.ts";
import { loadReaderAsset } from "../reader-assets.ts";
import { RomStore } from "../roms/rom-store.ts";
import { checksumsOfFile } from "./checksums.ts";
import type { CollectionFile } from "./collection.ts";
import { ItemDraft, wholeItem } from "./item-folder.ts";

export interface ItemTask {
  file: CollectionFile;
  archive: string;
  drafts: string;
  settings: Settings;
  romFolder: string;
  library: string[];
  /** Set after an attempt crashed or ran on: the source is then kept unexamined, with this as the reason. */
  abandoned?: string;
  /** Shared with the main thread, which takes a count that goes on rising for a sign of life. */
  pulse?: Int32Array;
}

/** An error's class does not survive the passage between threads, so failures travel as data. */
export type ItemReply =
  { id: string; outcome: Outcome; programs: number; reused: boolean } | { fault: Fault; message: string };

/** What was heard on a recording, which the gallery plays in place of the sound. */
const TRANSCRIPT = "recording.heard";

let shelf: Promise<Shelf> | undefined;
let roms: RomStore | undefined;

function measure({ path, obstacle }: CollectionFile): { checksums?: Checksums; obstacle?: string } {
  if (obstacle) return { obstacle };
  try {
    return { checksums: checksumsOfFile(Buffer.from(path)) };
  } catch (error) {
    return { obstacle: `cannot be read: ${causeOf(error)}` };
  }
}

function unreadable(message: string): Findings {
  return { machine: null, outcome: "unreadable", line: null, message, programs: [] };
}

async function findingsOf(task: ItemTask, draft: ItemDraft, sourcePath: string): Promise<Findings> {
  shelf ??= Shelf.open(task.library);
  roms ??= new RomStore(task.romFolder);
  let bytes: Uint8Array;
  try {
    bytes = await readInput(task.file.origin, createReadStream(Buffer.from(task.file.path)));
  } catch (error) {
    if (error instanceof TypeinError) return unreadable(error.message);
    throw error;
  }
  if (isTranscript(bytes)) draft.keep(TRANSCRIPT, "image", bytes);
  const showLife = (): unknown => task.pulse && Atomics.add(task.pulse, 0, 1);
  return examine({
    bytes,
    origin: task.file.origin,
    sourcePath: isTranscript(bytes) ? TRANSCRIPT : sourcePath,
    settings: task.settings,
    exhibits: (await shelf).exhibits,
    roms,
    hashOf: sha256,
    reader: {
      loadAsset: loadReaderAsset,
      cache: new Map(),
      onProgress: showLife,
    },
    keep: (path, role, content) => {
      showLife();
      draft.keep(path, role, content);
    },
  });
}

async function makeItem(task: ItemTask): Promise<ItemReply> {
  const { file, archive, settings } = task;
  const { origin } = file;
  const { checksums, obstacle = task.abandoned } = measure(file);
  const idOf = (path: string): string => itemId(path, sha256(`${path}\n${checksums?.sha256}`));
  const id = idOf(origin);
  // Version 0.1 made the id from the path as the file system spells it.
  const earlier =
    wholeItem(archive, id) ?? (file.spelling === origin ? undefined : wholeItem(archive, idOf(file.spelling)));
  if (earlier && JSON.stringify(earlier.settings) === JSON.stringify(settings)) {
    return { id: earlier.id, outcome: earlier.outcome, programs: earlier.programs.length, reused: true };
  }

  const draft = new ItemDraft(archive, task.drafts, id);
  const sourcePath = sourcePathOf(origin);
  if (checksums) draft.copySource(Buffer.from(file.path), sourcePath);
  const { exhibit, programs, ...result }: Findings = obstacle
    ? unreadable(`${origin}: ${obstacle}`)
    : await findingsOf(task, draft, sourcePath);
  const firmware = new Map(programs.flatMap((program) => program.firmware.map((rom) => [rom.name, rom])));
  const item: Item = {
    version: ARCHIVE_VERSION,
    id,
    origin,
    ...describe(origin, exhibit),
    ...result,
    ...checksums,
    firmware: [...firmware.values()],
    tool: { name: "typein", version: VERSION },
    settings,
    programs,
    files: draft.files,
  };
  draft.publish(item);
  return { id, outcome: item.outcome, programs: programs.length, reused: false };
}

export default async function archiveOneFile(task: ItemTask): Promise<ItemReply> {
  try {
    return await makeItem(task);
  } catch (error) {
    // The folder is looked at afresh, since the main thread may now fetch what was missing.
    roms = undefined;
    if (error instanceof TypeinError) return { fault: error.fault, message: error.message };
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    return { fault: "usage", message: `${task.archive}: cannot be written: ${causeOf(error)}` };
  }
}
