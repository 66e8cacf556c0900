import { sameBytes } from "../../../tokenizers/same-bytes.ts";

/** How a program first spells each name, by that name in lower case. Only the program keeps the case. */
export type Spellings = ReadonlyMap<string, string>;

/** A script may ask for the variables every frame, and the program seldom changes. */
export function cachedSpellings(namesIn: (program: Uint8Array) => string[]): (program: Uint8Array) => Spellings {
  let last = { program: new Uint8Array(0), spellings: new Map<string, string>() };
  return (program) => {
    if (sameBytes(program, last.program)) return last.spellings;
    const firstComesLast = namesIn(program).reverse();
    last = { program: program.slice(), spellings: new Map(firstComesLast.map((name) => [name.toLowerCase(), name])) };
    return last.spellings;
  };
}
