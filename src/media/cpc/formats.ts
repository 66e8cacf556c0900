import { TypeinError } from "../../errors.ts";
import type { Format, Image, Storable, StoredFile } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { isTzx, readTzx, tzxFamily, withCutBlock } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { wavOfTape } from "../tape/wav.ts";
import { diskOfFiles, readFiles, storeFile } from "./amsdos-disk.ts";
import { packFile } from "./amsdos-header.ts";
import { readBasImage, recogniseBas } from "./bas.ts";
import { isDsk, readDsk, writeDsk } from "./dsk.ts";
import { type CpcFile, describeFile } from "./file.ts";
import { cpcFileOf, withoutPadding } from "./filing.ts";
import { type CpcSnapshot, isSna, readSna } from "./sna.ts";
import { findSnapshotProgram, machinesOf } from "./snapshot-program.ts";
import { editCdt, readCdtImage, tapeOfFiles } from "./tape-files.ts";
import { recordsOfTape } from "./tape-records.ts";

const RAM_OF_6128 = 128 * 1024;

/** The firmware puts the name that it is asked for in capitals, and so finds no other. */
function fileForTape(file: Storable): CpcFile {
  return withoutPadding(cpcFileOf({ ...file, name: file.name.toUpperCase() }));
}

function tapeOf(files: readonly Storable[]): TapeBlock[] {
  return tapeOfFiles(files.map(fileForTape));
}

function readDiskImage(bytes: Uint8Array): Image {
  const warnings: string[] = [];
  return { format: "dsk", bytes, entries: readFiles(readDsk(bytes, warnings), warnings).entries, warnings };
}

function editDisk({ bytes, entries }: Image, index: number, file: StoredFile | null): Uint8Array | null {
  const warnings: string[] = [];
  const disk = readDsk(bytes, warnings);
  if (warnings.length > 0) return null;
  storeFile(disk, file && cpcFileOf(file), entries.at(index)?.name);
  return writeDsk(disk);
}

/** A CDT is a TZX by another name; only the CPC's CRC proves whose it is. */
function recogniseCdt(bytes: Uint8Array): "certain" | "likely" | "no" {
  if (!isTzx(bytes)) return "no";
  try {
    if (recordsOfTape(withCutBlock(readTzx(bytes)).blocks).some(({ soundLength }) => soundLength > 0)) return "certain";
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
  }
  return tzxFamily(bytes) === "cpc" ? "likely" : "no";
}

function hardwareLacked({ model, ram }: CpcSnapshot): string | null {
  if (!["464", "6128", "unknown"].includes(model)) return `an Amstrad ${model}`;
  return ram.subarray(RAM_OF_6128).some(Boolean) ? `a CPC with ${ram.length / 1024}K of memory` : null;
}

function readSnapshotImage(bytes: Uint8Array): Image {
  const snapshot = readSna(bytes);
  const found = findSnapshotProgram(snapshot);
  const needs = hardwareLacked(snapshot);
  const warnings: string[] = [];
  // Without a program there is nothing to list, but still something to run.
  const entry = found
    ? describeFile(found.file, warnings)
    : { name: "", description: "snapshot with no BASIC program", size: snapshot.ram.length };
  const machine = found?.machine ?? machinesOf(snapshot)[0];
  return { format: "sna", bytes, entries: [entry], warnings, machine, ...(needs ? { needs } : {}) };
}

export const CPC_FORMATS: readonly Format[] = [
  {
    name: "cdt",
    title: "CDT tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseCdt,
    read: readCdtImage,
    write: (files) => writeTzx(tapeOf(files)),
    edit: ({ bytes }, index, file) => editCdt(bytes, index, file && fileForTape(file)),
  },
  {
    name: "bas",
    title: "AMSDOS file",
    medium: "file",
    holdsMany: false,
    recognise: recogniseBas,
    read: readBasImage,
    write: ([file]) => packFile(cpcFileOf(file)),
  },
  {
    name: "dsk",
    title: "DSK disk",
    medium: "disk",
    holdsMany: true,
    recognise: (bytes) => (isDsk(bytes) ? "certain" : "no"),
    read: readDiskImage,
    write: (files) => writeDsk(diskOfFiles(files.map(cpcFileOf))),
    edit: editDisk,
  },
  {
    name: "sna",
    title: "CPC snapshot",
    medium: "snapshot",
    holdsMany: false,
    recognise: (bytes) => (isSna(bytes) ? "certain" : "no"),
    read: readSnapshotImage,
  },
  {
    name: "wav",
    title: "Tape sound",
    medium: "sound",
    holdsMany: true,
    write: (files) => wavOfTape(tapeOf(files)),
  },
];
