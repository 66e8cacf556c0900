import type { Grammar } from "../grammar.ts";
import { withoutCodes } from "../rows/codes.ts";
import { indentOf, splitRows, traceWhole } from "../text/traced.ts";
import type { Column } from "./columns.ts";
import { partOf } from "./print-row.ts";

/** Sets a magazine's checksums apart from the rows, as for a document's text. */
export function withCodesApart(column: Column, grammar: Grammar): Column {
  const printed = splitRows(traceWhole(column.rows.map(({ text }) => text).join("\n")));
  const { rows: bare, codes } = withoutCodes(printed, grammar);
  if (codes.size === 0) return column;
  const rows = bare.flatMap(({ text, offsets }) => {
    const index = printed.findLastIndex((row) => row.offsets[0] <= offsets[0]);
    const start = offsets[0] - printed[index].offsets[0];
    const code = codes.get(offsets[indentOf(text)])?.text;
    return partOf({ ...column.rows[index], code }, start, start + text.length);
  });
  return { ...column, rows };
}
