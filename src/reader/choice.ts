import type { Box, PageRange } from "./page.ts";

export const PAGES_FORM = "page numbers from 1 and ranges of them, such as 3,5-7";
export const REGION_FORM = "X,Y,WIDTH,HEIGHT in whole pixels, such as 100,400,900,1200";

/** Undefined unless the text is in `PAGES_FORM`. A range with no end goes on to the last page. */
export function parsePages(text: string): PageRange[] | undefined {
  const ranges = text.split(",").map((part): PageRange => {
    const [, first, dash, last] = /^\s*(\d{1,9})\s*(?:(-)\s*(\d{1,9})?\s*)?$/.exec(part) ?? [];
    return [Number(first), Number(dash ? (last ?? Number.POSITIVE_INFINITY) : first)];
  });
  return ranges.every(([first, last]) => first >= 1 && last >= first) ? ranges : undefined;
}

/** Undefined unless the text is in `REGION_FORM`. */
export function parseRegion(text: string): Box | undefined {
  if (!/^\d{1,9}(,\d{1,9}){3}$/.test(text.replaceAll(" ", ""))) return undefined;
  const [x, y, width, height] = text.split(",").map(Number);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
