import { TypeinError } from "../../errors.ts";
import { isCustomRomFor, ROMS } from "../../firmware/manifest.ts";
import { readBytes } from "../../node/files.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { eachReporting, print, say } from "../messages.ts";
import type { RomOptions } from "../options.ts";

function printInventory(store: RomStore): void {
  const names = store.images().map((image) => image.name);
  const rows = ROMS.map(({ name, title, package: romPackage }) => {
    const custom = names.find((candidate) => isCustomRomFor(name, candidate));
    const absent = store.damageTo([name]).length > 0 ? "corrupt" : romPackage ? "missing" : "optional";
    const status = custom || names.includes(name) ? "present" : absent;
    return `${name.padEnd(16)} ${status.padEnd(9)} ${custom ? `your own image, ${custom}` : title}`;
  });
  print([`ROM images in ${store.folder}`, ...rows].join("\n"));
}

export async function roms(
  action: string | undefined,
  files: string[],
  options: RomOptions & { slot?: string },
): Promise<void> {
  const store = new RomStore(options.roms, say);
  if (action === "add" && files.length > 0) {
    if (options.slot && files.length > 1) throw new TypeinError("usage", "--slot names the place of one file");
    await eachReporting(files, (file) => print(`${file}: added as ${store.add(readBytes(file), file, options.slot)}`));
  } else if (action === "fetch" && files.length === 0) {
    await store.fetch(ROMS.filter((rom) => rom.package).map((rom) => rom.name));
    printInventory(store);
  } else if (action === undefined) {
    printInventory(store);
  } else {
    throw new TypeinError("usage", 'call it as "typein roms", "typein roms fetch" or "typein roms add FILE..."');
  }
}
