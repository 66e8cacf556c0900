import type { Grammar } from "../grammar.ts";
import { misreadNumber } from "../line-text.ts";
import { isProse, opensStatement, startsLikeSentence } from "../looks.ts";
import { commonest, languageOf } from "./other-code.ts";
import type { Row } from "./row-kinds.ts";

/** Below this for each numbered row, a block is a table or a dump in which a row or two happen to parse. */
const LEAST_EVIDENCE = 0.2;
const COMMON_TO_ASSEMBLER = /^\s*\d+\s+(END|CALL [\w&#]+|\w+ ?= ?\d+)\s*$/i;
/** As in a list of contents or of steps: "2 Run it", "20 Next month". */
export const PHRASE = /^[\d\s]*(?!Rem\b)[A-Z][a-z]+( [A-Za-z][a-z]+)*[.!]?\s*$/;
const BURIED_LINE = /^\s{0,40}\S.{0,80}?(?<![\d.,])(\d{1,5})[ |`]{1,9}((?:[A-Z]{2}|\?|[A-Za-z]\w{0,20}\$?=).{0,400})$/;
const FAINT = 0.25;
export const FAIR = 0.5;
/** So many rows make a table, where fewer may be lines that were damaged past recognition. */
const ROWS_IN_TABLE = 3;

/** How strongly a row says that it is BASIC, from 0 to 1. That a lenient dialect lets it through says nothing. */
export function evidenceOf({ kind, text }: Row, grammar: Grammar): number {
  if (kind !== "sound" && kind !== "damaged") return 0;
  const body = text
    .trimStart()
    .slice(kind === "damaged" ? misreadNumber(text)?.length : 0)
    .replace(/^\d+/, "");
  if (PHRASE.test(body)) return 0;
  if (kind === "sound") {
    if (/^'[a-z]{1,2}\b/.test(body) || /^[\s?:]*$/.test(body)) return 0;
    // The Atari takes a point for REM, and so any assembler's directive for a remark.
    if (/^\s*([A-Z]?[a-z]+\.?\s*$|\.)/.test(body)) return FAINT;
    return /^\s*'/.test(body) ? FAIR : 1;
  }
  const hasKeyword = body.match(/[A-Z]{3,}/g)?.some((word) => grammar.isKeyword(word)) && /["=(:$]|\d,/.test(body);
  const opens = opensStatement(body, grammar) && grammar.judge(`1 ${body}`).opensLine;
  return opens || hasKeyword ? FAIR : /^\s*[A-Za-z]\w{2}.*["=(:,]/.test(body) ? FAINT : 0;
}

/** The number of a sound line that ends a row, behind words or marks that nothing here knows. */
export function buriedLineIn({ kind, text }: Row, grammar: Grammar): number | undefined {
  if (kind === "comment" || kind === "sound") return undefined;
  const [, number, body] = BURIED_LINE.exec(text) ?? [];
  if (!number || !opensStatement(body, grammar) || isProse(body, grammar)) return undefined;
  return grammar.judge(`${number} ${body.replace(/[\s|`]+$/, "")}`).sound ? Number(number) : undefined;
}

/** Takes the rows of other languages out of the search for BASIC, judging each block as a whole. */
export function withLanguagesMarked(rows: readonly Row[], grammar: Grammar): Row[] {
  return runsOf(rows, endsPassage).flatMap((passage) => {
    const blocks = runsOf(passage, (_, row) => row.blanksBefore > 0);
    return asOtherCode(passage, grammar, 1) ?? blocks.flatMap((it) => asOtherCode(it, grammar, ROWS_IN_TABLE) ?? it);
  });
}

/** Likewise for tables and dumps, once wrapped lines are whole. */
export function withTablesMarked(rows: readonly Row[], grammar: Grammar): Row[] {
  return runsOf(rows, endsPassage).flatMap((passage) => asTable(passage, grammar) ?? passage);
}

function asOtherCode(block: readonly Row[], grammar: Grammar, least: number): Row[] | undefined {
  const signs = block.map((row) =>
    row.kind === "comment" || isSentence(row) || evidenceOf(row, grammar) === 1 ? undefined : languageOf(row.text),
  );
  const languages = signs.filter((sign) => sign !== undefined);
  const basic = sum(
    block.map((row, index) =>
      signs[index] ? 0 : evidenceOf(row, grammar) * (COMMON_TO_ASSEMBLER.test(row.text) ? FAIR : 1),
    ),
  );
  if (languages.length < least || languages.length <= basic * 2) return undefined;
  if (block.every(({ kind }) => kind === "prose") && languages.length * 2 <= block.length) return undefined;
  const language = commonest(languages);
  return block.map((row) => ({ ...row, kind: "other", language }));
}

function asTable(block: readonly Row[], grammar: Grammar): Row[] | undefined {
  const numbered = block.filter(({ kind, number }) => number !== null || kind === "damaged");
  const evidence = sum(numbered.map((row) => evidenceOf(row, grammar)));
  const firm = numbered.filter((row) => row.kind === "sound" && evidenceOf(row, grammar) === 1).length;
  if (evidence >= numbered.length * LEAST_EVIDENCE || firm >= ROWS_IN_TABLE) return undefined;
  if (numbered.length >= ROWS_IN_TABLE && firm === 0) {
    const isLine = (row: Row): boolean => row.kind !== "prose" && row.kind !== "comment";
    return block.map((row) => (isLine(row) ? { ...row, kind: "other" } : row));
  }
  const groundless = new Set(numbered.filter((row) => row.kind !== "other" && evidenceOf(row, grammar) === 0));
  return block.map((row) => (groundless.has(row) ? { ...row, kind: "numbered" } : row));
}

/** A passage of code ends at a sentence, at a wide gap, and at any gap that the line numbers do not cross. */
function endsPassage(last: Row, row: Row): boolean {
  if (isSentence(last) || isSentence(row) || row.blanksBefore > 1) return true;
  return row.blanksBefore > 0 && !(last.number !== null && row.number !== null && row.number > last.number);
}

function isSentence({ kind, text }: Row): boolean {
  return kind === "prose" && startsLikeSentence(text);
}

function runsOf(rows: readonly Row[], ends: (last: Row, row: Row) => boolean): Row[][] {
  const runs: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    if (index === 0 || ends(rows[index - 1], row)) runs.push([row]);
    else runs[runs.length - 1].push(row);
  }
  return runs;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
