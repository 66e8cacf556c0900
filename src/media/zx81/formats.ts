import type { Format, Storable } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { isTzx, tzxFamily } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { wavOfTape } from "../tape/wav.ts";
import { recogniseImage } from "./memory-image.ts";
import { blocksOfFile, bytesOnTape, nameLength, readTapeImage, tapeFileOf } from "./tape.ts";

function recogniseP81(bytes: Uint8Array): "certain" | "likely" | "no" {
  const length = nameLength(bytes);
  return length === 0 || isTzx(bytes) ? "no" : recogniseImage(bytes.subarray(length));
}

function blocksOfFiles(files: readonly Storable[]): TapeBlock[] {
  return files.map(tapeFileOf).flatMap(blocksOfFile);
}

export const ZX81_FORMATS: readonly Format[] = [
  {
    name: "p",
    title: "ZX81 P file",
    medium: "tape",
    holdsMany: false,
    recognise: recogniseImage,
    read: (bytes, options) => readTapeImage("p", bytes, options),
    write: ([file]) => tapeFileOf(file).image,
  },
  {
    name: "p81",
    title: "ZX81 P81 tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseP81,
    read: (bytes, options) => readTapeImage("p81", bytes, options),
    write: (files) => bytesOnTape(files.map(tapeFileOf)),
  },
  {
    name: "tzx",
    title: "ZX81 TZX tape",
    medium: "tape",
    holdsMany: true,
    recognise: (bytes) => (tzxFamily(bytes) === "zx81" ? "certain" : "no"),
    read: (bytes, options) => readTapeImage("tzx", bytes, options),
    write: (files) => writeTzx(blocksOfFiles(files)),
  },
  {
    name: "wav",
    title: "ZX81 tape as sound",
    medium: "sound",
    holdsMany: true,
    write: (files) => wavOfTape(blocksOfFiles(files)),
  },
];
