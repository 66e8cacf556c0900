import { isProvided, type ProgramLine, spellingOf } from "../program-facts.ts";
import { firstFault } from "./plausibility.ts";
import type { LineEdit, Survey } from "./survey.ts";

/** Where a misreading gives another lawful value, only the program's habits can show it. */

const CONTEXT_AFTER = 2;
const USES_THAT_MAKE_A_HABIT = 3;
const LOOKALIKE = 2;
const SHARE_OF_ITS_KIND = 0.7;

/** A name read as a number, as `1` for `l`, where the scan has been shown to do that. */
export function repairNamesReadAsNumbers(survey: Survey): void {
  const habits = habitsOf(survey.facts.lines);
  const names = [...survey.facts.names].filter(([name]) => /^\w+$/.test(name) && isProvided(name, survey.facts));
  const spellings = names.map(([, { sets, reads }]) => spellingOf(sets[0] ?? reads[0]));
  const edits = literalsOf(survey).flatMap(({ line, index, seen }): LineEdit[] => {
    const name = spellings.find((spelling) => survey.confusions.isProven(seen, spelling));
    if (!name) return [];
    const place = { lineIndex: line.lineIndex, ...spanOf(line, index), text: name };
    const [target, equals, , operator, step] = wordsOf(line, index - 2, index + 3);
    if (target === name && equals === "=" && /^[-+*/]$/.test(operator) && step) {
      return [{ ...place, reason: `A sum that sets ${name} and starts with its look-alike is a step of ${name}.` }];
    }
    const fillers = habits.get(contextOf(line, index));
    const count = fillers?.get(name) ?? 0;
    const isHabit = count >= USES_THAT_MAKE_A_HABIT && count > (fillers?.get(seen) ?? 0);
    return isHabit ? [{ ...place, reason: `The same statement has ${name} here elsewhere.` }] : [];
  });
  survey.applyEdits(edits);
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

/** Letters among the digits of DATA that is otherwise all decimal, or all hexadecimal. */
export function repairData(survey: Survey): void {
  const edits = survey.facts.lines.flatMap((line) => {
    const items = line.pieces
      .filter(({ kind }) => kind === "data")
      .flatMap(({ start, end }) =>
        Array.from(line.text.slice(start, end).matchAll(/[^,\s]+(?: +[^,\s]+)*/g), (match) => ({
          seen: match[0],
          start: start + match.index,
        })),
      );
    const share = (pattern: RegExp): number => items.filter(({ seen }) => pattern.test(seen)).length / items.length;
    const isHexadecimal = share(/^&?[\dA-F]{2}$/i) >= SHARE_OF_ITS_KIND && share(/^&?(\d[A-F]|[A-F][\dA-F])$/i) > 0.15;
    if (!isHexadecimal && share(/^-?[\d.]+$/) < SHARE_OF_ITS_KIND) return [];
    return items.flatMap(({ seen, start }): LineEdit[] => {
      if (/^&?[\dA-F]+$/i.test(seen) || /^[-+]?[\d.]+(E[-+]?\d+)?$/.test(seen)) return [];
      const [, sign, body] = /^([-&]?)(.*)$/s.exec(seen) ?? [];
      const text = isHexadecimal ? asHexadecimal(body, survey) : asDecimal(body, survey);
      const reason = `The line's other items are ${isHexadecimal ? "hexadecimal" : "numbers"}.`;
      return text ? [{ lineIndex: line.lineIndex, start, end: start + seen.length, text: sign + text, reason }] : [];
    });
  });
  survey.applyEdits(edits);
}

function asDecimal(seen: string, { confusions }: Survey): string | undefined {
  const [best] = confusions.asDigits(seen).filter(({ digits }) => !/^0\d/.test(digits));
  const isLikely =
    best &&
    best.cost <= LOOKALIKE * seen.replace(/\d/g, "").length &&
    (/[\d\W]/.test(seen) || best.cost <= seen.length);
  return isLikely && !seen.includes(" ") ? best.digits : undefined;
}

function asHexadecimal(seen: string, { confusions }: Survey): string | undefined {
  const digits = [...seen].map((character) => {
    const [best] = /[\dA-F]/i.test(character) ? [{ digits: character, cost: 0 }] : confusions.asDigits(character);
    return best && best.cost <= LOOKALIKE ? best.digits : undefined;
  });
  return seen.length === 2 && digits.every(Boolean) ? digits.join("") : undefined;
}

function literalsOf({ facts }: Survey): { line: ProgramLine; index: number; seen: string }[] {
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
  return wordsOf(line, index - 1, index + after + 1)
    .with(1, "")
    .join(" ")
    .replace(/ :.*/, "");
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
