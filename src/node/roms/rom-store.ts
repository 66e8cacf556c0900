import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { TypeinError } from "../../errors.ts";
import { chooseFirmware, type Firmware, type FirmwareSlots, type RomImage } from "../../firmware/firmware.ts";
import { customRomName, isCustomRomFor, ROMS, romNamed, romWithHash } from "../../firmware/manifest.ts";
import { causeOf, isFolder, readBytes, sha256, writeAtomically } from "../files.ts";
import { defaultRomFolder } from "../locations.ts";

/** A folder of ROM images, known by their hashes under any file name. */
export class RomStore {
  readonly folder: string;
  /** A folder that the user names is theirs: only `fetch` downloads into it. */
  private readonly isUsersOwn: boolean;
  private readonly progress: (message: string) => void;
  private known?: RomImage[];

  constructor(folder: string | undefined, progress: (message: string) => void = () => {}) {
    this.folder = folder ?? defaultRomFolder();
    this.isUsersOwn = folder !== undefined;
    this.progress = progress;
  }

  images(): RomImage[] {
    this.known ??= (isFolder(this.folder) ? readdirSync(this.folder).sort() : []).flatMap((file) =>
      this.identify(file),
    );
    return this.known;
  }

  /** Obtains what is missing on first use. */
  async firmwareFor(slots: FirmwareSlots): Promise<Firmware> {
    await this.require(chooseFirmware(slots, this.images()).missing);
    return chooseFirmware(slots, this.images()).firmware;
  }

  /** Throws unless all these images are at hand, or can be obtained. */
  async require(names: readonly string[]): Promise<void> {
    if (this.isUsersOwn) this.failIfMissing(names, []);
    else await this.fetch(names);
  }

  async fetch(names: readonly string[]): Promise<void> {
    const missing = this.missing(names);
    if (missing.length === 0) return;
    this.failIfUnwritable(missing);
    for (const damage of this.damageTo(missing)) this.progress(`${damage}, and is fetched again`);
    const { fetchRoms } = await import("./fetch-roms.ts");
    const failures = await fetchRoms({ names: missing, folder: this.folder, progress: this.progress });
    this.known = undefined;
    this.failIfMissing(missing, failures);
  }

  /** Stores an image and returns its name. One with an unknown hash is taken only in the place that `slot` names. */
  add(bytes: Uint8Array, file: string, slot?: string): string {
    const known = romWithHash(sha256(bytes))?.name;
    if (known && slot !== undefined && slot !== known) {
      throw new TypeinError(
        "usage",
        `${file}: is the known image ${known}, and takes no other place: leave out --slot`,
      );
    }
    const name = known ?? nameForUnknown(bytes, file, slot);
    const replaced = this.images().filter((image) => isCustomRomFor(slot ?? name, image.name) && image.name !== name);
    writeAtomically(this.pathOf(name), bytes);
    for (const image of replaced) rmSync(this.pathOf(image.name));
    this.known = undefined;
    return name;
  }

  private pathOf(name: string): string {
    return join(this.folder, `${name}.rom`);
  }

  private missing(names: readonly string[]): string[] {
    return names.filter((name) => !this.images().some((image) => image.name === name));
  }

  private identify(file: string): RomImage[] {
    const path = join(this.folder, file);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || !ROMS.some((rom) => rom.size === stats.size)) return [];
    const bytes = readBytes(path);
    const hash = sha256(bytes);
    const custom = ROMS.map((rom) => customRomName(rom.name, hash)).find((name) => file === `${name}.rom`);
    const name = romWithHash(hash)?.name ?? custom;
    return name ? [{ name, bytes }] : [];
  }

  /** Of images that are missing: the files that stand in their places. */
  damageTo(names: readonly string[]): string[] {
    return ROMS.filter(({ name }) => names.includes(name)).flatMap(({ name, size }) => {
      const path = this.pathOf(name);
      if (!existsSync(path)) return [];
      const found = statSync(path).size;
      const cause = found === size ? "its SHA-256 is wrong" : `it has ${found} bytes, not ${size}`;
      return [`${path} is corrupt or another ROM (${cause})`];
    });
  }

  /** Before any download, which would be wasted. */
  private failIfUnwritable(missing: readonly string[]): void {
    try {
      mkdirSync(this.folder, { recursive: true });
      accessSync(this.folder, constants.W_OK);
    } catch (error) {
      const lines = [
        `firmware is missing: ${missing.join(", ")}`,
        ...this.damageTo(missing).map((damage) => `  ${damage}`),
        `It cannot be stored, since ${this.folder} cannot be written: ${causeOf(error)}.`,
        `Make that folder writable, or name another with ${this.isUsersOwn ? "--roms" : "TYPEIN_ROMS"}.`,
      ];
      throw new TypeinError("firmware", lines.join("\n"), { cause: error });
    }
  }

  private failIfMissing(names: readonly string[], failures: readonly string[]): void {
    const missing = this.missing(names);
    if (missing.length === 0) return;
    const roms = ROMS.filter((rom) => missing.includes(rom.name));
    const fetchCommand = `typein roms fetch${this.isUsersOwn ? ` --roms ${this.folder}` : ""}`;
    const lines = [
      `firmware is missing: ${missing.join(", ")}`,
      ...this.damageTo(missing).map((damage) => `  ${damage}`),
      ...failures.map((failure) => `  could not use ${failure}`),
      `Run "${fetchCommand}" with a network connection, or put each file in its place:`,
      ...roms.map((rom) => `  ${this.pathOf(rom.name)}: ${rom.title}, ${rom.size} bytes, SHA-256 ${rom.sha256}`),
    ];
    throw new TypeinError("firmware", lines.join("\n"));
  }
}

function nameForUnknown(bytes: Uint8Array, file: string, slot: string | undefined): string {
  if (slot === undefined) {
    const fitting = ROMS.filter((rom) => rom.size === bytes.length).map((rom) => rom.name);
    const advice = fitting.length
      ? `to use it all the same, name its place with --slot: ${fitting.join(", ")}`
      : `no ROM here has ${bytes.length} bytes`;
    throw new TypeinError("input", `${file}: not a known ROM image (SHA-256 ${sha256(bytes)}); ${advice}`);
  }
  const rom = romNamed(slot);
  if (!rom) throw new TypeinError("usage", `there is no slot "${slot}": "typein roms" lists them`);
  if (rom.size !== bytes.length) {
    throw new TypeinError("input", `${file}: has ${bytes.length} bytes, but ${slot} has ${rom.size}`);
  }
  return customRomName(slot, sha256(bytes));
}
