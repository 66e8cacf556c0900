import type { RomImage } from "../../src/firmware/firmware.ts";
import type { RomDescription } from "../../src/firmware/manifest.ts";
import { identifyRom, RomSupply, type RomSupplyHost } from "../player/rom-supply.ts";
import { SITE, servedRoms } from "./exhibits.ts";
import { FileButton } from "./file-button.tsx";
import { askUser } from "./question.tsx";
import { siteRoms, userRoms } from "./store/library.ts";

function askForRom(rom: RomDescription): Promise<RomImage | undefined> {
  return askUser<RomImage>(`This machine needs ${rom.name}.rom`, (answer) => {
    const take = async ([file]: File[]): Promise<void> => {
      const image = await identifyRom(new Uint8Array(await file.arrayBuffer()), rom);
      if (!image) throw new Error(`${file.name} is not ${rom.title}, whose SHA-256 is ${rom.sha256}.`);
      await userRoms.put(image);
      answer(image);
    };
    return (
      <>
        <p>
          The site does not hold the {rom.title} ({rom.size} bytes). Choose your copy, under any name; it stays in this
          browser. The command <code>typein roms fetch</code> obtains it.
        </p>
        <FileButton onFiles={take}>Choose the ROM file</FileButton>
      </>
    );
  });
}

const host: RomSupplyHost = {
  folder: new URL("roms/", SITE),
  listed: () => servedRoms.value,
  stored: () => [...userRoms.items.value, ...siteRoms.items.value],
  onFetched: (image) => void siteRoms.put(image),
};

export const roms = new RomSupply({ ...host, ask: askForRom });
/** For work that the user did not ask for, which must not interrupt them. */
export const romsWithoutAsking = new RomSupply(host);
