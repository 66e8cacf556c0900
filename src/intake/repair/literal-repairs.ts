import { isProvided, type Name, type ProgramLine, spellingOf, type Use } from "../program-facts.ts";
import { firstFault } from "./plausibility.ts";
import type { LineEdit, Survey } from "./survey.ts";

/** Where a misreading gives another lawful value, only the program's habits can show it. */

interface Literal {
  line: ProgramLine;
  /** Into the line's pieces. */
  index: number;
  seen: string;
}

const CONTEXT_AFTER = 2;
const USES_THAT_MAKE_A_HABIT = 3;

/** A name read as a number, as `1` for `l` or `I`. */
export function repairNamesReadAsNumbers(survey: Survey): void {
  const { facts, confusions } = survey;
  const habits = habitsOf(facts.lines);
  const names = [...facts.names]
    .filter(([name]) => /^\w{1,3}$/.test(name) && isProvided(name, facts))
    .map(([, uses]) => ({ name: spellingOf(uses.sets[0] ?? uses.reads[0]), uses }));
  const edits = literalsOf(survey).flatMap((literal): LineEdit[] => {
    const { line, index, seen } = literal;
    return names
      .filter(
        ({ name }) =>
          name.length === seen.length && (confusions.isProven(seen, name) || confusions.distance(seen, name, 1) <= 1),
      )
      .flatMap(({ name, uses }) => {
        const reason = whyName(literal, name, {
          isInLoop: isInLoopOf(uses, literal),
          isProven: confusions.isProven(seen, name),
          fillers: habits.get(contextOf(line, index)),
        });
        return reason ? [{ lineIndex: line.lineIndex, ...spanOf(line, index), text: name, reason }] : [];
      })
      .slice(0, 1);
  });
  survey.applyEdits(edits);
}

function whyName(
  { line, index, seen }: Literal,
  name: string,
  { isInLoop, isProven, fillers }: { isInLoop: boolean; isProven: boolean; fillers?: Map<string, number> },
): string | undefined {
  const [earlier, before, , after, later] = wordsOf(line, index - 2, index + 3);
  if (seen === "1" && after === "*" && !/[/^]/.test(before) && later !== "1") return "Nobody multiplies by 1.";
  if (isProven && earlier === name && before === "=" && /^[-+*/]$/.test(after))
    return `The sum sets ${name}, and reads as a step of it.`;
  const isOffset =
    before === "+" && /^\d{3,}$/.test(earlier) && !/[-+*/^]/.test(wordsOf(line, index - 3, index - 2)[0] + after);
  if (isInLoop && isOffset) return `A constant is added to a constant, inside the loop of ${name}.`;
  const count = fillers?.get(name) ?? 0;
  const isHabit = count >= USES_THAT_MAKE_A_HABIT && count > (fillers?.get(seen) ?? 0);
  return isHabit && (isProven || isInLoop) ? `The same statement has ${name} here elsewhere.` : undefined;
}

/** Whether the nearest FOR or NEXT of the name above the literal is a FOR, and its own statement is over. */
function isInLoopOf({ sets, reads }: Name, { line, index }: Literal): boolean {
  const isAbove = (use: Use): boolean =>
    use.line.lineIndex < line.lineIndex || (use.line === line && use.piece.start < line.pieces[index].start);
  const loop = sets.findLast((use) => use.piece.role === "loop" && isAbove(use));
  const next = reads.findLast((use) => use.piece.role === "next" && isAbove(use));
  if (!loop || !reads.some((use) => use.piece.role === "next" && !isAbove(use))) return false;
  const isOver =
    loop.line !== line ||
    line.pieces.slice(line.pieces.indexOf(loop.piece), index).some(({ kind }) => kind === "separator");
  return isOver && (!next || (next.line.lineIndex - loop.line.lineIndex || next.piece.start - loop.piece.start) < 0);
}

/** A number that is used once, where the same statement elsewhere has one that this scan would misread as it. */
export function doubtNumbers(survey: Survey): void {
  const habits = habitsOf(survey.facts.lines, 1);
  const literals = literalsOf(survey);
  const counts = new Map<string, number>();
  for (const { seen } of literals) counts.set(seen, (counts.get(seen) ?? 0) + 1);
  for (const { line, index, seen } of literals) {
    if (seen.length < 3 || counts.get(seen) !== 1) continue;
    const fillers = [...(habits.get(contextOf(line, index, 1))?.keys() ?? [])];
    const usual = fillers.find(
      (other) => other !== seen && /^\d+$/.test(other) && survey.confusions.isProven(seen, other),
    );
    const reason = `The same statement has ${usual} elsewhere, and this scan has misread those digits before.`;
    if (usual) survey.doubt({ lineIndex: line.lineIndex, ...spanOf(line, index), text: usual, reason });
  }
}

function literalsOf({ facts }: Survey): Literal[] {
  return facts.lines
    .filter((line) => !firstFault(line))
    .flatMap((line) =>
      line.pieces.flatMap((piece, index) =>
        piece.kind === "number" ? [{ line, index, seen: spellingOf({ line, piece }) }] : [],
      ),
    );
}

/** For each context, how often each number or name stands in it. */
function habitsOf(lines: readonly ProgramLine[], after: number = CONTEXT_AFTER): Map<string, Map<string, number>> {
  const habits = new Map<string, Map<string, number>>();
  for (const line of lines) {
    for (const [index, piece] of line.pieces.entries()) {
      if (piece.kind !== "number" && piece.kind !== "variable") continue;
      const context = contextOf(line, index, after);
      const fillers = habits.get(context) ?? new Map<string, number>();
      const word = spellingOf({ line, piece });
      habits.set(context, fillers.set(word, (fillers.get(word) ?? 0) + 1));
    }
  }
  return habits;
}

function contextOf(line: ProgramLine, index: number, after: number = CONTEXT_AFTER): string {
  const [owner, before, , ...rest] = wordsOf(line, index - 2, index + after + 1);
  return (before === "(" ? [owner, before, rest[0]] : [before, "", ...rest]).join(" ").replace(/ :.*/, "");
}

function wordsOf(line: ProgramLine, start: number, end: number): string[] {
  return Array.from({ length: end - start }, (_, offset) => {
    const piece = line.pieces[start + offset];
    return piece ? spellingOf({ line, piece }) : ":";
  });
}

function spanOf({ pieces }: ProgramLine, index: number): { start: number; end: number } {
  return { start: pieces[index].start, end: pieces[index].end };
}
