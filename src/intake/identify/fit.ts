import type { Dialect, LineProblem, ParsedLine, Piece } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { modelsOf } from "../families.ts";
import { isComment, isFault, withPlainLetters } from "../line-text.ts";

/** What a listing by itself says of one family. */
export interface Fit {
  machine: MachineDefinition;
  /** The faulty lines, weighted. */
  faults: number;
  /** Words in it that are another family's keywords, and neither keywords nor variables in this one. */
  foreignWords: number;
  /** How many of the addresses in it mean something on this machine. */
  addresses: number;
  /** How many habits of this BASIC it has, that the other BASICs allow but do not force. */
  habits: number;
  /** Whether it has escapes that this family's tools write. */
  hasEscapes: boolean;
}

interface Reading {
  machine: MachineDefinition;
  parsed: ParsedLine[];
  faults: number;
}

/** What a foreign statement adds to a line's fault by stopping a dialect sooner than mere damage would. */
const STOPPED_EARLY = 0.6;
/** For all of them together: books for several machines print `!` and `%`, which the ZX81 lacks, on many a line. */
const LACKING_CHARACTERS = 0.6;
/** For a line that only a family's other model reads, as the 2068 does the CPC's `SOUND 1,200`. */
const RARER_MODEL = 0.4;
const ADDRESS = /(?<=\b(?:PEEK|POKE|USR|CALL)[ (]{0,3})(\d+|&[\dA-F]+)|\b\d{5}\b/gi;

export function fitsOf(machines: readonly MachineDefinition[], lines: readonly string[], notation?: string): Fit[] {
  // OCR scatters spaces around brackets, and only some dialects mind.
  const code = lines
    .filter((line) => !isComment(line))
    .map((line) => withPlainLetters(line).replace(/(?<=\w) \(/g, "("));
  const bare = code.map((line) => line.replace(/"[^"]*("|$)/g, '""').replace(/\b(REM|DATA)\b.*/i, "")).join("\n");
  const detected = machines.map(({ dialect }) => dialect.detectNotation(lines).notation);
  const readings = machines.map((machine, index) => bestReading(machine, code, notation ?? detected[index]));
  const words = new Set(readings.flatMap(({ parsed }) => parsed.flatMap((line, at) => keywordsIn(line, code[at]))));
  const addresses = [...new Set(bare.match(ADDRESS))].map((it) => Number(it.replace("&", "0x")));
  return readings.map(({ machine: model, parsed, faults }, index) => {
    const machine = machines[index];
    const known = new Set(modelsOf(machine).flatMap(({ knownAddresses }) => knownAddresses.map((it) => it.address)));
    return {
      machine,
      faults,
      foreignWords: foreignWords(words, model.dialect, parsed),
      addresses: addresses.filter((address) => address > 1 && (known.has(address) || known.has(address - 1))).length,
      habits: habitsOf(machine.dialect, code, bare),
      hasEscapes: ![machine.dialect.notations[0].name, "printed"].includes(detected[index]),
    };
  });
}

/** By whichever of the family's dialects finds the fewest faults. */
function bestReading(usual: MachineDefinition, code: readonly string[], notation: string): Reading {
  let best = readingOf(usual, code, notation);
  const tried = new Set([usual.dialect]);
  for (const model of modelsOf(usual)) {
    if (best.faults === 0 || tried.has(model.dialect)) continue;
    tried.add(model.dialect);
    const reading = readingOf(model, code, notation);
    const faults = reading.faults + RARER_MODEL;
    if (faults < best.faults) best = { ...reading, faults };
  }
  return best;
}

function readingOf(machine: MachineDefinition, code: readonly string[], notation: string): Reading {
  const parsed = code.map((line) => machine.dialect.parseLine(line, { notation }));
  const weights = parsed.map((line) => {
    const reach = reachOf(line);
    if (!Number.isFinite(reach)) return 0;
    return line.pieces.some(({ kind, start }) => kind === "separator" && start >= reach) ? 1 + STOPPED_EARLY : 1;
  });
  const lacksCharacters = parsed.some(({ problems }) => problems.some(isLackingCharacter));
  return {
    machine,
    parsed,
    faults: weights.reduce((sum, weight) => sum + weight, lacksCharacters ? LACKING_CHARACTERS : 0),
  };
}

function isLackingCharacter(problem: LineProblem): boolean {
  return problem.code === "unknown-character" && isFault(problem);
}

function reachOf({ problems }: ParsedLine): number {
  return problems
    .filter((problem) => isFault(problem) && !isLackingCharacter(problem))
    .reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY);
}

/** Those that are spelled in full and stand alone, as far as the line is sound. */
function keywordsIn(line: ParsedLine, text: string): string[] {
  const reach = reachOf(line);
  const isWord = ({ kind, name = "", start, end }: Piece): boolean =>
    (kind === "keyword" || kind === "function" || kind === "operator") &&
    end < reach - 1 &&
    /^[A-Z]{2}/.test(name) &&
    text.slice(start, end).toUpperCase() === name &&
    !/[a-z]/i.test(text.charAt(end));
  return line.pieces.filter(isWord).map(({ name = "" }) => name);
}

/** One BASIC's `STICK(0)` or `INKEY$` is a lawful variable in another, but there it is never set. */
function foreignWords(words: ReadonlySet<string>, dialect: Dialect, parsed: readonly ParsedLine[]): number {
  const squeezed = (name = ""): string => name.toUpperCase().replace(/[ ()#]/g, "");
  const own = new Set(dialect.keywords.flatMap(({ name }) => [name, ...name.split(" ")].map(squeezed)));
  for (const line of parsed) {
    const reach = reachOf(line);
    for (const { kind, role, name, start, end } of line.pieces) {
      const isSet = kind === "variable" && role !== "read" && end < reach - 1;
      if (isSet || (kind !== "variable" && start < reach)) own.add(squeezed(name));
    }
  }
  const isOwn = (word: string): boolean => own.has(squeezed(word)) || word.split(" ").every((part) => own.has(part));
  return [...words].filter((word) => !isOwn(word)).length;
}

/** LET at every assignment, GO TO in two words, and small letters. */
function habitsOf(dialect: Dialect, code: readonly string[], bare: string): number {
  const needsLet = dialect.parseLine("1 A=1").problems.some(isFault);
  const listed = dialect.list(dialect.tokenize(['1 PRINT "a"', "2 GOTO 1"]).program).lines.join("\n");
  const lets = bare.match(/\bLET\b/gi)?.length ?? 0;
  const bareAssignments = bare.match(/(^ *\d+|:|THEN) *[a-z]\w*\$? *=/gim)?.length ?? 0;
  const hasSmallLetters = code.some((line) => /[a-z]{2}|\b[a-z]\b/.test(line.replace(/\{[^}]*\}|\\./g, "")));
  return [
    needsLet && lets > bareAssignments * 4,
    listed.includes("GO TO") && /\bGO (TO|SUB)\b/.test(bare),
    listed.includes('"a"') && hasSmallLetters,
  ].filter(Boolean).length;
}
