import type { Dialect, Program } from "../../tokenizers/dialect.ts";

const latest = new WeakMap<Program, { dialect: Dialect; rows: readonly string[] }>();

/** What `list` writes. It is kept, since listing reads every line back, and choosing a model has often done it already. */
export function listedRows(dialect: Dialect, program: Program): readonly string[] {
  const known = latest.get(program);
  const rows = known?.dialect === dialect ? known.rows : dialect.list(program).lines;
  latest.set(program, { dialect, rows });
  return rows;
}
