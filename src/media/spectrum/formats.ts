import { wordAt } from "../../../tokenizers/bytes.ts";
import type { Format } from "../format.ts";
import { isTzx, tzxFamily } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { wavOfTape } from "../tape/wav.ts";
import { HEADER_BLOCK_SIZE } from "./file.ts";
import { isSna } from "./sna.ts";
import { readSnapshotImage } from "./snapshot.ts";
import { inflateSzx, isSzx } from "./szx.ts";
import { parityOf, readTap, writeTap } from "./tap.ts";
import { editTape, readTapeImage, tapeOfFiles } from "./tape.ts";
import { isZ80Snapshot } from "./z80-snapshot.ts";

/** TAP has no signature, but text cannot start with a header block, or divide into blocks of ROM flags and parity. */
function recogniseTap(bytes: Uint8Array): "certain" | "likely" | "no" {
  const startsWithHeader = wordAt(bytes, 0) === HEADER_BLOCK_SIZE && bytes[2] === 0;
  if (!startsWithHeader && bytes[2] !== 0 && bytes[2] !== 0xff) return "no";
  const { blocks, damage } = readTap(bytes);
  const firstIsWhole = blocks[0]?.kind === "standard" && parityOf(blocks[0].data) === 0;
  if (startsWithHeader) return firstIsWhole ? "certain" : "likely";
  return firstIsWhole && !damage ? "likely" : "no";
}

function recogniseTzx(bytes: Uint8Array): "certain" | "likely" | "no" {
  if (!isTzx(bytes)) return "no";
  const family = tzxFamily(bytes);
  if (family === null) return "likely";
  return family === "spectrum" ? "certain" : "no";
}

export const SPECTRUM_FORMATS: readonly Format[] = [
  {
    name: "tap",
    title: "Spectrum TAP tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseTap,
    read: (bytes, options) => readTapeImage("tap", bytes, options),
    edit: editTape,
    write: (files) => writeTap(tapeOfFiles(files)),
  },
  {
    name: "tzx",
    title: "Spectrum TZX tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseTzx,
    read: (bytes, options) => readTapeImage("tzx", bytes, options),
    edit: editTape,
    write: (files) => writeTzx(tapeOfFiles(files)),
  },
  {
    name: "sna",
    title: "Spectrum SNA snapshot",
    medium: "snapshot",
    holdsMany: false,
    recognise: (bytes) => (isSna(bytes) ? "likely" : "no"),
    read: (bytes) => readSnapshotImage("sna", bytes),
  },
  {
    name: "z80",
    title: "Spectrum Z80 snapshot",
    medium: "snapshot",
    holdsMany: false,
    recognise: (bytes) => (isZ80Snapshot(bytes) && !isSna(bytes) ? "likely" : "no"),
    read: (bytes) => readSnapshotImage("z80", bytes),
  },
  {
    name: "szx",
    title: "Spectrum SZX snapshot",
    medium: "snapshot",
    holdsMany: false,
    recognise: (bytes) => (isSzx(bytes) ? "certain" : "no"),
    inflate: inflateSzx,
    read: (bytes) => readSnapshotImage("szx", bytes),
  },
  {
    name: "wav",
    title: "Spectrum tape as sound",
    medium: "sound",
    holdsMany: true,
    write: (files) => wavOfTape(tapeOfFiles(files)),
  },
];
