import type { MachineDefinition } from "../../machines/definition.ts";
import { isComment } from "../line-text.ts";
import type { SourceOptions } from "../source.ts";
import { type Fit, fitsOf } from "./fit.ts";
import { type Prose, sharesOf } from "./mentions.ts";

export interface Evidence extends Prose {
  /** The document's other listings, the nearest first. */
  neighbours?: readonly (readonly { text: string }[])[];
  /** That of the checksums printed beside the listing. */
  scheme?: { title: string; family: string };
}

/** Each kind of evidence, as a note gives it for a reason. */
const REASONS = {
  grammar: "whose BASIC fits it best",
  checksums: "whose magazines printed its checksums",
  prose: "which the text around it names",
  addresses: "whose addresses it uses",
  escapes: "whose tools write its escapes",
  habits: "in whose style it is written",
  remarks: "which its own text names",
  neighbours: "for which the listings beside it are written",
  path: "which its path names",
};
type Points = Record<keyof typeof REASONS, number>;

export interface Standing {
  machine: MachineDefinition;
  fit: Fit;
  points: Points;
  total: number;
}

/**
 * Points are roughly natural logarithms of odds. A machine that the prose alone names gets 8, which outweighs one
 * faulty line with one foreign keyword in it, and no more. No one habit is enough to settle a tie.
 */
const POINTS = {
  fault: 3,
  foreignWord: 2.5,
  checksums: 10,
  familyInProse: 6,
  makerInProse: 2,
  address: 2,
  escapes: 1.5,
  habit: 0.6,
  remarks: 1.5,
  neighbours: 2,
  familyInPath: 1.2,
  makerInPath: 1.2,
};
const MOST_ADDRESSES = 3;
const CLEAR_LEAD = 1;
/** Where every dialect finds many faults, one more says less. */
const FAULTS_THAT_HALVE = 6;
/** Enough to tell the families apart, however long the listing. */
const LINES_SAMPLED = 1500;
const NEIGHBOURS_SAMPLED = 6;
const NEIGHBOURS_LINES_SAMPLED = 40;

/** The families by all the evidence, the likeliest first. */
export function rank(
  machines: readonly MachineDefinition[],
  lines: readonly string[],
  evidence: Evidence,
  { file, notation }: Pick<SourceOptions, "file" | "notation">,
): Standing[] {
  const sample = lines.slice(0, LINES_SAMPLED);
  const fits = fitsOf(machines, sample, notation);
  const families = machines.map(({ family }) => family);
  const prose = sharesOf(families, evidence);
  const remarks = sharesOf(families, { proseAfter: sample.filter((line) => !isComment(line)).join("\n") });
  const path = sharesOf(families, { proseBefore: file.toUpperCase().replaceAll("_", " ") });
  const neighbours = neighbourShares(machines, evidence, notation);
  const leastFaults = Math.min(...fits.map(({ faults }) => faults));
  const standings = fits.map((fit, index) => {
    const faults = (fit.faults - leastFaults) / (1 + leastFaults / FAULTS_THAT_HALVE);
    const points: Points = {
      grammar: -faults * POINTS.fault - fit.foreignWords * POINTS.foreignWord,
      checksums: evidence.scheme?.family === families[index] ? POINTS.checksums : 0,
      prose: prose[index].own * POINTS.familyInProse + prose[index].maker * POINTS.makerInProse,
      addresses: Math.min(fit.addresses, MOST_ADDRESSES) * POINTS.address,
      escapes: fit.hasEscapes ? POINTS.escapes : 0,
      habits: fit.habits * POINTS.habit,
      remarks: remarks[index].own * POINTS.remarks,
      neighbours: neighbours[index] * POINTS.neighbours,
      path: path[index].own * POINTS.familyInPath + path[index].maker * POINTS.makerInPath,
    };
    return { machine: fit.machine, fit, points, total: Object.values(points).reduce((sum, it) => sum + it, 0) };
  });
  return standings.sort((a, b) => b.total - a.total);
}

export function isLevel(standing: Standing, best: Standing): boolean {
  return best.total - standing.total < CLEAR_LEAD;
}

/** The kinds of evidence that put it ahead of the runner-up. */
export function reasonsFor(chosen: Standing, standings: readonly Standing[]): string[] {
  const rival = standings.find((standing) => standing !== chosen) ?? chosen;
  const kinds = Object.keys(REASONS) as (keyof Points)[];
  const lead = (kind: keyof Points): number => chosen.points[kind] - rival.points[kind];
  const telling = kinds.filter((kind) => lead(kind) > 0).sort((a, b) => lead(b) - lead(a));
  return telling.filter((kind, at) => at === 0 || lead(kind) >= CLEAR_LEAD).map((kind) => REASONS[kind]);
}

/** For each family, the share of the nearby listings that could be its own by their lines alone. */
function neighbourShares(
  machines: readonly MachineDefinition[],
  { neighbours = [] }: Evidence,
  notation?: string,
): number[] {
  const verdicts = neighbours.slice(0, NEIGHBOURS_SAMPLED).flatMap((rows) => {
    const lines = rows.slice(0, NEIGHBOURS_LINES_SAMPLED).map(({ text }) => text);
    const standings = rank(machines, lines, {}, { file: "", notation });
    const level = standings.filter((standing) => isLevel(standing, standings[0])).map(({ machine }) => machine);
    return level.length < machines.length ? [level] : [];
  });
  return machines.map((machine) => verdicts.filter((level) => level.includes(machine)).length / (verdicts.length || 1));
}
