import { TypeinError } from "../../errors.ts";
import type { Page, PageFile, ReadingOptions } from "../../reader/page.ts";
import { readPages } from "../../reader/read-pages.ts";
import { assemble, printGrammar } from "./assemble.ts";
import { pagesOf } from "./row-group.ts";

/** Parts a row of pictures wherever no listing runs on from one to the next. One that cannot be read stands alone. */
export async function documentsAmong(files: readonly PageFile[], options: ReadingOptions): Promise<PageFile[][]> {
  const pages: Page[] = [];
  for (const file of files) {
    try {
      for (const page of await readPages([file], options)) pages.push({ ...page, number: pages.length + 1 });
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
    }
  }
  const spans = assemble(pages, printGrammar()).map(({ lines }) =>
    pagesOf(lines).map((number) => files.findIndex(({ file }) => file === pages[number - 1].file)),
  );
  const documents: PageFile[][] = [];
  for (const [index, file] of files.entries()) {
    if (spans.some((span) => Math.min(...span) < index && Math.max(...span) >= index)) documents.at(-1)?.push(file);
    else documents.push([file]);
  }
  return documents;
}
