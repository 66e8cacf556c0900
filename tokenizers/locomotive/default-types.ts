import type { Version } from "./keywords.ts";
import { scan } from "./scanner.ts";

const DECLARED_SUFFIXES = new Map([
  ["DEFINT", "%"],
  ["DEFREAL", "!"],
  ["DEFSTR", "$"],
]);
const DEFAULT_SUFFIX = "!";

/** Each initial's suffix, by the last declaration that covers it. */
function declaredSuffixes(lines: readonly string[], version: Version): Map<number, string> {
  const suffixes = new Map<number, string>();
  for (const text of lines.filter((line) => /^\s*\d.*def/i.test(line))) {
    const { pieces } = scan(text, text.search(/[^\d\s]/), { version, escapes: true });
    for (const [index, { kind, start, end }] of pieces.entries()) {
      const suffix = kind === "data" && DECLARED_SUFFIXES.get(pieces[index - 1]?.name ?? "");
      if (!suffix) continue;
      const ranges = text.slice(start, end).replaceAll(" ", "").toUpperCase();
      for (const [, first, last = first] of ranges.matchAll(/([A-Z])(?:-([A-Z]))?/g)) {
        for (let code = first.charCodeAt(0); code <= last.charCodeAt(0); code++) suffixes.set(code, suffix);
      }
    }
  }
  return suffixes;
}

/** Gives every name the suffix that it has when the program runs. */
export function variableIdentity(lines: readonly string[], version: Version): (name: string) => string {
  const suffixes = declaredSuffixes(lines, version);
  return (name) => {
    if (/[%$!]/.test(name)) return name;
    const suffix = suffixes.get(name.replace(/^FN/, "").charCodeAt(0)) ?? DEFAULT_SUFFIX;
    return name.replace(/^[^(]*/, (stem) => stem + suffix);
  };
}
