/** Another BASIC's function is a lawful variable or array to the ROM, and goes wrong only when it is run. */

import type { ListingProblem, Piece } from "../dialect.ts";
import { basicWithFunction } from "./other-basics.ts";
import { FUNCTIONS } from "./tokens.ts";

export interface ListedVariable {
  lineIndex: number;
  piece: Piece;
}

function adviceFor(name: string): string | undefined {
  if (FUNCTIONS.includes(name))
    return `${name} is read as a variable here; the function needs brackets, as in ${name}(0)`;
  const basic = basicWithFunction(name);
  return basic && `${name.replace("()", "")} is ${basic}: Atari BASIC takes it for a variable that no line makes`;
}

/** One warning for each such name, at its first use, unless the program makes a variable of it. */
export function foreignFunctions(variables: readonly ListedVariable[]): ListingProblem[] {
  const settled = new Set(variables.filter(({ piece }) => piece.role !== "read").map(({ piece }) => piece.name));
  return variables.flatMap(({ lineIndex, piece: { name = "", start, end } }) => {
    const message = settled.has(name) ? undefined : adviceFor(name);
    settled.add(name);
    return message ? { lineIndex, start, end, severity: "warning", code: "foreign-function", message } : [];
  });
}
