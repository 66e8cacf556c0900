import { takeVariable } from "./expressions.ts";
import { takeNumber, takeRemark, takeString } from "./literals.ts";
import { scanBinary, scanDecimal } from "./numbers.ts";
import type { Scanner } from "./scanner.ts";
import { isAlphanumeric, isLetter, wholeKeywordAt } from "./words.ts";

const ASSIGNING_WORDS = new Set(["LET", "FOR", "INPUT", "READ"]);

function takeName(scanner: Scanner): void {
  const { characters } = scanner.units;
  let end = scanner.position + 1;
  while (isAlphanumeric(characters.charAt(end))) end++;
  const previous = scanner.pieces.at(-1)?.name ?? "";
  const role = previous === "DIM" ? "dimension" : ASSIGNING_WORDS.has(previous) ? "assign" : "read";
  if (characters[end] === "$") takeVariable(scanner, end + 1, role);
  else takeVariable(scanner, end, role, characters[end] === "(" ? "()" : "");
}

/** Reads the rest of a line word by word, with no grammar: after an error, or where the line asks for no check. */
export function readUnchecked(scanner: Scanner, extent: "line" | "statement" = "line"): void {
  const { characters } = scanner.units;
  const { numbers } = scanner.language;
  while (extent === "line" ? scanner.next !== "" : !scanner.atStatementEnd()) {
    const { next, position } = scanner;
    const found = wholeKeywordAt(scanner, position);
    const literal = scanDecimal(characters, position, numbers);
    if (found && (found.form !== "lower case" || scanner.inLowerCase)) {
      scanner.takeKeyword(found);
      if (found.keyword.name === "REM") takeRemark(scanner);
      if (found.keyword.name === "BIN") takeNumber(scanner, scanBinary(characters, scanner.position, numbers));
    } else if (literal) takeNumber(scanner, literal);
    else if (next === '"') takeString(scanner);
    else if (isLetter(next)) takeName(scanner);
    else if (next === ":") scanner.take("separator");
    else if ("+-*/^=<>".includes(next)) scanner.take("operator").name = next;
    else scanner.take("(),;'#".includes(next) ? "punctuation" : "invalid");
  }
}
