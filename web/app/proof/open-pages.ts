import { signal } from "@preact/signals";
import type { PageFile } from "../../../src/reader/page.ts";
import { goTo } from "../route.ts";

export interface PagesInHand {
  files: readonly PageFile[];
  /** Whether to open the listing at once, if the pages hold just one. */
  opensAtOnce: boolean;
}

export const pagesInHand = signal<PagesInHand | undefined>(undefined);

export function openPages(files: readonly PageFile[], opensAtOnce = true): void {
  pagesInHand.value = { files, opensAtOnce };
  goTo("read");
}
