import type { Remote } from "comlink";
import type { PageFile } from "../../../src/reader/page.ts";
import type { PageReader } from "../../player/worker/page-reader.ts";
import { startWorker } from "../../player/workers.ts";
import { SITE } from "../exhibits.ts";
import { bitmapOf, type PagePicture } from "./page-canvas.ts";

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
