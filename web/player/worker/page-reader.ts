import { transfer } from "comlink";
import { TypeinError } from "../../../src/errors.ts";
import { sourceAmong } from "../../../src/intake/open-source.ts";
import { pageHoldings } from "../../../src/intake/picture/open-pictures.ts";
import type { CatalogueEntry, Source } from "../../../src/intake/source.ts";
import { READER_FOLDER } from "../../../src/reader/assets.ts";
import type { Box, Grey, Page, PageFile, PageRange, ReadingProgress } from "../../../src/reader/page.ts";
import { countPages, pictureOfPage, readPages } from "../../../src/reader/read-pages.ts";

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
  private readonly site: string;
  private readonly cache = new Map<string, Page>();
  private pages: Page[] = [];

  constructor(files: readonly PageFile[], site: string) {
    // The cache knows files by name, and a phone calls every photograph the same.
    const isRepeated = (name: string): boolean => files.filter(({ file }) => file === name).length > 1;
    this.files = files.map(({ file, bytes }, at) => ({ file: isRepeated(file) ? `${file} (${at + 1})` : file, bytes }));
    this.site = site;
  }

  async read(
    { pages, regions }: PageChoice,
    onProgress: (progress: ReadingProgress) => void,
  ): Promise<CatalogueEntry[]> {
    const options = { loadAsset: this.loadAsset, cache: this.cache, onProgress };
    this.pages = await readPages(this.files, { ...options, pages });
    for (const [at, { number }] of this.pages.entries()) {
      const region = regions.get(number);
      if (region) [this.pages[at]] = await readPages(this.files, { ...options, pages: [[number, number]], region });
    }
    return pageHoldings(this.pages, { file: this.files[0].file }).map(({ name, description, isBasic }, at) => ({
      number: at + 1,
      name,
      description,
      isBasic,
    }));
  }

  async listing(number: number, machine?: string): Promise<ListingOnPages> {
    const options = { file: this.files[0].file, machine, choice: String(number) };
    const { listing, reading, notes, ...source } = await sourceAmong(pageHoldings(this.pages, options), options);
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

  private readonly loadAsset = async (name: string): Promise<Uint8Array> => {
    const address = new URL(`${READER_FOLDER}/${name}`, this.site);
    const response = await fetch(address).catch(() => undefined);
    if (response?.ok) return new Uint8Array(await response.arrayBuffer());
    throw new TypeinError(
      "input",
      `${address} could not be loaded. The first picture needs a connection to this site.`,
    );
  };
}
