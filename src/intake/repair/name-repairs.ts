import { isProvided, type Name, type ProgramFacts, spellingOf, type Use } from "../program-facts.ts";
import { SAME_SHAPE_IN_BOTH_CASES } from "./confusion-table.ts";
import { firstFault } from "./plausibility.ts";
import type { LineEdit, Survey } from "./survey.ts";

/** Two names this alike are one name, misread, when a scan has both. */
const TWINS = 1.45;
/** A stem this long does not take a look-alike letter beside its numbered sibling by chance. */
const TELLING_STEM = 3;
const STRAY_SHARE = 0.25;
const MOST_NAMES = 600;

/**
 * Repairs a name wherever it occurs. It may be misread even where it is set, so it is judged by its family: `NO` is
 * `N0` beside `N1` and `N2`, and `L02` is `LO2` beside `LO1`.
 */
export function repairNames(survey: Survey): void {
  const { facts, confusions } = survey;
  const spellings = new Map([...facts.names].slice(0, MOST_NAMES).map(([name, uses]) => [name, usualSpelling(uses)]));
  const edits: LineEdit[] = [];
  const renamed = new Set<string>();
  const rename = (name: string, spelling: string, reason: string): void => {
    renamed.add(name);
    edits.push(...usesOf(facts.names.get(name)).map((use) => editOf(use, spelling, reason)));
  };

  for (const [name, spelling] of spellings) {
    const twin = [...spellings].find(
      ([other, otherSpelling]) =>
        other !== name &&
        !renamed.has(other) &&
        typeOf(other) === typeOf(name) &&
        confusions.distance(spelling, otherSpelling, TWINS) <= TWINS &&
        standing(other, facts) > standing(name, facts) &&
        !areKeptApart(name, other, facts),
    );
    if (twin) {
      rename(
        name,
        twin[1],
        `${spelling} and ${twin[1]} look alike, and ${twin[1]} fits the program's other names and uses better.`,
      );
      continue;
    }
    const [, stem, last, suffix] = /^(.+?)([A-Za-z])([$%!]?)$/.exec(spelling) ?? [];
    const digit = stem && ["0", "1"].find((it) => confusions.substitutionCost(last, it) <= 1);
    if (!digit) continue;
    const siblings = siblingsOf(name.slice(0, stem.length) + digit + name.slice(stem.length + 1), facts);
    if (siblings.length >= (stem.length >= TELLING_STEM ? 1 : 2) && siblings.includes(Number(digit) + 1)) {
      const family = siblings.slice(0, 2).map((number) => stem + number + suffix);
      rename(name, stem + digit + suffix, `It belongs with ${family.join(" and ")}.`);
    }
  }
  survey.applyEdits(edits);
}

/** In a listing that is otherwise in capitals, a small letter is a misread digit or capital. */
export function repairSmallLetters(survey: Survey): void {
  const { facts } = survey;
  const uses = facts.lines
    .filter((line) => !firstFault(line))
    .flatMap((line) => line.pieces.map((piece) => ({ line, piece })));
  const strays = (...kinds: string[]): Use[] => {
    const words = uses.filter(({ piece }) => kinds.includes(piece.kind));
    const small = words.filter((use) => /[a-z]/.test(spellingOf(use)));
    return small.length <= words.length * STRAY_SHARE ? small : [];
  };
  const spellings = new Set(uses.map(spellingOf));
  const reason = "The listing is otherwise in capitals.";
  const keywords = strays("keyword", "function").filter((use) => spellingOf(use).toUpperCase() === use.piece.name);
  const names = strays("variable").flatMap((use) => {
    const seen = spellingOf(use);
    if (!/^[A-Z][A-Z\d]*l[A-Z\d]*\W?$/.test(seen)) return [];

    const readings = ["1", "I", "L"].map((character) => seen.replace("l", character));
    return [editOf(use, readings.find((it) => spellings.has(it)) ?? readings[/l[A-Z]/.test(seen) ? 1 : 0], reason)];
  });
  survey.applyEdits([...names, ...keywords.map((use) => editOf(use, spellingOf(use).toUpperCase(), reason))]);
}

/** In a dialect that keeps a name's case, OCR's capital for a small letter of the same shape changes the bytes. */
export function repairNameCases(survey: Survey): void {
  const uses = [...survey.facts.names.values()].flatMap(usesOf);
  const lower = uses.filter((use) => !/[A-Z]/.test(spellingOf(use))).length;
  const isLowerCase = lower >= uses.length * (1 - STRAY_SHARE);
  // An author who mixes cases freely cannot be told from the scan.
  if (!isLowerCase && lower > uses.length * STRAY_SHARE) return;
  const edits = [...survey.facts.names.values()].flatMap((name) => {
    const spellings = usesOf(name).map(spellingOf);
    const usual = isLowerCase ? spellings.find((spelling) => !/[A-Z]/.test(spelling)) : usualSpelling(name);
    if (usual === undefined) return [];
    const isMisread = (seen: string): boolean =>
      seen !== usual &&
      seen.length === usual.length &&
      [...seen].every((letter, index) => letter === usual[index] || `${SAME_SHAPE_IN_BOTH_CASES}lL`.includes(letter));
    return usesOf(name)
      .filter((use) => isMisread(spellingOf(use)))
      .map((use) => editOf(use, usual, `It is ${usual} elsewhere.`));
  });
  survey.applyEdits(edits);
}

/** How well a name fits the program, whatever the number of times that it occurs. */
function standing(name: string, facts: ProgramFacts): number {
  const { reads = [], sets = [] } = facts.names.get(name) ?? {};
  const isSound = ({ line }: Use): boolean => !firstFault(line);
  const bare = name.replace(/[$%!()]/g, "");
  const isOddlySpelt = /\D0\d|\d[a-z]/i.test(bare);
  return (
    (isProvided(name, facts) && sets.some(isSound) ? 2 : 0) +
    (reads.length > 0 ? 1.5 : 0) +
    Math.min(siblingsOf(name, facts).length, 2) * 1.5 +
    (/\d$/.test(bare) ? 0.5 : 0) -
    (isOddlySpelt ? 3 : 0)
  );
}

/** A line that sets both names, or a loop of one inside a loop of the other, shows that they are two. */
function areKeptApart(name: string, other: string, { names }: ProgramFacts): boolean {
  const settingLines = new Set(names.get(name)?.sets.map(({ line }) => line));
  const isWhole = (it: string): boolean =>
    (names.get(it)?.sets.length ?? 0) > 0 && (names.get(it)?.reads.length ?? 0) > 0;
  const differsInLetters = name.replace(/\d/g, "").length === other.replace(/\d/g, "").length;
  return (
    (names.get(other)?.sets.some(({ line }) => settingLines.has(line)) ?? false) ||
    (differsInLetters && isWhole(name) && isWhole(other))
  );
}

/** The numbers with which the same stem makes other names that are set. */
function siblingsOf(name: string, facts: ProgramFacts): number[] {
  const [, stem, digit, type] = /^(.*\D)(\d)(\W*)$/.exec(name) ?? [];
  if (!stem) return [];
  const numbers = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].filter((number) => number !== Number(digit));
  return numbers.filter((number) => facts.names.get(stem + number + type)?.sets.length);
}

function typeOf(name: string): string {
  return /[$%!]?(\(\))?$/.exec(name)?.[0] ?? "";
}

function usesOf(name?: Name): Use[] {
  return name ? [...name.sets, ...name.reads] : [];
}

function usualSpelling(name: Name): string {
  const counts = new Map<string, number>();
  for (const spelling of usesOf(name).map(spellingOf)) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

function editOf({ line, piece }: Use, text: string, reason: string): LineEdit {
  return { lineIndex: line.lineIndex, start: piece.start, end: piece.end, text, reason };
}
