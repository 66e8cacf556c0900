import type { MachineDefinition } from "../../machines/definition.ts";
import type { Alternative } from "../rows/row.ts";

export interface ChosenReading {
  text: string;
  /** What was taken for each cell. */
  cells: string[];
  doubts: { cell: number; alternatives: string[]; reason: string }[];
}

const SURE = 0.9;

/** Takes each cell's likeliest reading, and doubts those that are unsure. */
export function chooseReadings(
  _machine: MachineDefinition,
  lines: readonly { cells: readonly (readonly Alternative[])[]; code?: string }[],
  _notation?: string,
): ChosenReading[] {
  return lines.map((line) => {
    const cells = line.cells.map(([best]) => best.text);
    const doubts = line.cells.flatMap(([best, ...others], cell) =>
      best.probability < SURE
        ? [{ cell, alternatives: others.slice(0, 3).map(({ text }) => text), reason: "the print is unclear" }]
        : [],
    );
    return { text: cells.join(""), cells, doubts };
  });
}
