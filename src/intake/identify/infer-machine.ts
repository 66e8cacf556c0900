import type { ParsedLine } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { AmbiguousMachineError } from "../errors.ts";
import { familyDefaults, modelsOf, preferredAmong } from "../families.ts";
import { isComment, isFault, leadingNumber } from "../line-text.ts";
import type { SourceOptions } from "../source.ts";
import { wordList } from "../wording.ts";
import { otherDialectProblem } from "./other-dialects.ts";

export interface Inference {
  machine: MachineDefinition;
  notes: string[];
}

interface Fit {
  machine: MachineDefinition;
  parsed: ParsedLine[];
  /** The faulty lines, weighted. */
  faults: number;
}

/** Where every dialect finds faults, the best must beat the next by this share of its own. */
const CLEAR_MARGIN = 0.15;
/** Enough to tell the families apart, however long the listing. */
const LINES_SAMPLED = 1500;

/** `prose` is the text around the listing, which may name the machine. */
export function inferMachine(lines: readonly string[], prose: string, options: SourceOptions): Inference {
  const code = lines.filter((line) => !isComment(line)).slice(0, LINES_SAMPLED);
  const knowing = familyDefaults().filter(({ dialect }) =>
    dialect.notations.some((it) => it.name === options.notation),
  );
  const fits = (knowing.length > 0 ? knowing : familyDefaults()).map((machine) => {
    const notation = options.notation ?? machine.dialect.detectNotation(lines).notation;
    const dialects = modelsOf(machine).filter((model) => model === machine || model.dialect !== machine.dialect);
    const [best] = fewest(
      dialects.map((model) => fitOf(model, code, notation)),
      (fit) => fit.faults,
    );
    return { ...best, machine };
  });
  const leastFaults = Math.min(...fits.map((fit) => fit.faults));
  const grammatical = fits.filter((fit) => fit.faults <= leastFaults * (1 + CLEAR_MARGIN));
  const level = fewest(grammatical, (fit) => borrowedWords(fit, grammatical)).map((fit) => fit.machine);
  // Escapes that only one family's tools write are that family's.
  const escaped = level.filter(
    ({ dialect }) => ![dialect.notations[0].name, "printed"].includes(dialect.detectNotation(lines).notation),
  );
  const machines = escaped.length === 1 ? escaped : level;

  const preferred = preferredAmong(machines, options.candidates);
  if (machines.length > 1 && preferred) return chooseModel(preferred, lines, options.notation);
  const named = machines.filter(({ family }) => prose.replace(/[\s-]/g, "").toLowerCase().includes(family));
  // No choice of machine would help a listing in another dialect, and its diagnostics say so.
  const isFaulty = (index: number): boolean =>
    machines.every(({ dialect }) => dialect.parseLine(lines[index]).problems.some(isFault));
  if (leastFaults > 0 && otherDialectProblem(lines, isFaulty)) return { machine: named[0] ?? machines[0], notes: [] };
  if (machines.length > 1 && named.length !== 1) {
    const titles = wordList(
      machines.map(({ dialect }) => dialect.title),
      "and",
    );
    const faults = leastFaults > 0 ? ", though each finds faults in it" : "";
    const names = machines.map(({ name }) => name);
    throw new AmbiguousMachineError(`${options.file}: the listing fits ${titles} equally${faults}`, names);
  }
  const { machine, notes } = chooseModel(machines.length > 1 ? named[0] : machines[0], lines, options.notation);
  const reason =
    machines.length > 1
      ? "which the text around it names, though it fits other machines too"
      : `whose BASIC ${leastFaults > 0 ? "finds the fewest faults in it" : "fits it best"}`;
  const note = `The listing is taken to be for the ${machine.title}, ${reason}; --machine chooses another.`;
  return { machine, notes: notes.length > 0 && machines.length === 1 ? notes : [note, ...notes] };
}

/** `usual`, unless the listing has fewer problems on another model of its family. */
export function chooseModel(usual: MachineDefinition, lines: readonly string[], notation?: string): Inference {
  const others = modelsOf(usual).filter((model) => model !== usual);
  if (others.length === 0) return { machine: usual, notes: [] };
  const reading = { notation: notation ?? usual.dialect.detectNotation(lines).notation };
  const code = lines.filter((line) => !isComment(line));
  const needsOn = (model: MachineDefinition): string[] =>
    code.flatMap((text) => {
      const line = model.dialect.parseLine(text, reading);
      const lacks = (model.modelProblems?.(line, text) ?? []).filter((problem) => problem.worksOn);
      const need = [...line.problems.filter((problem) => problem.code === "needs-other-model"), ...lacks].at(0);
      return need ? [`line ${leadingNumber(text)}: ${need.message.replace(/\.$/, "")}`] : [];
    });
  const needs = needsOn(usual);
  const better = needs.length > 0 && others.find((model) => needsOn(model).length < needs.length);
  if (!better) return { machine: usual, notes: [] };
  return { machine: better, notes: [`The ${better.title} is taken in place of the ${usual.title} (${needs[0]}).`] };
}

function fitOf(machine: MachineDefinition, lines: readonly string[], notation: string): Fit {
  // OCR scatters spaces around brackets, and only some dialects mind.
  const parsed = lines.map((line) => machine.dialect.parseLine(line.replace(/(?<=\w) \(/g, "("), { notation }));
  // Damage stops every dialect at the same statement, but a foreign statement before it stops some of them sooner.
  const weights = parsed.map(({ pieces, problems }) => {
    const start = Math.min(...problems.filter(isFault).map((fault) => fault.start));
    const statementsAfter = pieces.filter((piece) => piece.kind === "separator" && piece.start >= start).length;
    return Number.isFinite(start) ? 1 + Math.min(statementsAfter, 1) : 0;
  });
  return { machine, parsed, faults: weights.reduce((sum, weight) => sum + weight, 0) };
}

/**
 * How many names a dialect takes for variables that are never set, where a rival has keywords: one BASIC's
 * `STICK(0)` or `INKEY$` is a lawful variable in another.
 */
function borrowedWords({ parsed }: Fit, rivals: readonly Fit[]): number {
  const variables = parsed.flatMap(({ pieces }) => pieces.filter((piece) => piece.kind === "variable"));
  const set = new Set(variables.filter(({ role }) => role !== "read").map(({ name }) => name));
  const unset = new Set(variables.filter(({ name }) => !set.has(name)).map(({ name = "" }) => name));
  const keywords = new Set(
    rivals.flatMap((rival) => rival.parsed.flatMap(({ pieces }) => pieces.filter(isWord).map(({ name }) => name))),
  );
  return [...unset].filter((name) => keywords.has(name.toUpperCase().replace("()", ""))).length;
}

function isWord({ kind }: ParsedLine["pieces"][number]): boolean {
  return kind === "keyword" || kind === "function" || kind === "operator";
}

function fewest<T>(items: readonly T[], count: (item: T) => number): T[] {
  const counts = items.map(count);
  return items.filter((_, index) => counts[index] === Math.min(...counts));
}
