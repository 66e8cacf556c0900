import type { Grammar } from "../grammar.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { applyEdits, type Edit, editsFor, slice, type Traced } from "../text/traced.ts";

const FENCE = /^\s*(```|~~~)/;
const FENCE_BEFORE_LINE = /^\s*```(?=\d+ )/;
const FENCE_AFTER_LINE = /(?<=[^`\s]) ?```\s{0,9}$/;
const QUOTED = /^ {0,3}(> ?){1,9}/;
const BULLETED_CODE = /^\s*[-*+] (?=`\d)/;
const EMPHASISED_LINE = /^(\s*(\*\*|__))(\d+ .*)\2\s*$/;
const INLINE_CODE = /^(\s*`)(\d[^`]*)`\s*$/;
/** One `#` is also how listings mark a comment, so it is a heading only in a document that fences its code. */
const HEADING = /^#{2,6} (?=\w)/;
const TOP_HEADING = /^# (?=\w)/;
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&nbsp;": " " };
const ESCAPE = /\\[!-/:-@[-`{-~]|&(lt|gt|amp|quot|nbsp);|\*\*[A-Z]{2,12}( [A-Z]{2,12}){0,3}\*\*/g;
const HARD_BREAK = /(?<=\S)( {2}|\\)$/;
const ESCAPED_ROWS_TRIED = 50;

export interface BareRows {
  rows: Traced[];
  /** The offsets of the characters that had been escaped. */
  unescaped: Set<number>;
}

/** Takes the marks of Markdown and of quoted mail off the rows, so that code is bare and headings are prose. */
export function withoutMarkdown(rows: readonly Traced[], file: string, grammar: Grammar): BareRows {
  // A wrapped line may go on with ">", so the mark counts only on two rows together, or before a line number.
  const isMail = (index: number): boolean => QUOTED.test(rows[index]?.text ?? "");
  const unquoted = rows.map((row, index) =>
    isMail(index - 1) || isMail(index + 1) || (/^> \d+ /.test(row.text) && !rows[index - 1]?.text)
      ? dropMatch(row, QUOTED)
      : row,
  );
  const fencesCode = unquoted.some((row) => FENCE.test(row.text));
  const running = new Set<Traced>();
  let fenced = false;
  const bareRows = unquoted.map((row) => {
    if (FENCE.test(row.text)) {
      fenced = !fenced;
      if (!FENCE_BEFORE_LINE.test(row.text)) return slice(row, 0, 0);
    }
    if (fenced) {
      const code = dropMatch(row, FENCE_BEFORE_LINE);
      const end = FENCE_AFTER_LINE.exec(code.text)?.index;
      fenced = end === undefined;
      return slice(code, 0, end);
    }
    const bare = dropMatch(dropMatch(fencesCode ? dropMatch(row, TOP_HEADING) : row, HEADING), BULLETED_CODE);
    const code = INLINE_CODE.exec(bare.text);
    if (code) return slice(bare, code[1].length, code[1].length + code[2].length);
    const [, mark, , line] = EMPHASISED_LINE.exec(bare.text) ?? [];
    const plain = line ? slice(bare, mark.length, mark.length + line.length) : bare;
    running.add(plain);
    return plain;
  });
  return withoutEscapes(bareRows, running, /\.(md|markdown)$/i.test(file), grammar);
}

/**
 * A backslash is also the CPC's division and the start of many a notation's escapes, so it is Markdown's only in a
 * file of that name, or in one where taking it away mends a line.
 */
function withoutEscapes(rows: Traced[], running: Set<Traced>, isNamedSo: boolean, grammar: Grammar): BareRows {
  const unescaped = new Set<number>();
  const editsOf = ({ text }: Traced): Edit[] =>
    editsFor(text, ESCAPE, (found) => (found[0] === "*" ? found.slice(2, -2) : (ENTITIES[found] ?? found[1]))).filter(
      // Manuals print keywords in bold, but two stars are also the ZX81's power.
      (edit) => text[edit.start] !== "*" || (grammar.isKeyword(edit.text.split(" ")[0]) && !isQuoted(text, edit.start)),
    );
  const isMended = (row: Traced): boolean =>
    !grammar.judge(row.text).sound && grammar.judge(applyEdits(row, editsOf(row)).text).sound;
  const escapedLines = [...running].filter(({ text }) => /^\s*\d/.test(text) && text.search(ESCAPE) >= 0);
  const needsIt = escapedLines.slice(0, ESCAPED_ROWS_TRIED).some(isMended);
  if (!needsIt && !isNamedSo) return { rows, unescaped };
  const plain = rows.map((row) => {
    const isIndentedCode = /^ {4}/.test(row.text) && !needsIt;
    if (!running.has(row) || isIndentedCode) return row;
    const edits = editsOf(row);
    for (const { start } of edits) unescaped.add(row.offsets[start]);
    const end = row.text.endsWith("\\\\") ? undefined : HARD_BREAK.exec(row.text)?.index;
    return applyEdits(slice(row, 0, end), edits);
  });
  return { rows: plain, unescaped };
}

function isQuoted(text: string, index: number): boolean {
  return text.slice(Math.max(0, index - MAX_LINE_LENGTH), index).split(/(?<!\\)"/).length % 2 === 0;
}

function dropMatch(row: Traced, prefix: RegExp): Traced {
  const match = prefix.exec(row.text);
  return match ? slice(row, match[0].length) : row;
}
