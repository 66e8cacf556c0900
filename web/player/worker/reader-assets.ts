import { fileFingerprint } from "../../../src/exhibits/fingerprint.ts";
import type { Original } from "../../../src/intake/exhibit/original.ts";
import { pictureFormat } from "../../../src/reader/formats.ts";
import type { KeptPage, ReadingOptions } from "../../../src/reader/page.ts";
import { assetsAt } from "./fetch-asset.ts";

let latest = { pictures: "", cache: new Map<string, KeptPage>() };

/** For an exhibit's original. Its pages are kept as read, since every restart and replay opens it again. */
export function readerFor(site: string, original: Pick<Original, "bytes" | "overlays">): ReadingOptions {
  const files = [original, ...(original.overlays ?? [])].map(({ bytes }) => bytes);
  const pictures = files.filter(pictureFormat).map(fileFingerprint).join();
  if (pictures && pictures !== latest.pictures) latest = { pictures, cache: new Map() };
  return { loadAsset: assetsAt(site), cache: latest.cache };
}
