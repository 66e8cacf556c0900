import { TypeinError } from "../../src/errors.ts";
import { chooseFirmware, type Firmware, type FirmwareSlots, type RomImage } from "../../src/firmware/firmware.ts";
import { isCustomRomFor, ROMS, type RomDescription, romNamed, romWithHash } from "../../src/firmware/manifest.ts";
import type { FirmwareSource } from "../../src/session/session.ts";

/** A network that has stalled never fails by itself. */
const FETCH_PATIENCE_MS = 20_000;

export interface RomSupplyHost {
  /** Holds `NAME.rom`. */
  folder: URL;
  /** What is known to be in the folder. Without it, only the published images are looked for. */
  listed?(): readonly string[] | undefined;
  stored?(): RomImage[];
  onFetched?(image: RomImage): void;
  /** Asks the user for files, of which one must be among `fitting`, and gives `undefined` if they decline. */
  ask?(rom: RomDescription, fitting: readonly string[]): Promise<RomImage[] | undefined>;
}

/** The known image that these bytes are. Browsers hash only on HTTPS; elsewhere the size of `expected` must do. */
export async function identifyRom(bytes: Uint8Array, expected?: RomDescription): Promise<RomImage | undefined> {
  if (!crypto.subtle) return expected?.size === bytes.length ? { name: expected.name, bytes } : undefined;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes.slice()));
  const rom = romWithHash(Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  return rom && { name: rom.name, bytes };
}

/** Every known image among the files that the user has chosen when asked for `rom`: a machine may need several. */
export async function romsAmong(files: readonly File[], rom: RomDescription): Promise<RomImage[]> {
  const sized = files.filter((file) => ROMS.some(({ size }) => size === file.size));
  const images = await Promise.all(
    sized.map(async (file) => identifyRom(new Uint8Array(await file.arrayBuffer()), rom)),
  );
  return images.filter((image) => image !== undefined);
}

/** Finds firmware among what the user has stored, then beside the page, and last of all asks for it. */
export class RomSupply implements FirmwareSource {
  private readonly host: RomSupplyHost;
  private readonly obtained: RomImage[] = [];

  constructor(host: RomSupplyHost) {
    this.host = host;
  }

  async firmwareFor(slots: FirmwareSlots): Promise<Firmware> {
    const atHand = (): RomImage[] => [...(this.host.stored?.() ?? []), ...this.obtained];
    const wanted = this.namesToFetch(slots).filter((name) => !atHand().some((image) => image.name === name));
    await Promise.all(wanted.map((name) => this.fetchImage(name)));
    for (;;) {
      const { firmware, missing } = chooseFirmware(slots, atHand());
      const rom = romNamed(missing[0]);
      if (!rom) return firmware;
      const supplied = await this.host.ask?.(rom, Object.values(slots).find((names) => names.includes(rom.name)) ?? []);
      if (!supplied)
        throw new TypeinError("firmware", `This machine needs ${rom.name}.rom (${rom.title}), which is not here.`);
      this.obtained.push(...supplied);
    }
  }

  private namesToFetch(slots: FirmwareSlots): string[] {
    const listed = this.host.listed?.();
    const names = Object.values(slots).flat();
    if (!listed) return names.filter((name) => romNamed(name)?.package);
    return listed.filter((candidate) => names.some((name) => candidate === name || isCustomRomFor(name, candidate)));
  }

  /** A missing or wrong file is no failure yet, since the user is asked next. */
  private async fetchImage(name: string): Promise<void> {
    const bytes = await fetch(new URL(`${name}.rom`, this.host.folder), {
      signal: AbortSignal.timeout(FETCH_PATIENCE_MS),
    })
      .then(async (response) => (response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined))
      .catch(() => undefined);
    if (!bytes) return;
    const rom = romNamed(name);
    const image = rom ? await identifyRom(bytes, rom) : { name, bytes };
    if (!image) return;
    this.obtained.push(image);
    if (rom?.package) this.host.onFetched?.(image);
  }
}
