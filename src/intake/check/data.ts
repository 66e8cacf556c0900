import type { ProgramFacts } from "../program-facts.ts";
import type { Finding } from "./finding.ts";

const NUMBERS_THEN_COMMA = /^\s*([-+&]?[\dA-F.]+\s*,\s*)+$/;

/** A comma after the last number of a DATA statement makes one more item, which is empty. */
export function emptyLastItems({ lines }: ProgramFacts): Finding[] {
  return lines.flatMap((line) =>
    line.pieces.flatMap((piece): Finding[] => {
      const text = line.text.slice(piece.start, piece.end);
      if (piece.kind !== "data" || !/\d/.test(text) || !NUMBERS_THEN_COMMA.test(text)) return [];
      const comma = { ...piece, start: piece.start + text.lastIndexOf(",") };
      const message = "this comma adds an empty item, which READ will take in place of the next number; delete it";
      return [{ line, piece: comma, severity: "warning", code: "empty-data-item", message }];
    }),
  );
}
