import { TypeinError } from "../errors.ts";
import { PAGES_FORM, parsePages, parseRegion, REGION_FORM } from "../reader/choice.ts";
import type { Box, ReadingOptions, ReadingProgress } from "../reader/page.ts";
import { loadReaderAsset } from "./reader-assets.ts";
import { startReaderHelper, stopReaderHelper } from "./reader-helper.ts";

/** Where the reader finds its files and its second thread. */
export const NODE_READER: ReadingOptions = {
  loadAsset: loadReaderAsset,
  startHelper: startReaderHelper,
  stopHelper: stopReaderHelper,
};

/** The library's options for pictures and PDFs. */
export interface PictureOptions {
  /** From 1, as `"3,5-7"` or as numbers. */
  pages?: string | number | readonly number[];
  /** The part of each page to read, in pixels: `"X,Y,W,H"`, those four numbers, or a box. */
  region?: string | readonly number[] | Box;
  onProgress?(progress: ReadingProgress): void;
}

export function readingOptions({ pages, region, onProgress }: PictureOptions): ReadingOptions {
  const corners =
    typeof region === "object" && "x" in region ? [region.x, region.y, region.width, region.height] : region;
  return {
    ...NODE_READER,
    pages: parsed("pages", pages, parsePages, PAGES_FORM),
    region: parsed("region", corners, parseRegion, REGION_FORM),
    onProgress,
    cache: new Map(),
  };
}

function parsed<T>(name: string, given: unknown, parse: (text: string) => T | undefined, form: string): T | undefined {
  if (given === undefined) return undefined;
  const value = parse(String(given));
  if (value === undefined) throw new TypeinError("usage", `the option ${name} must be ${form}`);
  return value;
}
