/** What a line asks for that only the other model has, as far as its literal numbers show. */
import type { ParsedLine, Piece } from "../../../tokenizers/dialect.ts";
import type { ModelProblem } from "../definition.ts";

const FIRST_XL_MODE = 12;
const INTERNATIONAL_FONT = 204;
const CHBAS = 756;
/** The number of each control that the XL has; the 800 has twice as many. */
const XL_CONTROLS = new Map([
  ["STICK", 2],
  ["STRIG", 2],
  ["PADDLE", 4],
  ["PTRIG", 4],
]);

interface Argument {
  value: number;
  start: number;
  end: number;
}

/** The argument that starts at `index`, if it is a number or a sum of numbers, as in `15+16`. */
function literalSum(pieces: readonly Piece[], index: number, text: string): Argument | null {
  const source = (piece: Piece | undefined): string => (piece ? text.slice(piece.start, piece.end) : "");
  let value = 0;
  for (let at = index; pieces[at]?.kind === "number"; at += 2) {
    value += pieces[at].value ?? 0;
    const next = pieces.at(at + 1);
    if (next?.kind !== "operator" || /[,)]/.test(source(next)))
      return { value, start: pieces[index].start, end: pieces[at].end };
    if (source(next) !== "+") break;
  }
  return null;
}

function problem({ start, end }: Argument, worksOn: string, message: string): ModelProblem[] {
  return [{ start, end, severity: "warning", code: "needs-other-model", message, worksOn }];
}

export function problemsOn800({ pieces }: ParsedLine, text: string): ModelProblem[] {
  return pieces.flatMap(({ kind, name }, index) => {
    const first = kind === "keyword" ? literalSum(pieces, index + 1, text) : null;
    if (name === "GRAPHICS" && first && first.value % 16 >= FIRST_XL_MODE) {
      const message = `GRAPHICS ${first.value % 16} needs an XL: Atari's system for the 800 stops with error 145`;
      return problem(first, "atari800xl", message);
    }
    const second = name === "POKE" && first?.value === CHBAS ? literalSum(pieces, index + 3, text) : null;
    if (second?.value !== INTERNATIONAL_FONT) return [];
    return problem(second, "atari800xl", "the international font needs an XL: the 800 has no ROM at page 204");
  });
}

export function problemsOnXl({ pieces }: ParsedLine, text: string): ModelProblem[] {
  return pieces.flatMap(({ kind, name = "" }, index) => {
    const count = kind === "function" ? XL_CONTROLS.get(name) : undefined;
    const argument = literalSum(pieces, index + 2, text);
    if (count === undefined || !argument || argument.value < count) return [];
    return problem(argument, "atari800", `${name}(${argument.value}) needs an 800: the XL has only two ports`);
  });
}
