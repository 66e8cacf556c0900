/** The listings of one document as a medium: a program, and the others that it brings in. */

import type { Program } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import type { ImageEntry } from "../../media/format.ts";
import { stemOf } from "../../media/host-files.ts";
import { entryOfProgram } from "../../media/medium.ts";
import { type FileRequest, isAnswered, requestsOf } from "../medium/file-requests.ts";
import type { OpenedEntry } from "../source.ts";

/** What is known of a listing before it is opened. */
export interface Neighbour {
  /** From its header or its caption. */
  name?: string;
  texts: readonly string[];
}

/** A program says what it is called in its first remarks. */
const TITLE_ROWS = 4;

const wordsOf = (text: string): string => ` ${text.toUpperCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/** How surely a listing is the file of this name: by its own name, its caption, its SAVE or its title. */
function likenessOf({ name = "", texts }: Neighbour, asked: string): number {
  const stem = wordsOf(stemOf(asked));
  if (stem.trim() === "") return 0;
  const says = (text: string): boolean => wordsOf(text).includes(stem);
  return [
    wordsOf(stemOf(name)) === stem,
    says(name),
    texts.some((text) => says(/\b(?:SAVE|LIST) *"([^"]*)/i.exec(text)?.[1] ?? "")),
    texts.slice(0, TITLE_ROWS).some((text) => says(/^\s*\d+ *(?:REM|')(.*)/i.exec(text)?.[1] ?? "")),
  ].reduce((score, isSo) => 2 * score + Number(isSo), 0);
}

function likeliest(listings: readonly Neighbour[], among: readonly number[], asked: string): number | undefined {
  const scores = among.map((index) => likenessOf(listings[index], asked));
  const best = Math.max(0, ...scores);
  return best > 0 ? among[scores.indexOf(best)] : undefined;
}

function entryOfPart({ filing }: MachineDefinition, program: Program, { kind, name }: FileRequest): ImageEntry {
  const named = { ...program, name: name || program.name };
  const text = kind === "text" && filing.textOf?.(named);
  return text ? filing.entryOf({ name: named.name, content: text }) : entryOfProgram(named);
}

/**
 * Adds each listing that the loader, or a part in its turn, asks for: the one that bears the name, or else the next
 * that no other request names.
 */
export function withParts(
  loader: OpenedEntry,
  index: number,
  listings: readonly Neighbour[],
  open: (index: number, machine: string) => OpenedEntry,
): OpenedEntry {
  if (listings.length < 2 || !loader.program) return loader;
  const { machine } = loader;
  const result = { ...loader, notes: [...loader.notes] };
  const files = [entryOfProgram(loader.program)];
  const wanted = (entry: OpenedEntry): FileRequest[] =>
    requestsOf(entry).filter(({ kind, name }) => (kind === "program" || kind === "text") && name !== undefined);
  const requests = wanted(loader);
  let unused = [...listings.keys()].filter((other) => other !== index);
  for (const request of requests) {
    const { name = "" } = request;
    if (name !== "" && isAnswered(machine, files, name)) continue;
    const named = likeliest(listings, [...unused, index], name);
    if (named === index) {
      if (files.length > 1) files[0] = entryAs(machine, loader.program, name);
      continue;
    }
    const unclaimed = unused.filter((other) => !requests.some((it) => likenessOf(listings[other], it.name ?? "") > 0));
    const onlyOther = name !== "" && listings.length === 2 ? unclaimed.at(0) : undefined;
    const next = named ?? unclaimed.find((other) => other > index) ?? onlyOther;
    if (next === undefined) continue;
    const part = open(next, machine.name);
    // An earlier listing that loads this one is its loader, and no part of it.
    if (named === undefined && next < index && (!part.program || wanted(part).length > 0)) continue;
    unused = unused.filter((other) => other !== next);
    result.diagnostics = result.diagnostics.concat(part.diagnostics);
    if (!part.program) return { ...result, program: undefined };
    files.push(entryOfPart(machine, part.program, request));
    const role = name === "" ? "the next file" : `the file "${name}"`;
    result.notes.push(
      `Listing ${next + 1} is taken for ${role} that line ${request.line} loads, and goes on the tape or disk.`,
    );
    requests.push(...wanted(part));
  }
  if (files.length === 1) return result;
  return { ...result, medium: { files, chosen: 0 }, parts: files.slice(1).map(({ name }) => name) };
}

function entryAs({ filing }: MachineDefinition, program: Program, name: string): ImageEntry {
  return filing.entryOf({ name, content: filing.contentOf(program) });
}
