import { isCustomRomFor } from "./manifest.ts";

export interface RomImage {
  /** As in `roms/manifest.json`. */
  name: string;
  bytes: Uint8Array;
}

/** The images that a machine runs on, by slot name. */
export type Firmware = Readonly<Record<string, RomImage>>;

/** The images that can fill each of a machine's slots, the preferred one first. */
export type FirmwareSlots = Readonly<Record<string, readonly string[]>>;

/** Fills each slot with its most preferred image among those at hand, and names the last resort of any left empty. */
export function chooseFirmware(
  slots: FirmwareSlots,
  available: readonly RomImage[],
): { firmware: Firmware; missing: string[] } {
  const firmware: Record<string, RomImage> = {};
  const missing: string[] = [];
  for (const [slot, names] of Object.entries(slots)) {
    const [image] = names.flatMap((name) => [
      ...available.filter((candidate) => isCustomRomFor(name, candidate.name)),
      ...available.filter((candidate) => candidate.name === name),
    ]);
    if (image) firmware[slot] = image;
    else missing.push(names[names.length - 1]);
  }
  return { firmware, missing };
}
