import { headerEntries } from "../../../tokenizers/header.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { machineNamed } from "../../machines/registry.ts";
import { AmbiguousMachineError } from "../errors.ts";
import { extensionHost, faultyLines } from "../extension.ts";
import { familyDefaults, modelsOf, preferredAmong } from "../families.ts";
import { isFault } from "../line-text.ts";
import type { SourceOptions } from "../source.ts";
import { wordList } from "../wording.ts";
import { chooseModel, type Inference } from "./choose-model.ts";
import { otherComputerIn, weightOf } from "./mentions.ts";
import { otherComputersAddress, otherDialectOf } from "./other-dialects.ts";
import { type Evidence, isLevel, rank, reasonsFor, type Standing } from "./weigh.ts";

/** What is known of a listing besides its lines. */
export interface Setting extends Evidence {
  /** The machine of the exhibit whose article it is in. */
  settled?: MachineDefinition;
  /** A machine of the family in whose character set, or for whose tool, it was written. */
  writtenFor?: MachineDefinition;
  /** Whether a dialect wrote the lines, so that they are in its own notation. */
  isDecoded?: boolean;
}

/** The fifth stage: a listing to its machine, with the evidence and the runners-up. */
export function identify(lines: readonly string[], setting: Setting, options: SourceOptions): Inference {
  const { among } = options;
  const header = headerEntries(lines, "machine").at(0)?.value;
  // Anything but one word is a remark to the reader.
  const stated = header && /^[a-z\d]+$/.test(header) ? header : setting.settled?.name;
  const named = options.machine ?? (stated && (among?.includes(stated) ?? true) ? stated : undefined);
  if (named) return { machine: machineNamed(named), notes: [] };
  const { writtenFor, isDecoded } = setting;
  const notation = isDecoded ? writtenFor?.dialect.notations[0].name : options.notation;
  if (writtenFor) return chooseModel(writtenFor, lines, notation, among);

  const families = familyDefaults(among);
  const knowing = families.filter(({ dialect }) => dialect.notations.some(({ name }) => name === notation));
  const standings = rank(knowing.length > 0 ? knowing : families, lines, setting, options);
  const [best] = standings;

  const host = families.find(({ family }) => family === extensionHost(lines, options)?.family);
  const larger = host?.extension?.machine.dialect;
  if (host && larger && faultyLines(larger, lines) <= faultyLines(best.machine.dialect, lines)) {
    return chooseModel(host, lines, notation, among);
  }

  // No choice of machine would help a listing in another dialect, and its diagnostics say so.
  const isFaulty = (index: number): boolean => best.machine.dialect.parseLine(lines[index]).problems.some(isFault);
  const other = best.fit.faults > 0 ? otherDialectOf(lines, isFaulty, best.machine.family) : undefined;
  if (other) {
    const nearest = standings.find(({ machine }) => machine.family === other.family) ?? best;
    return { machine: nearest.machine, notes: [] };
  }

  const level = standings.filter((standing) => isLevel(standing, best));
  // A caller's own hint, such as the format to be built, outweighs all but the listing's grammar.
  const asSound = standings.filter(
    ({ fit }) => fit.faults <= best.fit.faults && fit.foreignWords <= best.fit.foreignWords,
  );
  const open = (among || options.settlesTies ? level : [...level, ...asSound]).map(({ machine }) => machine);
  const preferred = open.some((it) => it !== best.machine) ? preferredAmong(open, options.candidates) : undefined;
  if (preferred && !among && !options.settlesTies) return chooseModel(preferred, lines, notation);
  if (level.length > 1 && !preferred && !options.settlesTies) throw tie(level, options.file);

  const chosen = standings.find(({ machine }) => machine.family === preferred?.family) ?? best;
  const { machine, notes } = chooseModel(modelNamed(chosen.machine, setting, among), lines, notation, among);
  const alsoFits = level.filter((it) => it !== chosen).map((it) => it.machine.name);
  const reason =
    alsoFits.length > 0
      ? `though it fits ${wordList(alsoFits, "and")} as well`
      : wordList(reasonsFor(chosen, standings), "and");
  const note = `The listing is taken to be for the ${machine.title}, ${reason}; --machine chooses another.`;
  const computer = chosen.points.prose === 0 ? otherComputerIn(setting) : undefined;
  const address = chosen.points.prose + chosen.points.addresses === 0 ? otherComputersAddress(lines) : undefined;
  const warning = computer ? `The text speaks of the ${computer}, which typein does not have.` : address;
  return { machine, notes: [standings.length > 1 ? note : [], notes, warning ?? []].flat(), alsoFits };
}

function tie(level: readonly Standing[], file: string): AmbiguousMachineError {
  const titles = level.map(({ machine }) => machine.dialect.title);
  const faults = level.every(({ fit }) => fit.faults > 0) ? ", though each finds faults in it" : "";
  const names = level.map(({ machine }) => machine.name);
  return new AmbiguousMachineError(`${file}: the listing fits ${wordList(titles, "and")} equally${faults}`, names);
}

/** The model that most of the prose's mentions of its family name, or else `usual`. */
function modelNamed(usual: MachineDefinition, setting: Setting, among?: readonly string[]): MachineDefinition {
  const models = modelsOf(usual).filter(({ name }) => among?.includes(name) ?? true);
  const named = models.filter(({ name }) => weightOf(name, setting) > 0);
  const isPlain = named.length === 1 && weightOf(named[0].name, setting) * 2 > weightOf(usual.family, setting);
  return isPlain ? named[0] : usual;
}
