import { mkdirSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, sep } from "node:path";
import { ITEMS_FOLDER, type Settings } from "../../archive/item.ts";
import { TypeinError } from "../../errors.ts";
import { machinesMeant } from "../../intake/families.ts";
import { decoderFor } from "../../intake/text/decode.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { MACHINES } from "../../machines/registry.ts";
import { soundFormatOf } from "../../media/recording/sound-format.ts";
import type { ItemTask } from "../../node/archive/archive-worker.ts";
import { foreignTags, isBag, writeBag } from "../../node/archive/bag.ts";
import { type CollectionFile, collectionFiles, isLitter } from "../../node/archive/collection.ts";
import { Drafts } from "../../node/archive/drafts.ts";
import { ItemPool, type ItemSummary } from "../../node/archive/item-pool.ts";
import { foreignIndexes, writeIndexes } from "../../node/archive/write-indexes.ts";
import { Shelf } from "../../node/exhibits/shelf.ts";
import { causeOf, isFolder, realPath, sha256, startOfFile } from "../../node/files.ts";
import { refuseToOverwrite } from "../../node/own-files.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { exportedRoms } from "../../node/site-files.ts";
import { pictureFormat } from "../../reader/formats.ts";
import { counted, print, reportFailure, say } from "../messages.ts";
import type { InputOptions } from "../options.ts";
import { startProgress } from "../progress-bar.ts";

const DEFAULT_SECONDS = 10;

interface ArchiveOptions extends Omit<InputOptions, "errata"> {
  output: string;
  seconds?: number;
  jobs?: number;
  shard?: { index: number; count: number };
  bagit?: boolean;
  errata: boolean;
}

function settingsOf(options: ArchiveOptions): Settings {
  const {
    seconds = DEFAULT_SECONDS,
    seed = 0,
    errata,
    fixBugs = false,
    machine,
    video,
    ram,
    notation,
    encoding,
  } = options;
  const pace = options.pace === "period" ? options.pace : undefined;
  return { pace, seconds, seed, errata, fixBugs, machine, video, ramKb: ram, notation, encoding };
}

/** Options that no machine takes would make every file `unreadable`, when it is the call that is at fault. */
function refuseUnfitSettings({ machine, video, ramKb, notation }: Settings): void {
  const meant = machine === undefined ? MACHINES : machinesMeant(machine);
  const fits = ({ name, videos, ramSizesKb, dialect }: MachineDefinition): boolean =>
    meant.some((it) => it.name === name) &&
    videos.includes(video ?? videos[0]) &&
    ramSizesKb.includes(ramKb ?? ramSizesKb[0]) &&
    dialect.notations.some((known) => known.name === (notation ?? known.name));
  if (MACHINES.some(fits)) return;
  const given = Object.entries({ machine, video, ram: ramKb, notation }).filter(([, value]) => value !== undefined);
  throw new TypeinError("usage", `no machine takes ${given.map(([name, value]) => `--${name} ${value}`).join(" ")}`);
}

/** A scanned magazine, or a side of a cassette, is a collection by itself. */
function isCollection(path: string): boolean {
  const start = statSync(path, { throwIfNoEntry: false })?.isFile() && startOfFile(path);
  return start ? (pictureFormat(start) ?? soundFormatOf(start)) !== undefined : false;
}

/** A file's shard follows from its path alone, so every machine of a cluster agrees on it. */
function filesToArchive(folder: string, { output, shard }: ArchiveOptions): CollectionFile[] {
  if (isCollection(folder)) {
    const spelling = basename(folder);
    return shard && shard.index > 1
      ? []
      : [{ path: Buffer.from(realPath(folder)), origin: spelling.normalize(), spelling }];
  }
  if (!isFolder(folder)) throw new TypeinError("input", `${folder}: is not a folder`);
  if ((realPath(folder) + sep).startsWith(realPath(output) + sep)) {
    throw new TypeinError("usage", `${output} holds the collection itself: name another folder for the archive`);
  }
  const isInShard = ({ origin }: CollectionFile): boolean =>
    !shard || Number.parseInt(sha256(origin).slice(0, 8), 16) % shard.count === shard.index - 1;
  const all = collectionFiles(folder, output);
  const files = all.filter(({ origin }) => !isLitter(origin));
  const litter = all.length - files.length;
  if (litter > 0)
    say(`passed over ${counted(litter, "file")} that an operating system keeps for itself, such as .DS_Store`);
  return files.filter(isInShard);
}

/** Leaves a hole for each file whose firmware is missing. Any other failure, such as a full disk, stops the work. */
async function makeItems(
  tasks: readonly ItemTask[],
  jobs: number,
  roms: RomStore,
): Promise<(ItemSummary | undefined)[]> {
  const pool = new ItemPool(jobs, roms);
  const progress = startProgress(tasks.length, "files");
  const summaries = new Array<ItemSummary | undefined>(tasks.length).fill(undefined);
  const firmwareFailures = new Map<string, TypeinError>();
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < tasks.length) {
      const position = next++;
      try {
        summaries[position] = await pool.make(tasks[position]);
      } catch (error) {
        if (!(error instanceof TypeinError && error.fault === "firmware")) {
          next = tasks.length;
          throw error;
        }
        firmwareFailures.set(error.message, error);
      }
      progress.increment();
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: jobs }, work));
  progress.stop();
  await pool.close();
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  for (const failure of firmwareFailures.values()) reportFailure(failure);
  return summaries;
}

function printSummary(items: readonly ItemSummary[]): void {
  const programs = items.reduce((sum, item) => sum + item.programs, 0);
  const reused = items.filter((item) => item.reused).length;
  print(`${counted(items.length, "file")} with ${counted(programs, "program")}; ${reused} already done`);
  for (const outcome of [...new Set(items.map((item) => item.outcome))].sort()) {
    print(`${String(items.filter((item) => item.outcome === outcome).length).padStart(7)} ${outcome}`);
  }
}

function finishArchive(
  items: readonly ItemSummary[],
  drafts: string,
  roms: RomStore,
  { output, bagit }: ArchiveOptions,
): void {
  const ids = items.map(({ id }) => id);
  const { files, terms } = exportedRoms(roms.images());
  const tagFiles = writeIndexes(output, drafts, ids, files);
  if (bagit || isBag(output)) writeBag(output, drafts, tagFiles);
  const orphans = readdirSync(join(output, ITEMS_FOLDER)).filter((name) => !isLitter(name)).length - ids.length;
  if (orphans > 0) say(`kept, but not indexed: ${counted(orphans, "item")} whose source has changed or gone`);
  say(`The gallery plays on these ROMs, under these terms:\n${terms}\nwrote ${join(output, "index.html")}`);
}

export async function archive(folder: string, options: ArchiveOptions): Promise<void> {
  const { output, shard, library = [] } = options;
  const settings = settingsOf(options);
  refuseUnfitSettings(settings);
  if (settings.encoding !== undefined) await decoderFor(settings.encoding);
  const files = filesToArchive(folder, options);
  // A mistake in the library is the caller's to hear of, and not each item's.
  await Shelf.open(library);
  const roms = new RomStore(options.roms, say);
  const jobs = Math.max(1, Math.min(options.jobs ?? availableParallelism(), files.length));
  let drafts: Drafts | undefined;
  try {
    const tags = options.bagit || isBag(output) ? foreignTags(output) : [];
    refuseToOverwrite(output, [...foreignIndexes(output, exportedRoms(roms.images()).files), ...tags], "archive");
    drafts = new Drafts(output, shard);
    mkdirSync(join(output, ITEMS_FOLDER), { recursive: true });
    const common = { archive: output, drafts: drafts.folder, settings, romFolder: roms.folder, library };
    const summaries = await makeItems(
      files.map((file) => ({ ...common, file })),
      jobs,
      roms,
    );
    const items = summaries.filter((summary) => summary !== undefined);
    printSummary(items);
    const waiting = files.length - items.length;
    if (waiting > 0) say(`${counted(waiting, "file")} and the indexes await that firmware`);
    else if (shard) say("when all the shards are in one folder, run again without --shard to write the indexes");
    else finishArchive(items, drafts.folder, roms, options);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new TypeinError("usage", `${output}: cannot be written: ${causeOf(error)}`, { cause: error });
  } finally {
    drafts?.release();
  }
}
