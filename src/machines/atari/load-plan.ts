/** What a request to load comes to: the file to start, and the tape and disk to leave mounted. */
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { TypeinError } from "../../errors.ts";
import { atr } from "../../media/atari/atr.ts";
import { blocksOfFiles } from "../../media/atari/cas.ts";
import { blocksOfFile, type CassetteBlock, filesOf, readCassette } from "../../media/atari/cassette.ts";
import { canBeStored, filesFromChosen, type Medium, storableOf } from "../../media/medium.ts";
import type { LoadRequest } from "../machine.ts";

/** The system ignores the first ten seconds of a tape. */
const SHORTEST_LEADER_MS = 15_000;

/** A SAVE file, or a listing in ATASCII. */
interface BasicFile {
  bytes: Uint8Array;
  isListing: boolean;
}

export interface LoadPlan extends BasicFile {
  firstLine: number | null;
  /** The file's own records, and those that follow it on its tape. */
  records: CassetteBlock[];
  restOfTape: CassetteBlock[];
  disk: Uint8Array | null;
  /** The subdirectory that the file is in, with a slash after it. */
  folder: string;
}

export function planFor({ media, realTape }: LoadRequest): LoadPlan {
  const entry = media.files.at(media.chosen);
  const bytes = entry?.program?.bytes ?? entry?.listingText;
  if (!entry || !bytes) {
    const what = entry ? `${entry.name} (${entry.description}) is not` : "the image holds nothing that is";
    throw new TypeinError("input", `${what} a BASIC program or machine code that can be started`);
  }
  const { image } = media;
  const isTape = image?.format === "cas";
  const file = entry.program || (isTape && realTape) ? { bytes, isListing: !entry.program } : tokenizedIfSound(bytes);
  const records = blocksOfFile(file.bytes, file.isListing ? "long" : "short");
  const plan = {
    ...file,
    firstLine: entry.program?.autoStart ?? null,
    records,
    restOfTape: [],
    disk: null,
    folder: "",
  };
  if (isTape) return { ...plan, ...tapeFrom(image.bytes, media.chosen) };
  if (image?.format === "atr") return { ...plan, disk: image.bytes, folder: entry.name.replace(/[^/]*$/, "") };
  // Loose files go on both a tape and a disk, since the program may ask either for them.
  const files = filesFromChosen(media).map(storableOf);
  return files.length > 1
    ? { ...plan, restOfTape: blocksOfFiles(files.slice(1)), disk: atr.write?.(files) ?? null }
    : plan;
}

/** For a machine that is not started by BASIC. */
export function diskFor({ image, files }: Medium): Uint8Array | null {
  if (image?.format === "atr") return image.bytes;
  return image || files.length < 2 ? null : (atr.write?.(files.filter(canBeStored).map(storableOf)) ?? null);
}

/** Altirra BASIC's parser takes some good names for keywords of its own, so ENTER is the last resort. */
function tokenizedIfSound(listing: Uint8Array): BasicFile {
  const { program, problems } = atariBasic.tokenize(atariBasic.decodeNativeText(listing));
  const isListing = problems.some(({ severity }) => severity === "error");
  return { bytes: isListing ? listing : program.bytes, isListing };
}

export function tapeFrom(image: Uint8Array, index: number): Pick<LoadPlan, "records" | "restOfTape"> {
  const { blocks } = readCassette(image);
  const [start, end = blocks.length] = filesOf(blocks)
    .slice(index)
    .map(({ block }) => block);
  const [first, ...records] = blocks.slice(start, end);
  const leader = { ...first, gapMs: Math.max(first.gapMs, SHORTEST_LEADER_MS) };
  return { records: [leader, ...records], restOfTape: blocks.slice(end) };
}
