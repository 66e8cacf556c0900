import type { MachineDefinition } from "../../machines/definition.ts";
import { union } from "../../reader/layout/transform.ts";
import { UNKNOWN_CHARACTER } from "../../reader/page.ts";
import { type CellDoubt, chooseReadings } from "../repair/choose-readings.ts";
import { Tally } from "../repair/search/tally.ts";
import type { Alternative } from "../rows/row.ts";
import { counted, excerpt } from "../wording.ts";
import { endsInString, plainCharacter } from "./print-row.ts";
import type { Doubt, ProofLine } from "./reading.ts";
import type { SetRow } from "./row-group.ts";
import { Spelling } from "./spelling.ts";
import { textDoubts } from "./text-doubts.ts";
import type { JoinedLine } from "./wrapping.ts";

/** A line as it was finally read, with what else each cell might have been, the chosen reading first. */
export interface ChosenLine extends ProofLine {
  alternatives: Alternative[][];
}

/** What is allowed for a lone character at a row's end being a speck, or a piece of a drawing. */
const STRAY_PROBABILITY = 0.03;
/** And for a line's first digit being a mark or a bracket in the margin. */
const MARK_PROBABILITY = 0.3;
const BLOTTED = "it is blotted, or unlike the page's other prints of that character";
const LIKE_GRAPHIC = "other prints of this shape may be a user-defined graphic";
const BROKEN = "the string goes on to another row here, and the print does not show how many spaces it has";
const CUT_OFF = "the row reaches the edge of the picture or the region, and may go on past it";
const SHORT_ROW = "the row stops short of the column at which the others wrap, so its end may have been missed";
const CAPITALS_TO_A_SLIP = 200;
const ONE_OR_I: readonly Alternative[] = [
  { text: "1", probability: 0.9 },
  { text: "I", probability: 0.1 },
];
/** Of a shape's prints, the share that casts doubt on the rest. */
const GRAPHIC_SHARE = 0.2;

/** Chooses among each cell's readings by what the machine's BASIC allows, and marks what stays unsure. */
export function proofLines(lines: readonly JoinedLine[], machine: MachineDefinition, notation?: string): ChosenLine[] {
  const spelling = new Spelling(machine.dialect);
  const offered = lines.map((line) => ({ cells: alternativesOf(line, spelling), code: line.code }));
  for (const at of overlongNumbers(lines)) offered[at].cells[0].push({ text: "", probability: MARK_PROBABILITY });
  for (const [line, at] of dottedOnes(lines)) offered[line].cells[at] = [...ONE_OR_I];
  const choices = chooseReadings(machine, offered, notation);
  const graphics = possibleGraphics(lines, choices);
  const spelt = choices.map(({ cells }) => spelling.runTogether(cells));
  const inText = textDoubts(
    lines,
    spelt.map((texts) => texts.join("")),
    machine.dialect,
  );
  return choices.map((chosen, index) => {
    const { cells: printed, oddJoins, shortRows, omission } = lines[index];
    const texts = spelt[index];
    let end = 0;
    const cells = printed.map(({ cell: { box, glyph }, row: { page } }, at) => {
      end += texts[at].length;
      return { start: end - texts[at].length, end, page, box, glyph };
    });
    const doubtAt = (first: number, last: number, reason: string, alternatives: string[]): Doubt => {
      const { start, page } = cells[first];
      const box = union(cells.slice(first, last + 1).flatMap((cell) => (cell.page === page ? [cell.box] : [])));
      const others = alternatives.filter((text) => text !== texts[first]);
      return { start, end: cells[last].end, reason, alternatives: others, page, box };
    };
    const doubts = chosen.doubts.map(({ cell, reason, alternatives }) => doubtAt(cell, cell, reason, alternatives));
    for (const [first, last] of runsOf(printed.map(({ cell }) => cell.isUnderlined === true))) {
      doubts.push(doubtAt(first, last, "it is underlined, which magazines did for inverse or graphic characters", []));
    }
    for (const [at, text] of texts.entries()) {
      if (doubts.some(({ start }) => start === cells[at].start)) continue;
      // A blot looks like a graphic, and the grammar then takes whichever character fits.
      const isGuessed = /[^ -~]/.test(offered[index].cells[at][0].text) && /^[!-~]$/.test(text);
      const { isDamaged, glyph = -1 } = printed[at].cell;
      if ((isDamaged || isGuessed || graphics.has(glyph)) && text !== "") {
        const others = offered[index].cells[at].map((it) => it.text).filter((other) => other !== chosen.cells[at]);
        doubts.push(doubtAt(at, at, isDamaged || isGuessed ? BLOTTED : LIKE_GRAPHIC, others));
        continue;
      }
      const [seen] = offered[index].cells[at];
      if (text === "" && seen.text.trim() !== "") doubts.push(doubtAt(at, at, "it was taken for a speck", [seen.text]));
      if (text !== UNKNOWN_CHARACTER) continue;
      doubts.push(doubtAt(at, at, "it is no known character, and may be a user-defined graphic", []));
    }
    for (const [at, { cell, row }] of printed.entries()) {
      const leftOut = cell === row.cells.at(-1) && leftOutAfter(row);
      if (leftOut) doubts.push(doubtAt(at, at, leftOut, []));
      if (cell.isAtEdge && [row.cells[0], row.cells.at(-1)].includes(cell)) doubts.push(doubtAt(at, at, CUT_OFF, []));
    }
    for (const { index: place, reason, alternatives } of inText[index]) {
      const at = cells.findIndex(({ end }) => end > place);
      if (!doubts.some(({ start }) => start === cells[at].start)) doubts.push(doubtAt(at, at, reason, alternatives));
    }
    for (const at of shortRows) doubts.push(doubtAt(at, at, SHORT_ROW, []));
    for (const at of oddJoins) doubts.push(doubtAt(at, at, BROKEN, texts[at] === " " ? [""] : []));
    const last = texts.findLastIndex((text) => text !== "");
    if (omission && last >= 0) doubts.push(doubtAt(last, last, omission, []));
    const rows = [...new Set(printed.map(({ row }) => row))].map(({ page, box }) => ({ page, box }));
    const { page } = rows[0];
    return {
      text: texts.join(""),
      page,
      box: union(rows.flatMap((row) => (row.page === page && isBelow(row, rows[0]) ? [row.box] : []))),
      doubts: doubts.sort((a, b) => a.start - b.start),
      rows,
      cells,
      alternatives: offered[index].cells.map((all, at) => {
        const taken = all.find(({ text }) => text === chosen.cells[at]);
        return [{ text: texts[at], probability: taken?.probability ?? 0 }, ...all.filter((other) => other !== taken)];
      }),
    };
  });
}

function leftOutAfter({ passedOver, repeatedRows }: SetRow): string | undefined {
  if (repeatedRows)
    return `the picture repeats ${counted(repeatedRows, "row")} here, as at a join; the repeat was left out`;
  return passedOver && `"${excerpt(passedOver)}" stands further along the row, and was left out`;
}

/** A screen draws a shape the same way every time, so if several prints of one may be a graphic, all of them may. */
function possibleGraphics(lines: readonly JoinedLine[], chosen: readonly { doubts: CellDoubt[] }[]): Set<number> {
  const [prints, doubted] = [new Tally(), new Tally()];
  const glyphs = lines.flatMap(({ cells }, index) => {
    const suspects = chosen[index].doubts.filter(({ alternatives }) => alternatives.includes(UNKNOWN_CHARACTER));
    return cells.flatMap(({ cell: { glyph }, row }, at) => {
      if (row.screen === undefined || glyph === undefined) return [];
      prints.add(`${glyph}`, 1);
      if (suspects.some(({ cell }) => cell === at)) doubted.add(`${glyph}`, 1);
      return glyph;
    });
  });
  return new Set(glyphs.filter((it) => doubted.count(`${it}`) > Math.max(1, prints.count(`${it}`) * GRAPHIC_SHARE)));
}

/** Whether a row is near enough to be in the same column as the first. */
function isBelow({ box }: ProofLine["rows"][number], first: ProofLine["rows"][number]): boolean {
  const size = Math.min(first.box.width, first.box.height);
  return Math.hypot(box.x - first.box.x, box.y - first.box.y) < size * 30;
}

/** The lines whose numbers are out of order, and would be in order without their first digit. */
function overlongNumbers(lines: readonly JoinedLine[]): number[] {
  const digits = lines.map(({ cells }) => /^\d*/.exec(cells[0].row.text)?.[0] ?? "");
  return digits.flatMap((own, at) => {
    const [before, after] = [Number(digits[at - 1] ?? 0), Number(digits[at + 1])];
    return Number(own) > after && Number(own.slice(1)) > before && Number(own.slice(1)) < after ? [at] : [];
  });
}

/** In coarse print a `1` loses its neck. These are the small `i`s of a listing that has no use for small letters. */
function dottedOnes(lines: readonly JoinedLine[]): [line: number, cell: number][] {
  const blanked = (text: string): string => " ".repeat(text.length);
  const code = lines.map(({ cells }) =>
    cells
      .map(({ cell }) => plainCharacter(cell))
      .join("")
      .replace(/"[^"]*"?|(?:REM|DATA|').*/g, blanked),
  );
  const count = (pattern: RegExp): number => code.join().match(pattern)?.length ?? 0;
  if (count(/[a-hjkmnp-z]/g) * CAPITALS_TO_A_SLIP >= count(/[A-Z]/g) || count(/(FOR|LET|NEXT) ?i/g) > 0) return [];
  return code.flatMap((text, line) => [...text.matchAll(/i/g)].map(({ index }): [number, number] => [line, index]));
}

function alternativesOf({ cells }: JoinedLine, spelling: Spelling): Alternative[][] {
  const text = cells.map(({ cell }) => plainCharacter(cell)).join("");
  const codeEnd =
    endsInString(text) || /REM|DATA|'/.test(text.replace(/"[^"]*"/g, "")) ? text.length : text.search(/[? ]*$/);
  return cells.map(({ cell, row }, at) => {
    const alternatives = spelling.alternatives(cell.readings);
    // A graphic cannot stand outside a string, so one after the last statement is a piece of a drawing.
    if (at >= codeEnd && cell.readings[0].text !== "?") return [{ text: "", probability: 1 }];
    const isStray = row.screen === undefined && at === cells.length - 1 && /( [^\w"]|[.:'`_~-])$/.test(row.text);
    return isStray ? [...alternatives, { text: "", probability: STRAY_PROBABILITY }] : alternatives;
  });
}

/** The first and last index of each run of true values. */
function runsOf(flags: readonly boolean[]): [number, number][] {
  return flags.flatMap((flag, at): [number, number][] =>
    flag && !flags[at - 1] ? [[at, [...flags, false].indexOf(false, at) - 1]] : [],
  );
}
