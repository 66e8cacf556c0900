/** Another BASIC's function is a lawful variable or array to the ROM, and goes wrong only when it is run. */

import type { Placed } from "../common/lines.ts";
import type { Listing } from "../common/listing.ts";
import { basicWithFunction } from "./other-basics.ts";
import type { CompiledLine } from "./parse-line.ts";
import { FUNCTIONS } from "./tokens.ts";

function adviceFor(name: string): string | undefined {
  if (FUNCTIONS.includes(name))
    return `${name} is read as a variable here; the function needs brackets, as in ${name}(0)`;
  const basic = basicWithFunction(name);
  return basic && `${name.replace("()", "")} is ${basic}: Atari BASIC takes it for a variable that no line makes`;
}

/** One warning for each such name, at its first use, unless the program makes a variable of it. */
export function reportForeignFunctions(listing: Listing, lines: readonly Placed<CompiledLine>[]): void {
  const uses = lines.flatMap(({ variables, lineIndex }) => variables.map(({ piece }) => ({ piece, lineIndex })));
  const settled = new Set(uses.filter(({ piece }) => piece.role !== "read").map(({ piece }) => piece.name));
  for (const { piece, lineIndex } of uses) {
    const message = settled.has(piece.name) ? undefined : adviceFor(piece.name ?? "");
    settled.add(piece.name);
    if (message) listing.report(lineIndex, "warning", "foreign-function", message, piece);
  }
}
