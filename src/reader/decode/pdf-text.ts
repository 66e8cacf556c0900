import { median } from "../layout/statistics.ts";
import { boxAround, type Point, union } from "../layout/transform.ts";
import type { Box, Cell, PageRow } from "../page.ts";
import { numbersFrom, type Pdfium } from "./pdfium.ts";

const INVISIBLE_TEXT = 3;
/** Text whose font does not say which characters it draws is read from its picture. */
const MOST_UNMAPPED = 0.02;

interface Glyph {
  text: string;
  /** In points, along its baseline and down the page from there. */
  start: number;
  end: number;
  baseline: number;
  size: number;
  box: Box;
}

/** A page's visible text, in the order in which it was set, which follows its columns. */
export function typesetRows(pdfium: Pdfium, page: number, width: number, height: number): PageRow[] {
  const onPage = (x: number, y: number): Point => {
    const [across, down] = numbersFrom(pdfium, Int32Array, 2, (places) =>
      pdfium._FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, ...places),
    );
    return [across, down];
  };
  const text = pdfium._FPDFText_LoadPage(page);
  const glyphs: Glyph[] = [];
  let unmapped = 0;
  for (let index = 0, count = pdfium._FPDFText_CountChars(text); index < count; index++) {
    if (pdfium._FPDFText_IsGenerated(text, index)) continue;
    if (pdfium._FPDFTextObj_GetTextRenderMode(pdfium._FPDFText_GetTextObject(text, index)) === INVISIBLE_TEXT) continue;
    unmapped += pdfium._FPDFText_HasUnicodeMapError(text, index);
    const [left, top, right, bottom] = numbersFrom(pdfium, Float32Array, 4, ([place]) =>
      pdfium._FPDFText_GetLooseCharBox(text, index, place),
    );
    const [x, y] = numbersFrom(pdfium, Float64Array, 2, (places) =>
      pdfium._FPDFText_GetCharOrigin(text, index, ...places),
    );
    const angle = pdfium._FPDFText_GetCharAngle(text, index);
    // A slanted face has an angle too.
    const quarters = Math.round(angle / (Math.PI / 2)) % 4;
    const [start, end, baseline, size] = [
      [x, right, -y, top - bottom],
      [-y, -bottom, -x, right - left],
      [-x, -left, y, top - bottom],
      [y, top, x, right - left],
    ][quarters];
    // PDFium takes a minus sign at the end of a row for a word's hyphen, and hides it.
    const code = pdfium._FPDFText_IsHyphen(text, index) ? 0x2d : pdfium._FPDFText_GetUnicode(text, index);
    const box = boxAround([onPage(left, top), onPage(right, bottom)]);
    glyphs.push({ text: code < 0x20 ? " " : String.fromCodePoint(code), start, end, baseline, size, box });
  }
  pdfium._FPDFText_ClosePage(text);
  if (unmapped > glyphs.length * MOST_UNMAPPED) return [];

  const rows: Glyph[][] = [];
  for (const [index, glyph] of glyphs.entries()) {
    const last = glyphs[index - 1];
    const goesOn = last && Math.abs(glyph.baseline - last.baseline) < last.size / 2 && glyph.end > last.start;
    if (goesOn) rows[rows.length - 1].push(glyph);
    else rows.push([glyph]);
  }
  return rows.filter((row) => row.some((glyph) => glyph.text.trim() !== "")).map(rowOf);
}

/** A gap that the typesetter made by moving along becomes the spaces that would fill it. */
function rowOf(glyphs: readonly Glyph[]): PageRow {
  const pitch = Math.max(0.5, median(glyphs.map(({ start, end }) => end - start)));
  const cells = glyphs.flatMap((glyph, index): Cell[] => {
    const gap = index > 0 ? (glyph.start - glyphs[index - 1].end) / pitch : 0;
    const spaces = gap > 0.3 ? Math.min(80, Math.max(1, Math.round(gap))) : 0;
    return [..." ".repeat(spaces), glyph.text].map((text) => ({
      readings: [{ text, probability: 1 }],
      box: glyph.box,
    }));
  });
  return {
    cells,
    box: union(glyphs.map(({ box }) => box)),
    left: glyphs[0].start,
    baseline: glyphs[0].baseline,
    pitch,
  };
}
