/** What was read of a page is half a megabyte of small objects. Packed, it is a few thousand bytes. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { KeptPage, Page } from "./page.ts";

export function packed(page: Page): KeptPage {
  return deflateSync(strToU8(JSON.stringify(page)), { level: 1 }).slice();
}

export function unpacked(page: KeptPage): Page {
  return page instanceof Uint8Array ? JSON.parse(strFromU8(inflateSync(page))) : page;
}
