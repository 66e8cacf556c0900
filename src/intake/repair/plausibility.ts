import type { Piece, Span } from "../../../tokenizers/dialect.ts";
import { isFault } from "../line-text.ts";
import {
  isBrokenJump,
  isProvided,
  isRead,
  needsDim,
  type ProgramFacts,
  type ProgramLine,
  provides,
  referencesIn,
  spellingOf,
  type Use,
} from "../program-facts.ts";

/** Something that BASIC accepts but that a programmer seldom writes. Its cost is on the scale of the confusions'. */
export interface Oddity extends Span {
  cost: number;
  reason: string;
}

const COSTS = {
  unprovidedName: 6,
  keyedInName: 1.5,
  unreadName: 3,
  nextWithoutFor: 3,
  brokenJump: 6,
  /** Sinclair BASIC goes on to the next line, and programs rely on it. */
  looseJump: 2,
  typeMismatch: 8,
  constantComparison: 5,
  doubledSign: 4,
  leadingZero: 2,
  valuesSideBySide: 3,
  foreignCase: 1.5,
  /** These are no oddities, but choose between readings: there are more long numbers, and more far names, to choose from. */
  digit: 0.4,
  halfByte: 1,
  distantName: 0.7,
} as const;

const LINES_USING_A_CONSTANT = 3;
const USUAL_LINE_DIGITS = 3;
const NEARBY_LINES = 3;
const COMPARISONS = ["=", "<", ">", "<=", ">=", "<>"];
const ARITHMETIC = ["+", "-", "*", "/", "^", "**", "\\", "MOD"];

/** What is odd in a line, given the rest of the program. The line may be a candidate for one of `facts.lines`. */
export function odditiesOf(line: ProgramLine, facts: ProgramFacts): Oddity[] {
  const oddities: Oddity[] = [];
  const add = ({ start, end }: Span, cost: number, reason: string): void => {
    oddities.push({ start, end, cost, reason });
  };
  const { pieces } = line;
  for (const [index, piece] of pieces.entries()) {
    const spelling = spellingOf({ line, piece });
    const [previous, next] = [pieces[index - 1], pieces[index + 1]];
    if (piece.kind === "variable") {
      const oddity = nameOddity(piece, line, facts);
      if (oddity) add(piece, oddity.cost, `${spelling} ${oddity.problem}.`);
    }
    if (piece.kind === "number" && /^0\d/.test(spelling) && previous?.name !== "BIN") {
      add(piece, COSTS.leadingZero, "A number seldom starts with 0.");
    }
    if (piece.kind === "operator" && next && line.text.slice(piece.start, next.end) === "--") {
      add({ start: piece.start, end: next.end }, COSTS.doubledSign, "The minus sign is doubled.");
    }
    if (comparesConstants(pieces, index)) {
      add({ start: previous.start, end: next.end }, COSTS.constantComparison, "It compares two constants.");
    }
    if (
      piece.role === "assign" &&
      !facts.identify(piece.name ?? "").includes("$") &&
      next?.name === "=" &&
      isText(pieces[index + 2]) &&
      !pieces.slice(index + 2).some(({ name = "" }) => COMPARISONS.includes(name))
    ) {
      add(piece, COSTS.typeMismatch, `${spelling} is given a string.`);
    }
    if (isValue(piece) && next && isValue(next)) {
      add({ start: piece.start, end: next.end }, COSTS.valuesSideBySide, "Two values have nothing between them.");
    }
  }
  for (const reference of referencesIn(line)) {
    const cost = facts.dialect.jumpsNeedExactLine ? COSTS.brokenJump : COSTS.looseJump;
    if (isBrokenJump(reference, facts)) add(reference.piece, cost, `There is no line ${reference.target}.`);
  }
  for (const problem of line.problems) {
    if (problem.code === "lower-case") add(problem, COSTS.foreignCase, "The machine lists this in capitals.");
  }
  return oddities;
}

export function oddnessOf(line: ProgramLine, facts: ProgramFacts): number {
  return odditiesOf(line, facts).reduce((sum, { cost }) => sum + cost, 0);
}

export function rarityOf(line: ProgramLine, { names }: ProgramFacts): number {
  const isNearby = ({ line: { lineIndex } }: Use): boolean =>
    lineIndex !== line.lineIndex && Math.abs(lineIndex - line.lineIndex) <= NEARBY_LINES;
  return line.pieces.reduce((sum, piece) => {
    if (piece.kind === "lineReference") return sum + COSTS.digit * USUAL_LINE_DIGITS;
    // Hexadecimal is written in whole bytes.
    if (piece.kind === "number" && line.text[piece.start] === "&")
      return sum + ((piece.end - piece.start) % 2 === 0 ? COSTS.halfByte : 0);
    if (piece.kind === "number") return sum + COSTS.digit * (piece.end - piece.start);
    if (piece.kind !== "variable") return sum;
    const uses = names.get(piece.name ?? "");
    const isFamiliar =
      line.pieces.some((other) => other !== piece && other.name === piece.name) ||
      uses?.sets.some(isNearby) ||
      uses?.reads.some(isNearby);
    return sum + (isFamiliar ? 0 : COSTS.distantName);
  }, 0);
}

export function firstFault({ problems }: ProgramLine): ProgramLine["problems"][number] | undefined {
  return problems.filter(isFault).sort((a, b) => a.start - b.start)[0];
}

/** A name is judged by whether it is set and read, not by how often it occurs: OCR repeats its mistakes. */
function nameOddity(piece: Piece, line: ProgramLine, facts: ProgramFacts): { cost: number; problem: string } | null {
  const name = piece.name ?? "";
  const uses = facts.names.get(name);
  const here = line.pieces.filter((other) => other.kind === "variable" && other.name === name);
  const isElsewhere = (use: { line: ProgramLine }): boolean => use.line.lineIndex !== line.lineIndex;
  const lacksDim = needsDim(name, facts.dialect);

  const providers = (lacksDim ? uses?.dimensions : uses?.sets) ?? [];
  const provided = providers.length > 0 ? providers.some(isElsewhere) : isProvided(name, facts);
  if (!provided && !here.some((other) => provides(other, facts.dialect))) {
    // To save memory, a listing may have its constants typed in as direct commands.
    const mayBeKeyedIn =
      /^[^OIL]$/i.test(name) && new Set(uses?.reads.map((use) => use.line)).size >= LINES_USING_A_CONSTANT;
    return {
      cost: mayBeKeyedIn ? COSTS.keyedInName : COSTS.unprovidedName,
      problem: lacksDim ? "has no DIM" : "is never set",
    };
  }
  if (
    piece.role === "next" &&
    ![...here, ...(uses?.sets ?? []).map((use) => use.piece)].some((it) => it.role === "loop")
  ) {
    return { cost: COSTS.nextWithoutFor, problem: "has no FOR" };
  }
  const isKnown = isRead(piece) || uses?.reads.length || piece.role === "loop";
  return isKnown ? null : { cost: COSTS.unreadName, problem: "is never read" };
}

function comparesConstants(pieces: readonly Piece[], index: number): boolean {
  const isArithmetic = (piece?: Piece): boolean => piece?.kind === "function" || ARITHMETIC.includes(piece?.name ?? "");
  return (
    pieces[index].kind === "operator" &&
    COMPARISONS.includes(pieces[index].name ?? "") &&
    pieces[index - 1]?.kind === "number" &&
    pieces[index + 1]?.kind === "number" &&
    !isArithmetic(pieces[index - 2]) &&
    !COMPARISONS.includes(pieces[index - 2]?.name ?? "") &&
    !isArithmetic(pieces[index + 2])
  );
}

function isText(piece?: Piece): boolean {
  return piece?.kind === "string" || piece?.name?.endsWith("$") === true;
}

function isValue({ kind }: Piece): boolean {
  return kind === "number" || kind === "variable";
}
