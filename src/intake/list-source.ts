import type { Program } from "../../tokenizers/dialect.ts";
import { headerLine } from "../../tokenizers/header.ts";
import { TypeinError } from "../errors.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { isError } from "./diagnostics.ts";
import { NoListingError } from "./errors.ts";
import { refuseDamaged } from "./image/damage-notes.ts";
import { type PrintedListing, readListing } from "./read-listing.ts";
import type { Diagnostic, Source, SourceListing } from "./source.ts";
import { locatorFor, splitRows, traceWhole } from "./text/traced.ts";

export interface Listing {
  text: string;
  /** What the program holds that the text does not. */
  notes: string[];
}

/** The chosen program as text that `openSource` turns back into the same bytes. */
export function listSource(source: Source): Listing {
  const { text, notes } = listProgram(source.machine, programOf(source));
  const partsNote = "The parts that it loads are not listed with it; --file chooses each.";
  return { text, notes: source.parts.length > 0 ? [...notes, partsNote] : notes };
}

/** The lines of the chosen program, with their diagnostics: as they came, or as `list` writes them for an image. */
export function textOfSource(source: Source): SourceListing & { diagnostics: Diagnostic[] } {
  const { machine, file } = source;
  if (source.listing) return { ...source.listing, diagnostics: source.diagnostics };
  const printed = listedLines(machine, programOf(source));
  const opened = readListing({ ...printed, isDecoded: true, chooseMachine: () => ({ machine, notes: [] }) }, { file });
  return { ...opened.listing, diagnostics: opened.diagnostics };
}

export function listedLines(machine: MachineDefinition, program: Program): Pick<PrintedListing, "lines" | "locate"> {
  const { text } = listProgram(machine, program);
  return { lines: splitRows(traceWhole(text)).slice(0, -1), locate: locatorFor(text) };
}

function listProgram(machine: MachineDefinition, program: Program): Listing {
  const { lines, notes } = machine.dialect.list(program);
  return { text: `${[headerLine("machine", machine.name), ...lines].join("\n")}\n`, notes };
}

export function programOf(source: Omit<Source, "reading">): Program {
  const { program, diagnostics, file, catalogue, chosen } = source;
  if (program) return program;
  const error = diagnostics.find(isError);
  if (error) throw new TypeinError("listing", `${error.file}:${error.line}:${error.column}: ${error.message}`);
  refuseDamaged(source);
  const { name, description } = catalogue[chosen - 1];
  throw new NoListingError(`${file}: ${name ? `"${name}"` : "this"} is not a BASIC program (${description})`);
}
