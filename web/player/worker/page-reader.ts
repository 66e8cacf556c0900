import { transfer } from "comlink";
import { TypeinError } from "../../../src/errors.ts";
import { sourceAmong } from "../../../src/intake/open-source.ts";
import { findListings, pageHoldings } from "../../../src/intake/picture/open-pictures.ts";
import type { CatalogueEntry, Source } from "../../../src/intake/source.ts";
import type { Box, Grey, KeptPage, LoadAsset, PageFile, PageRange, ReadingProgress } from "../../../src/reader/page.ts";
import { countPages, pictureOfPage, readPages } from "../../../src/reader/read-pages.ts";
import type { Helper } from "../../../src/reader/recogniser/shared-reading.ts";
import { assetsAt } from "./fetch-asset.ts";
import { startHelper } from "./start-helper.ts";

export interface PageChoice {
  pages?: readonly PageRange[];
  /** By page number, the part to read where it is not the whole. */
  regions: ReadonlyMap<number, Box>;
}

export interface ListingOnPages extends Pick<Source, "reading" | "notes"> {
  machine: string;
  text: string;
  notation?: string;
}

/** Reads one set of pictures. It has a worker of its own, which is ended to stop it or to free its memory. */
export class PageReader {
  private readonly files: readonly PageFile[];
  private readonly loadAsset: LoadAsset;
  private readonly cache = new Map<string, KeptPage>();
  private readonly site: string;
  private found = findListings([]);
  private helper?: Promise<Helper | undefined>;

  constructor(files: readonly PageFile[], site: string) {
    // The cache knows files by name, and a phone calls every photograph the same.
    const isRepeated = (name: string): boolean => files.filter(({ file }) => file === name).length > 1;
    this.files = files.map(({ file, bytes }, at) => ({ file: isRepeated(file) ? `${file} (${at + 1})` : file, bytes }));
    this.loadAsset = assetsAt(site);
    this.site = site;
  }

  async read(
    { pages, regions }: PageChoice,
    onProgress: (progress: ReadingProgress) => void,
  ): Promise<CatalogueEntry[]> {
    const options = { loadAsset: this.loadAsset, cache: this.cache, onProgress, startHelper: () => this.oneHelper() };
    const read = await readPages(this.files, { ...options, pages });
    for (const [at, { number }] of read.entries()) {
      const region = regions.get(number);
      if (region) [read[at]] = await readPages(this.files, { ...options, pages: [[number, number]], region });
    }
    this.found = findListings(read);
    return pageHoldings(this.found, { file: this.files[0].file }).map(({ name, description, isBasic }, at) => ({
      number: at + 1,
      name,
      description,
      isBasic,
    }));
  }

  async listing(number: number, machine?: string): Promise<ListingOnPages> {
    const options = { file: this.files[0].file, machine, choice: String(number) };
    const { listing, reading, notes, ...source } = await sourceAmong(pageHoldings(this.found, options), options);
    const text = `${listing?.corrected.join("\n") ?? ""}\n`;
    return { machine: source.machine.name, text, notation: listing?.notation, reading, notes };
  }

  pageCount(): Promise<number> {
    return countPages(this.files, this.loadAsset);
  }

  async picture(number: number): Promise<{ width: number; height: number; picture: Grey }> {
    const { width, height, picture } = await pictureOfPage(this.files, number, this.loadAsset);
    if (!picture) throw new TypeinError("input", `Page ${number} cannot be drawn.`);
    return transfer({ width, height, picture }, [picture.pixels.buffer]);
  }

  private oneHelper(): Promise<Helper | undefined> {
    this.helper ??= startHelper(this.site);
    return this.helper;
  }
}
