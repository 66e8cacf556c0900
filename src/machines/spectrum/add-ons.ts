/** Statements that only a disk or Microdrive interface carries out. No model here has one. */
import type { ParsedLine, Piece } from "../../../tokenizers/dialect.ts";
import type { ModelProblem } from "../definition.ts";

const TAPE_COMMANDS = ["LOAD", "SAVE", "MERGE", "VERIFY"];
const DRIVE_COMMANDS = ["CAT", "ERASE", "FORMAT", "MOVE"];
/** The addresses in ROM at which an interface pages itself in. */
const ENTRY_POINTS: ReadonlyMap<number, string> = new Map([
  [100, "a LarKen disk interface"],
  [15616, "a Beta disk interface"],
  [15619, "a Beta disk interface"],
]);

function lackOf({ kind, name = "", start }: Piece, next: Piece | undefined, text: string): string | undefined {
  const following = next ? text.slice(next.start, next.end) : "";
  if (kind === "keyword" && following === "/") return `${name} / needs an Oliger disk interface`;
  if (TAPE_COMMANDS.includes(name) && following === "*") return `${name} * needs a disk or Microdrive interface`;
  // The 128 has these for its RAM disk and its serial socket.
  if (DRIVE_COMMANDS.includes(name) && following !== "!" && !/^FORMAT *"p"/i.test(text.slice(start))) {
    return `${name} needs a disk or Microdrive interface`;
  }
  const device = name === "USR" && ENTRY_POINTS.get(next?.value ?? -1);
  return device ? `USR ${following} needs ${device}` : undefined;
}

export function addOnProblems({ pieces }: ParsedLine, text: string): ModelProblem[] {
  return pieces.flatMap((piece, index) => {
    const lack = piece.kind !== "variable" && lackOf(piece, pieces.at(index + 1), text);
    if (!lack) return [];
    const { start, end } = piece;
    return [
      { start, end, severity: "warning", code: "needs-hardware", message: `${lack}, which typein does not have` },
    ];
  });
}
