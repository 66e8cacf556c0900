import { wrap } from "comlink";
import { READER_HELPER } from "../../../src/reader/assets.ts";
import type { Helper } from "../../../src/reader/recogniser/shared-reading.ts";

/** A worker within the reader's own, which ends when that does. If its script cannot be had, it is never ready. */
export async function startHelper(site: string): Promise<Helper | undefined> {
  if (navigator.hardwareConcurrency < 2) return undefined;
  const worker = new Worker(new URL(READER_HELPER, site), { type: "module" });
  worker.addEventListener("error", (event) => event.preventDefault());
  const remote = wrap<Helper>(worker);
  await remote([]);
  return (batch) => remote(batch);
}
