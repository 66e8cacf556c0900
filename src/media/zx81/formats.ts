import type { Program } from "../../../tokenizers/dialect.ts";
import type { Format } from "../format.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { isTzx, tzxFamily } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { wavOfTape } from "../tape/wav.ts";
import { imageOfProgram, recogniseImage } from "./memory-image.ts";
import { blocksOfFile, bytesOnTape, fileOfProgram, nameLength, readTapeImage } from "./tape.ts";

function recogniseP81(bytes: Uint8Array): "certain" | "likely" | "no" {
  const length = nameLength(bytes);
  return length === 0 || isTzx(bytes) ? "no" : recogniseImage(bytes.subarray(length));
}

function blocksOfPrograms(programs: readonly Program[]): TapeBlock[] {
  return programs.flatMap((program) => blocksOfFile(fileOfProgram(program)));
}

export const ZX81_FORMATS: readonly Format[] = [
  {
    name: "p",
    title: "ZX81 P file",
    medium: "tape",
    holdsMany: false,
    recognise: recogniseImage,
    read: (bytes) => readTapeImage("p", bytes),
    write: ([program]) => imageOfProgram(program),
  },
  {
    name: "p81",
    title: "ZX81 P81 tape",
    medium: "tape",
    holdsMany: true,
    recognise: recogniseP81,
    read: (bytes) => readTapeImage("p81", bytes),
    write: (programs) => bytesOnTape(programs.map((program) => fileOfProgram(program))),
  },
  {
    name: "tzx",
    title: "ZX81 TZX tape",
    medium: "tape",
    holdsMany: true,
    recognise: (bytes) => (tzxFamily(bytes) === "zx81" ? "certain" : "no"),
    read: (bytes) => readTapeImage("tzx", bytes),
    write: (programs) => writeTzx(blocksOfPrograms(programs)),
  },
  {
    name: "wav",
    title: "ZX81 tape as sound",
    medium: "sound",
    holdsMany: true,
    write: (programs) => wavOfTape(blocksOfPrograms(programs)),
  },
];
