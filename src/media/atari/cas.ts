import { saveFileFault } from "../../../tokenizers/atari/save-file.ts";
import type { Format, Image, ImageEntry, Storable, StoredFile } from "../format.ts";
import { damageLimit } from "../salvage.ts";
import {
  blocksOfFile,
  type CassetteBlock,
  filesOf,
  hasCassetteSignature,
  readCassette,
  writeCassette,
} from "./cassette.ts";
import { damageTo, entryOf } from "./entries.ts";
import { bytesOf } from "./filing.ts";

/** A program is recorded as CSAVE does it, and any other file as LIST and PRINT do. */
export function blocksOfFiles(files: readonly Storable[]): CassetteBlock[] {
  return files.map(bytesOf).flatMap((bytes) => blocksOfFile(bytes, saveFileFault(bytes) ? "long" : "short"));
}

function read(bytes: Uint8Array): Image {
  const { title, blocks, warnings, cut } = readCassette(bytes);
  const limited = damageLimit();
  const entries = filesOf(blocks, cut).map((file, index): ImageEntry => {
    const name = (index === 0 && title) || `FILE${index + 1}`;
    const [fault, ...others] = file.faults;
    if (fault) warnings.push(others.length > 0 ? `${fault} (and ${others.length} more faults in ${name})` : fault);
    const entry = { ...entryOf(name, file.bytes, warnings), offset: file.offset };
    const cause = fault ?? entry.damage?.cause;
    return cause ? limited({ ...entry, damage: damageTo(file.remains, cause) }) : entry;
  });
  return { format: "cas", bytes, entries, warnings };
}

/** The tape's title is the name of its first file, and the others have none: a new file would lose its own. */
function edit({ bytes }: Image, index: number, file: StoredFile | null): Uint8Array | null {
  const { title, blocks, warnings } = readCassette(bytes);
  const [start, end = blocks.length] = filesOf(blocks)
    .slice(index)
    .map(({ block }) => block);
  if (warnings.length > 0 || start === undefined) return null;
  const edited = blocks.toSpliced(start, end - start, ...blocksOfFiles(file ? [file] : []));
  return writeCassette(edited, index === 0 ? file?.name : title);
}

export const cas: Format = {
  name: "cas",
  title: "Atari tape",
  medium: "tape",
  holdsMany: true,
  // Text may start with the same four letters, but has no zero among the next four.
  recognise: (bytes) => (hasCassetteSignature(bytes) && bytes.subarray(4, 8).includes(0) ? "certain" : "no"),
  read,
  write: (files) => writeCassette(blocksOfFiles(files), files[0]?.name),
  edit,
};
