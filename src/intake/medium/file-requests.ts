/** The files that a program's lines ask for. */

import type { Piece } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import type { ImageEntry } from "../../media/format.ts";
import { isComment } from "../line-text.ts";
import type { OpenedEntry } from "../source.ts";

export interface FileRequest {
  line: number | null;
  /** `text` is a program that must come as text, `screen` a Spectrum's picture, and `output` a file that is written. */
  kind: "program" | "text" | "data" | "screen" | "output";
  /** Without its device. Empty for the next file on a tape, whatever its name; absent where it is worked out. */
  name?: string;
  /** Where the name is all in one variable. */
  variable?: string;
}

const KINDS: Readonly<Record<string, FileRequest["kind"]>> = {
  LOAD: "program",
  CLOAD: "program",
  RUN: "program",
  CHAIN: "program",
  MERGE: "program",
  "CHAIN MERGE": "program",
  ENTER: "text",
  OPEN: "data",
  BLOAD: "data",
  BRUN: "data",
  OPENIN: "data",
  CAT: "data",
  SAVE: "output",
  OPENOUT: "output",
};
/** After a file's name, these load something other than a program. */
const KINDS_AFTER_NAME: Readonly<Record<string, FileRequest["kind"]>> = {
  CODE: "data",
  DATA: "data",
  SCREEN$: "screen",
};
/** The second number of the Atari's OPEN. */
const OPEN_FOR_WRITING = 8;
/** The CPC's "!" asks for a silent load. */
const DEVICE = /^!?([A-Z]\d?:)?/;
/** The Atari's devices that hold no files. */
const OTHER_DEVICE = /^[EKPRS]\d?(:|$)/;

export function withoutDevice(name: string): string {
  return name === "C" ? "" : name.replace(DEVICE, "");
}

export function requestsIn({ dialect }: MachineDefinition, lines: readonly string[], notation?: string): FileRequest[] {
  return lines.flatMap((text) => {
    if (isComment(text)) return [];
    const { number, pieces } = dialect.parseLine(text, { notation });
    return pieces.flatMap((piece, index) => {
      const verb = piece.kind === "keyword" ? (piece.name ?? "") : "";
      if (!Object.hasOwn(KINDS, verb)) return [];
      const rest = pieces.slice(index + 1);
      const end = rest.findIndex(({ kind, name }) => kind === "separator" || name === "ELSE");
      const request = requestOf(verb, end < 0 ? rest : rest.slice(0, end), text);
      return request ? { ...request, line: number } : [];
    });
  });
}

/** Those of a listing as it came, or of a stored program. */
export function requestsOf({
  machine,
  listing,
  program,
}: Pick<OpenedEntry, "machine" | "listing" | "program">): FileRequest[] {
  if (listing) return requestsIn(machine, listing.corrected, listing.notation);
  return program ? requestsIn(machine, machine.dialect.list(program).lines) : [];
}

export function requestsOfFile(machine: MachineDefinition, { program, listingText }: ImageEntry): FileRequest[] {
  return listingText
    ? requestsIn(machine, machine.dialect.decodeNativeText(listingText))
    : requestsOf({ machine, program });
}

export function isAnswered(
  { filing }: MachineDefinition,
  files: readonly Pick<ImageEntry, "name">[],
  name: string,
): boolean {
  return files.some((file) => filing.answers(file.name, name));
}

function requestOf(verb: string, pieces: readonly Piece[], text: string): Omit<FileRequest, "line"> | null {
  const spelling = (piece?: Piece): string => (piece ? (piece.name ?? text.slice(piece.start, piece.end)) : "");
  let kind = KINDS[verb];
  if (verb === "CLOAD") return { kind, name: "" };
  if (verb === "CAT") return { kind };
  const isTextual = (piece: Piece): boolean => piece.kind === "string" || /\$(\(\))?$/.test(spelling(piece));
  const at = pieces.findIndex(isTextual);
  // RUN may take a line number, and the MERGE of CHAIN MERGE speaks for itself.
  if (at < 0 || spelling(pieces[0]) === "MERGE") return null;
  const [name, after] = [pieces[at], spelling(pieces[at + 1])];
  if (verb === "OPEN" && pieces.filter(({ kind }) => kind === "number")[1]?.value === OPEN_FOR_WRITING) kind = "output";
  if (verb === "LOAD")
    kind =
      after === ","
        ? "data"
        : (KINDS_AFTER_NAME[spelling(pieces.find((piece) => spelling(piece) in KINDS_AFTER_NAME))] ?? kind);
  if (after === "+" || after === "(") return { kind };
  if (name.kind !== "string") return name.kind === "variable" ? { kind, variable: name.name } : { kind };
  // The ZX81 marks the end of a name by making its last letter inverse, in the line itself.
  const quoted = spelling(name)
    .replace(/^"|"$/g, "")
    .replace(/\{%(.)\}$/, "$1");
  if ((verb === "OPEN" || verb === "ENTER") && OTHER_DEVICE.test(quoted)) return null;
  return /[*?]/.test(quoted) ? { kind } : { kind, name: withoutDevice(quoted) };
}
