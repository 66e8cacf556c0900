export interface RomImage {
  /** As in `roms/manifest.json`. */
  name: string;
  bytes: Uint8Array;
}

/** The images that a machine runs on, by slot name. */
export type Firmware = Readonly<Record<string, RomImage>>;

/** The images that can fill each of a machine's slots, the preferred one first. */
export type FirmwareSlots = Readonly<Record<string, readonly string[]>>;
