/** What a request to load comes to: the file to start, and the tape and disk to leave mounted. */
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { TypeinError } from "../../errors.ts";
import { atr } from "../../media/atari/atr.ts";
import { blocksOfFile, type CassetteBlock, filesOf, readCassette } from "../../media/atari/cassette.ts";
import type { Image } from "../../media/format.ts";
import type { LoadRequest } from "../machine.ts";
import { firstWhere } from "./devices/tape-signal.ts";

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
}

export function planFor({ media, realTape }: LoadRequest): LoadPlan {
  if ("image" in media) return planForImage(media.image, media.entry, realTape);
  const [first, ...others] = media.programs;
  if (!first) throw new TypeinError("usage", "there is no program to start");
  return {
    bytes: first.bytes,
    isListing: false,
    firstLine: first.autoStart ?? null,
    records: blocksOfFile(first.bytes),
    restOfTape: others.flatMap(({ bytes }) => blocksOfFile(bytes)),
    disk: others.length > 0 ? (atr.write?.(media.programs) ?? null) : null,
  };
}

/** Altirra BASIC's parser takes some good names for keywords of its own, so ENTER is the last resort. */
function tokenizedIfSound(listing: Uint8Array): BasicFile {
  const { program, problems } = atariBasic.tokenize(atariBasic.decodeNativeText(listing));
  const isListing = problems.some(({ severity }) => severity === "error");
  return { bytes: isListing ? listing : program.bytes, isListing };
}

function planForImage(image: Image, index: number, realTape: boolean): LoadPlan {
  const entry = image.entries.at(index);
  const bytes = entry?.program?.bytes ?? entry?.listingText;
  if (!entry || !bytes) {
    const what = entry ? `${entry.name} (${entry.description}) is not` : "the image holds nothing that is";
    throw new TypeinError("input", `${what} a BASIC program, and only BASIC can be started on the Atari`);
  }
  const isTape = image.format === "cas";
  const file = entry.program || (isTape && realTape) ? { bytes, isListing: !entry.program } : tokenizedIfSound(bytes);
  const plan = { ...file, firstLine: null, disk: image.format === "atr" ? image.bytes : null };
  if (!isTape) return { ...plan, records: blocksOfFile(file.bytes, file.isListing ? "long" : "short"), restOfTape: [] };

  const { blocks } = readCassette(image.bytes);
  const [start, end] = [index, index + 1].map((files) =>
    firstWhere(blocks.length, (last) => filesOf(blocks.slice(0, last + 1)).length > files),
  );
  const [first, ...records] = blocks.slice(start, end);
  const leader = { ...first, gapMs: Math.max(first.gapMs, SHORTEST_LEADER_MS) };
  return { ...plan, records: [leader, ...records], restOfTape: blocks.slice(end) };
}
