import type { TextLayout } from "../machine.ts";

const CELL = 8;

/** 24 rows of cells, from a corner of the picture. */
export function textLayoutAt(x: number, y: number, columns = 32): TextLayout {
  const firstCells = Array.from({ length: 24 }, (_, row) => ({ x, y: y + row * CELL, width: CELL, height: CELL }));
  return { area: { x, y, width: columns * CELL, height: 24 * CELL }, firstCells };
}
