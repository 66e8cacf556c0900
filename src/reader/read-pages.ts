import { TypeinError } from "../errors.ts";
import type { PdfPage } from "./decode/pdf.ts";
import { pictureFormat } from "./formats.ts";
import { cropped } from "./layout/raster.ts";
import { compose, mapBox, scaling, shift, union } from "./layout/transform.ts";
import { packed, unpacked } from "./packed-page.ts";
import type { Box, KeptPage, LoadAsset, Page, PageFile, PageRow, ReadingOptions } from "./page.ts";
import { readPicture } from "./read-picture.ts";
import { loadRecogniser } from "./recogniser/recogniser.ts";

/** In pixels. A smaller picture is read before a second thread could start. */
const WORTH_A_HELPER = 1_500_000;
const MOST_UNPACKED = 2;

/** A page that has not been decoded yet. */
interface Leaf {
  file: string;
  /** In its file, from 0. */
  index: number;
  open(isAlwaysDrawn?: boolean): PdfPage | Promise<PdfPage>;
}

/** The reader's entry point. It holds one page's pixels at a time. */
export async function readPages(files: readonly PageFile[], options: ReadingOptions): Promise<Page[]> {
  return (await readAndKeep(files, options)).map(({ page, number }) => ({ ...unpacked(page), number }));
}

/** A long document's pages stay packed until the memory of its decoder and its second thread is free. */
async function readAndKeep(
  files: readonly PageFile[],
  options: ReadingOptions,
): Promise<{ page: KeptPage; number: number }[]> {
  const leaves: Leaf[] = [];
  for (const file of files) leaves.push(...(await leavesOf(file, options.loadAsset)));
  const numbers = chosenNumbers(leaves.length, files, options);
  const pages: { page: KeptPage; number: number }[] = [];
  for (const [index, number] of numbers.entries()) {
    let reported = -1;
    const report = (share: number): void => {
      if (share > reported)
        options.onProgress?.({ page: index + 1, pages: numbers.length, done: (index + share) / numbers.length });
      reported = Math.max(reported, share);
    };
    const leaf = leaves[number - 1];
    const key = JSON.stringify([leaf.file, leaf.index, options.region]);
    let page = options.cache?.get(key);
    if (!page) {
      report(0);
      page = await readLeaf(leaf, number, options, report);
      if (numbers.length > MOST_UNPACKED) page = packed(page);
      options.cache?.set(key, page);
      report(1);
    }
    pages.push({ page, number });
  }
  if (numbers.length > MOST_UNPACKED) await options.stopHelper?.();
  return pages;
}

export async function countPages(files: readonly PageFile[], load: LoadAsset): Promise<number> {
  let count = 0;
  for (const file of files) count += (await leavesOf(file, load)).length;
  return count;
}

/** A page as it looks, for showing beside what was read. Its picture may be at a smaller scale than its boxes. */
export async function pictureOfPage(files: readonly PageFile[], number: number, load: LoadAsset): Promise<PdfPage> {
  const leaves: Leaf[] = [];
  for (const file of files) if (leaves.length < number) leaves.push(...(await leavesOf(file, load)));
  return leaves[number - 1].open(true);
}

async function leavesOf({ file, bytes }: PageFile, load: LoadAsset): Promise<Leaf[]> {
  const format = pictureFormat(bytes);
  if (!format) throw new TypeinError("input", `${file}: this is not a PNG, JPEG or WebP picture, or a PDF`);
  if (format === "pdf") {
    const pdf = await (await import("./decode/pdf.ts")).Pdf.open(bytes, file, load);
    return Array.from({ length: pdf.pageCount }, (_, index) => ({
      file,
      index,
      open: (isAlwaysDrawn) => pdf.page(index, isAlwaysDrawn),
    }));
  }
  const open = async (): Promise<PdfPage> => {
    const picture = await (await import("./decode/picture.ts")).decodePicture(bytes, format, file, load);
    return { width: picture.width, height: picture.height, rows: [], picture };
  };
  return [{ file, index: 0, open }];
}

function chosenNumbers(count: number, files: readonly PageFile[], { pages = [[1, count]] }: ReadingOptions): number[] {
  const beyond = pages.flat().find((number) => number > count && Number.isFinite(number));
  if (beyond !== undefined) {
    const names = files.map(({ file }) => file).join(", ");
    throw new TypeinError("usage", `${names}: there is no page ${beyond}: the last is ${count}`);
  }
  const numbers = pages.flatMap(([first, last]) =>
    Array.from({ length: Math.min(last, count) - first + 1 }, (_, index) => first + index),
  );
  return [...new Set(numbers)];
}

async function readLeaf(
  { file, open }: Leaf,
  number: number,
  options: ReadingOptions,
  report: (share: number) => void,
): Promise<Page> {
  const { width, height, rows: text, picture } = await open();
  const region = options.region ? clipped(options.region, width, height) : { x: 0, y: 0, width, height };
  if (region.width < 1 || region.height < 1) {
    throw new TypeinError(
      "usage",
      `${file}: the region is outside page ${number}, which is ${width} by ${height} pixels`,
    );
  }
  const typeset = options.region ? text.flatMap((row) => partWithin(row, region)) : text;
  const page = { number, file, width, height, turns: 0, typeset, rows: [] };
  if (!picture) return page;

  const scale = picture.width / width;
  const part = clipped(mapBox(scaling(scale), region), picture.width, picture.height);
  const isLarge = part.width * part.height > WORTH_A_HELPER;
  const helper = isLarge ? options.startHelper?.().catch(() => undefined) : undefined;
  const means = { recogniser: await loadRecogniser(options.loadAsset), helper, report };
  const { turns, rows } = await readPicture(options.region ? cropped(picture, part) : picture, means);
  const toPage = compose(scaling(1 / scale), shift(part.x, part.y));
  const place = <T extends { box: Box }>(it: T): T => ({ ...it, box: clipped(mapBox(toPage, it.box), width, height) });
  const placed = rows.map((row) => ({ ...place(row), cells: row.cells.map(place) }));
  return { ...page, turns, rows: placed.filter(({ box }) => !typeset.some((row) => isCentredIn(box, row.box))) };
}

function clipped(box: Box, width: number, height: number): Box {
  const [x, y] = [Math.max(0, box.x), Math.max(0, box.y)];
  const [right, bottom] = [Math.min(width, box.x + box.width), Math.min(height, box.y + box.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

function isCentredIn({ x, y, width, height }: Box, outer: Box): boolean {
  const [across, down] = [x + width / 2 - outer.x, y + height / 2 - outer.y];
  return across >= 0 && across < outer.width && down >= 0 && down < outer.height;
}

function partWithin(row: PageRow, region: Box): PageRow[] {
  const cells = row.cells.filter(({ box }) => isCentredIn(box, region));
  if (cells.length === 0) return [];
  const left = row.left + row.cells.indexOf(cells[0]) * row.pitch;
  return [{ ...row, cells, left, box: union(cells.map(({ box }) => box)) }];
}
