import type { Remote } from "comlink";
import type { PageFile } from "../../../src/reader/page.ts";
import type { PageReader } from "../../player/worker/page-reader.ts";
import { startWorker } from "../../player/workers.ts";
import { SITE } from "../exhibits.ts";
import { readFile } from "../store/files.ts";
import type { FileRef } from "../store/records.ts";
import { bitmapOf, type PagePicture, type PagePictures } from "./page-canvas.ts";
import type { ProofPage } from "./proof.ts";

export interface StartedReader {
  reader: Promise<Remote<PageReader>>;
  terminate(): void;
}

export function startReader(files: readonly PageFile[]): StartedReader {
  const { services, failed, terminate } = startWorker(SITE);
  return { reader: Promise.race([services.pageReader(files, SITE.href), failed]), terminate };
}

export async function pictureFrom({ reader }: StartedReader, number: number, turns = 0): Promise<PagePicture> {
  const { width, height, picture } = await (await reader).picture(number);
  return { number, width, height, turns, bitmap: await bitmapOf(picture) };
}

export async function picturesOf(files: readonly FileRef[], pages: readonly ProofPage[]): Promise<PagePictures> {
  const started = startReader(await Promise.all(files.map(readFile)));
  try {
    const pictures = await Promise.all(pages.map(({ number, turns }) => pictureFrom(started, number, turns)));
    return new Map(pictures.map((picture) => [picture.number, picture]));
  } finally {
    started.terminate();
  }
}
