import type { Program } from "../../../tokenizers/dialect.ts";
import { TypeinError } from "../../errors.ts";
import type { Format, Image } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { isTzx, readTzx, tzxFamily } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { wavOfTape } from "../tape/wav.ts";
import { diskOfFiles, filesOfDisk } from "./amsdos-disk.ts";
import { packFile } from "./amsdos-header.ts";
import { readBas, recogniseBas } from "./bas.ts";
import { isDsk, readDsk, writeDsk } from "./dsk.ts";
import { type CpcFile, entryOfFile, fileOfProgram } from "./file.ts";
import { type CpcSnapshot, isSna, readSna } from "./sna.ts";
import { findSnapshotProgram } from "./snapshot-program.ts";
import { readCdt, tapeOfFiles } from "./tape-files.ts";
import { recordsOfTape } from "./tape-records.ts";

const RAM_OF_6128 = 128 * 1024;

function imageOf(format: string, bytes: Uint8Array, files: readonly CpcFile[], warnings: string[] = []): Image {
  return { format, bytes, entries: files.map((file) => entryOfFile(file, warnings)), warnings };
}

/** The firmware puts the name that it is asked for in capitals, and so finds no other. */
function tapeOfPrograms(programs: readonly Program[]): TapeBlock[] {
  return tapeOfFiles(programs.map((program) => fileOfProgram({ ...program, name: program.name.toUpperCase() })));
}

/** A CDT is a TZX by another name; only the CPC's CRC proves whose it is. */
function recogniseCdt(bytes: Uint8Array): "certain" | "likely" | "no" {
  if (!isTzx(bytes)) return "no";
  try {
    if (recordsOfTape(readTzx(bytes).blocks).some(({ soundLength }) => soundLength > 0)) return "certain";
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
  const machine = found?.machine ?? (snapshot.model === "464" ? "cpc464" : "cpc6128");
  const needs = hardwareLacked(snapshot);
  const image = imageOf("sna", bytes, found ? [found.file] : []);
  // Without a program there is nothing to list, but still something to run.
  if (!found)
    image.entries.push({ name: "", description: "snapshot with no BASIC program", size: snapshot.ram.length });
  return { ...image, machine, ...(needs ? { needs } : {}) };
}

export const CPC_FORMATS: readonly Format[] = [
  {
    name: "cdt",
    title: "CDT tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseCdt,
    read(bytes) {
      const { files, warnings } = readCdt(bytes);
      return imageOf("cdt", bytes, files, warnings);
    },
    write: (programs) => writeTzx(tapeOfPrograms(programs)),
  },
  {
    name: "bas",
    title: "AMSDOS file",
    medium: "file",
    holdsMany: false,
    recognise: recogniseBas,
    read: (bytes) => imageOf("bas", bytes, [readBas(bytes)]),
    write: ([program]) => packFile(fileOfProgram(program)),
  },
  {
    name: "dsk",
    title: "DSK disk",
    medium: "disk",
    holdsMany: true,
    recognise: (bytes) => (isDsk(bytes) ? "certain" : "no"),
    read(bytes) {
      const warnings: string[] = [];
      return imageOf("dsk", bytes, filesOfDisk(readDsk(bytes, warnings), warnings), warnings);
    },
    write: (programs) => writeDsk(diskOfFiles(programs.map(fileOfProgram))),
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
    write: (programs) => wavOfTape(tapeOfPrograms(programs)),
  },
];
