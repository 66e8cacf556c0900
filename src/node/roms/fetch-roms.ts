import { join } from "node:path";
import { ROM_PACKAGES, ROMS, type RomPackage } from "../../firmware/manifest.ts";
import { writeAtomically } from "../files.ts";
import { routesTo } from "./download.ts";
import { unpackImages } from "./unpack.ts";

export interface FetchRequest {
  names: readonly string[];
  folder: string;
  progress(message: string): void;
  packages?: Readonly<Record<string, RomPackage>>;
}

/** Stores every image of each package that holds a wanted one. Returns why each package that failed did so. */
export async function fetchRoms({ names, folder, progress, packages = ROM_PACKAGES }: FetchRequest): Promise<string[]> {
  const fetchPackage = async (key: string, romPackage: RomPackage): Promise<string[]> => {
    const roms = ROMS.filter((rom) => rom.package === key);
    if (!roms.some((rom) => names.includes(rom.name))) return [];
    const failures: string[] = [];
    for (const route of routesTo(romPackage)) {
      progress(`fetching ${roms.map((rom) => rom.name).join(", ")} from ${route.description}`);
      try {
        const images = await unpackImages(await route.download(), romPackage, roms);
        for (const [index, rom] of roms.entries()) writeAtomically(join(folder, `${rom.name}.rom`), images[index]);
        return [];
      } catch (error) {
        failures.push(`${route.description}: ${(error as Error).message}`);
      }
    }
    return failures;
  };
  return (await Promise.all(Object.entries(packages).map((entry) => fetchPackage(...entry)))).flat();
}
