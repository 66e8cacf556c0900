import type { MachineDefinition } from "../../machines/definition.ts";
import { modelsOf } from "../families.ts";
import { leadingNumber } from "../line-text.ts";
import { type ListingNeed, needsOf } from "./model-problems.ts";

export interface Inference {
  machine: MachineDefinition;
  notes: string[];
  /** The other machines that fit as well. */
  alsoFits?: string[];
}

interface Standing {
  machine: MachineDefinition;
  /** What another model has. */
  needs: ListingNeed[];
  faultyLines: number;
  /** The first thing that no model has. */
  lack?: ListingNeed;
}

/** `usual`, unless the listing has fewer problems on another model of its family. The notes name what none has. */
export function chooseModel(
  usual: MachineDefinition,
  lines: readonly string[],
  notation?: string,
  among?: readonly string[],
): Inference {
  const others = modelsOf(usual).filter((model) => model !== usual && (among?.includes(model.name) ?? true));
  if (others.length === 0) return { machine: usual, notes: [] };
  const reading = notation ?? usual.dialect.detectNotation(lines).notation;
  const placed = ({ lineIndex, message }: ListingNeed): string =>
    `line ${leadingNumber(lines[lineIndex])}: ${message.replace(/(; choose .*|\.)$/, "")}`;
  const standingOf = (machine: MachineDefinition): Standing => {
    const { own, beyond } = needsOf(machine, lines, reading);
    const needs = [...own, ...beyond.filter(({ worksOn }) => worksOn)].sort((a, b) => a.lineIndex - b.lineIndex);
    const lack = beyond.find(({ code }) => code === "needs-hardware");
    return { machine, needs, lack, faultyLines: new Set(needs.map(({ lineIndex }) => lineIndex)).size };
  };
  const first = standingOf(usual);
  const rivals = first.needs.length > 0 ? others.map(standingOf) : [];
  const [best] = [first, ...rivals].sort((a, b) => a.faultyLines - b.faultyLines);
  const { machine, lack } = best;
  const reason = first.needs.find(({ worksOn }) => worksOn === machine.name) ?? first.needs[0];
  const notes = [
    ...(best === first ? [] : [`The ${machine.title} is taken in place of the ${usual.title} (${placed(reason)}).`]),
    ...(lack ? [`Part of the program cannot work here (${placed(lack)}).`] : []),
  ];
  return { machine, notes };
}
