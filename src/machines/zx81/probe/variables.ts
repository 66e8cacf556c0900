import type { Program } from "../../../../tokenizers/dialect.ts";
import { isHeaderLine } from "../../../../tokenizers/header.ts";
import { zx81Characters } from "../../../../tokenizers/zx81/characters.ts";
import { zx81Basic } from "../../../../tokenizers/zx81/dialect.ts";
import type { BasicValue } from "../../machine.ts";
import { readVariables } from "../../sinclair/variables.ts";

export function variablesIn(area: Uint8Array): Record<string, BasicValue> {
  return readVariables(area, { characters: zx81Characters, letterBase: 0x20, loopSize: 17 });
}

/**
 * Short of room, authors set variables by hand and saved them, and RUN would clear those. Leftovers from an earlier
 * run are better cleared. The sign of the first kind is a saved variable that the program uses and never creates, or
 * uses before any jump could have led to its creation.
 */
export function needsSavedVariables(program: Program): boolean {
  if (!program.variables) return false;
  // A listing has one name for a string and for an array of strings.
  const saved = new Set(Object.keys(variablesIn(program.variables)).map((name) => name.replace("$()", "$")));
  const used = new Set<string>();
  const created = new Set<string>();
  let jumped = false;
  for (const text of zx81Basic.list(program).lines.filter((line) => !isHeaderLine(line))) {
    const { pieces } = zx81Basic.parseLine(text);
    for (const [index, { kind, name = "", role, end }] of pieces.entries()) {
      jumped ||= kind === "keyword" && (name === "GOTO" || name === "GOSUB");
      if (kind !== "variable" || !saved.has(name) || created.has(name)) continue;
      const setsWhole = role === "dimension" || role === "loop" || (role === "assign" && text[end] !== "(");
      if (setsWhole && !pieces.slice(index + 1).some((other) => other.name === name)) created.add(name);
      else if (jumped) used.add(name);
      else return true;
    }
  }
  return [...used].some((name) => !created.has(name));
}
