import type { Dialect, Listed, Notation, NotationChoice, ParsedLine, Program } from "../dialect.ts";
import { headerEntries } from "../header.ts";
import { readProgramHeaders, writeProgramHeaders } from "./headers.ts";
import { isCode } from "./lines.ts";
import { Listing } from "./listing.ts";

/** What is left to a dialect once the notation is chosen and the common headers are dealt with. */
interface Parts<Known extends Notation> {
  notations: readonly Known[];
  guessNotation(code: readonly string[], rows: readonly string[]): NotationChoice;
  readLine(text: string, notation: Known): ParsedLine;
  assemble(listing: Listing, notation: Known): Omit<Program, "name">;
  list(program: Program): Listed;
}

type Methods = Pick<Dialect, "notations" | "detectNotation" | "parseLine" | "tokenize" | "list">;

function declaredNotation(rows: readonly string[]): string | undefined {
  return headerEntries(rows, "notation").at(-1)?.value.toLowerCase();
}

export function commonMethods<Known extends Notation>(parts: Parts<Known>): Methods {
  const { notations } = parts;
  const named = (name?: string): Known => notations.find((known) => known.name === name) ?? notations[0];
  return {
    notations,
    detectNotation(rows) {
      const notation = declaredNotation(rows);
      return notation ? { notation } : parts.guessNotation(rows.filter(isCode), rows);
    },
    parseLine(text, options) {
      const { number, pieces, problems } = parts.readLine(text, named(options?.notation));
      return { number, pieces, problems };
    },
    tokenize(rows, options) {
      const listing = new Listing(rows);
      const name = options?.notation ?? declaredNotation(rows) ?? notations[0].name;
      if (named(name).name !== name) {
        const message = `there is no notation "${name}"; use one of ${notations.map((known) => known.name).join(", ")}`;
        listing.report(null, "error", "unknown-notation", message);
      }
      const headers = readProgramHeaders(listing);
      return { program: { ...parts.assemble(listing, named(name)), ...headers }, problems: listing.problems };
    },
    list(program) {
      const listed = parts.list(program);
      return { ...listed, lines: writeProgramHeaders(program).concat(listed.lines) };
    },
  };
}
