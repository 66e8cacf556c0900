import { slice, type Traced } from "./traced.ts";

const FENCE = /^\s*(```|~~~)/;
const QUOTED = /^ {0,3}(> ?){1,9}/;
const BULLETED_CODE = /^\s*[-*+] (?=`\d)/;
const INLINE_CODE = /^(\s*`)(\d[^`]*)`\s*$/;
/** One `#` is also how listings mark a comment, so it is a heading only in a document that fences its code. */
const HEADING = /^#{2,6} (?=\w)/;
const TOP_HEADING = /^# (?=\w)/;

/** Takes the marks of Markdown and of quoted mail off the rows, so that code is bare and headings are prose. */
export function withoutMarkdown(rows: readonly Traced[]): Traced[] {
  // A wrapped line may go on with ">", so the mark counts only on two rows together, or before a line number.
  const isQuoted = (index: number): boolean => QUOTED.test(rows[index]?.text ?? "");
  const unquoted = rows.map((row, index) =>
    isQuoted(index - 1) || isQuoted(index + 1) || (/^> \d+ /.test(row.text) && !rows[index - 1]?.text)
      ? dropMatch(row, QUOTED)
      : row,
  );
  const fencesCode = unquoted.some((row) => FENCE.test(row.text));
  let fenced = false;
  return unquoted.map((row) => {
    if (FENCE.test(row.text)) {
      fenced = !fenced;
      return slice(row, 0, 0);
    }
    if (fenced) return row;
    const bare = dropMatch(dropMatch(fencesCode ? dropMatch(row, TOP_HEADING) : row, HEADING), BULLETED_CODE);
    const code = INLINE_CODE.exec(bare.text);
    return code ? slice(bare, code[1].length, code[1].length + code[2].length) : bare;
  });
}

function dropMatch(row: Traced, prefix: RegExp): Traced {
  const match = prefix.exec(row.text);
  return match ? slice(row, match[0].length) : row;
}
