import { expect, it } from "vitest";
import { loadReaderAsset } from "../../src/node/reader-assets.ts";
import { readPages } from "../../src/reader/read-pages.ts";
import { asPng, snippet } from "../support/made-pages.ts";

it("keeps a long document's pages packed, and gives each as it would alone", async () => {
  const bytes = asPng(await snippet(["10 LET T=4", '20 PRINT "SUM ";T', "30 STOP"]));
  const files = ["a", "b", "c"].map((file) => ({ file, bytes }));
  const cache = new Map();
  const pages = await readPages(files, { loadAsset: loadReaderAsset, cache });
  expect([...cache.values()].map((page) => page instanceof Uint8Array)).toEqual([true, true, true]);
  const [alone] = await readPages(files, { loadAsset: loadReaderAsset, pages: [[3, 3]] });
  expect(alone.rows).toHaveLength(3);
  expect(pages[2]).toEqual(alone);
});
