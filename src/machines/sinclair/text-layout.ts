import type { TextLayout } from "../machine.ts";

const CELL = 8;

/** 24 rows of 32 cells, from a corner of the picture. */
export function textLayoutAt(x: number, y: number): TextLayout {
  const firstCells = Array.from({ length: 24 }, (_, row) => ({ x, y: y + row * CELL, width: CELL, height: CELL }));
  return { area: { x, y, width: 32 * CELL, height: 24 * CELL }, firstCells };
}
