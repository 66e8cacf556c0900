import { InvalidArgumentError, Option } from "commander";
import { machineChoices, machinesMeant } from "../intake/families.ts";
import { PACES, type Pace, type Video } from "../machines/definition.ts";
import { PAGES_FORM, parsePages, parseRegion, REGION_FORM } from "../reader/choice.ts";
import type { Box, PageFile, PageRange } from "../reader/page.ts";
import { LARGEST_SEED } from "../session/machine-config.ts";

export interface RomOptions {
  roms?: string;
}

export interface LibraryOptions {
  library?: string[];
}

export interface InputOptions extends LibraryOptions, RomOptions {
  machine?: string;
  encoding?: string;
  video?: Video;
  ram?: number;
  notation?: string;
  /** A file, or `false` for `--no-errata`. */
  errata?: string | false;
  fixBugs?: boolean;
  file?: string;
  reconstruction?: boolean;
  with?: string[];
  salvage?: boolean;
  boot?: boolean;
  pages?: PageRange[];
  region?: Box;
  /** For each input that is a picture, those named after it that are its further pages. */
  morePages?: ReadonlyMap<string, PageFile[]>;
  seed?: number;
  pace?: Pace;
}

export interface OutputOptions {
  output?: string;
  outDir?: string;
}

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${lowest} to ${highest}.`);
  };
}

function machines(text: string): string {
  try {
    machinesMeant(text);
    return text;
  } catch {
    throw new InvalidArgumentError(`Allowed choices are ${machineChoices()}.`);
  }
}

export function seconds(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds.");
}

function inForm<T>(parse: (text: string) => T | undefined, form: string): (text: string) => T {
  return (text) => {
    const value = parse(text);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${form}.`);
    return value;
  };
}

export function shard(text: string): { index: number; count: number } {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be I/N, with I from 1 to N.");
}

export function romsOption(): Option {
  return new Option("--roms <dir>", "take ROM images from this folder");
}

export function paceOption(usual: Pace): Option {
  const description = "period slows the Atari's replacement firmware to the original's pace";
  return new Option("--pace <pace>", description).choices(PACES).default(usual);
}

export function libraryOption(): Option {
  return new Option("--library <dir>", "a folder of your articles and exhibits (repeatable)").argParser(
    (folder: string, earlier: string[] = []) => [...earlier, folder],
  );
}

export function jsonOption(): Option {
  return new Option("--json", "print JSON");
}

export function outputOptions(): Option[] {
  return [
    new Option("-o, --output <file>", "write to this file, or to standard output for -").conflicts("outDir"),
    new Option("--out-dir <dir>", "write into this folder, named after the input"),
  ];
}

/** Those that apply to a whole collection as well as to one input. */
export function machineOptions(): Option[] {
  return [
    new Option(
      "--machine <name>",
      `${machineChoices()}, or several with commas between; inferred by default`,
    ).argParser(machines),
    new Option("--encoding <name>", "of a text, such as cp850, where the guess is wrong"),
    new Option("--video <standard>", "the television standard").choices(["pal", "ntsc"]),
    new Option("--ram <kb>", "the memory size").argParser(wholeNumber(1, 4096)),
    new Option("--notation <name>", "how the listing writes special characters; detected by default"),
    new Option("--fix-bugs", "apply the errata that fix the author's own bugs too"),
    new Option("--seed <n>", "sets the clocks and random state (default: 0)").argParser(wholeNumber(0, LARGEST_SEED)),
    romsOption(),
    libraryOption(),
  ];
}

export function inputOptions(): Option[] {
  return [
    ...machineOptions(),
    new Option("--file <name|n>", "which of the input's programs (default: the first)"),
    new Option("--pages <list>", "which pages of pictures and PDFs, such as 3,5-7").argParser(
      inForm(parsePages, PAGES_FORM),
    ),
    new Option("--region <x,y,w,h>", "the part of each page to read, in pixels").argParser(
      inForm(parseRegion, REGION_FORM),
    ),
    new Option("--with <file|dir>", "more files for the program's tape or disk (repeatable)").argParser(
      (path: string, earlier: string[] = []) => [...earlier, path],
    ),
    new Option("--salvage", "take what can be read of a damaged tape or disk"),
    new Option("--errata <file>", "apply these errata"),
    new Option("--no-errata", "take the listing exactly as printed"),
    new Option("--reconstruction", "for an exhibit, take its reconstruction even if you have the article"),
  ];
}
