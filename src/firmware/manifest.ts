import manifest from "../../roms/manifest.json" with { type: "json" };

export interface RomDescription {
  name: string;
  title: string;
  size: number;
  sha256: string;
  terms: string;
  /** The published package that carries it; absent from an image that only the user can supply. */
  package?: string;
  /** In hexadecimal. */
  firstBytes?: string;
}

export interface RomPackage {
  /** `NAME@VERSION` on npm. */
  npm?: string;
  /** `NAME/SUITE` in Debian's `contrib`. */
  debian?: string;
  url?: string;
  /** The archive inside the package that holds `member`. */
  within?: string;
  member: string;
}

interface Terms {
  exportable: boolean;
  text: string;
}

export const ROMS: readonly RomDescription[] = manifest.images;
export const ROM_PACKAGES: Readonly<Record<string, RomPackage>> = manifest.packages;
const TERMS: Readonly<Record<string, Terms>> = manifest.terms;

const CUSTOM_MARK = ".custom-";

export function romWithHash(sha256: string): RomDescription | undefined {
  return ROMS.find((rom) => rom.sha256 === sha256);
}

export function romNamed(name: string): RomDescription | undefined {
  return ROMS.find((rom) => rom.name === name);
}

/** The name of an unknown image that the user put in a known one's place. It carries the hash, as runs report it. */
export function customRomName(slot: string, sha256: string): string {
  return `${slot}${CUSTOM_MARK}${sha256.slice(0, 8)}`;
}

export function isCustomRomFor(slot: string, name: string): boolean {
  return name.startsWith(slot + CUSTOM_MARK);
}

export function termsOf(rom: RomDescription): string {
  return TERMS[rom.terms].text;
}

/** The images that may be put beside a page. */
export function exportableRoms(): RomDescription[] {
  return ROMS.filter((rom) => TERMS[rom.terms].exportable);
}
