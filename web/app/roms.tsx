import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RomImage } from "../../src/firmware/firmware.ts";
import type { RomDescription } from "../../src/firmware/manifest.ts";
import { MACHINES } from "../../src/machines/registry.ts";
import { RomSupply, type RomSupplyHost, romsAmong } from "../player/rom-supply.ts";
import { SITE, servedRoms } from "./exhibits.ts";
import { FileButton } from "./file-button.tsx";
import { askUser } from "./question.tsx";
import { siteRoms, userRoms } from "./store/library.ts";

interface RomChooserProps {
  rom: RomDescription;
  fitting: readonly string[];
  answer(images: RomImage[]): void;
}

function RomChooser({ rom, fitting, answer }: RomChooserProps): JSX.Element {
  const [wrongFiles, setWrongFiles] = useState<File[]>([]);
  const take = async (files: File[]): Promise<void> => {
    const images = await romsAmong(files, rom);
    for (const image of images) await userRoms.put(image);
    if (images.some(({ name }) => fitting.includes(name))) answer(images);
    else setWrongFiles(files);
  };
  return (
    <>
      <p>
        The site does not hold the {rom.title} ({rom.size} bytes). Choose your copy, under any name; it stays in this
        browser.
      </p>
      {wrongFiles.length > 0 && (
        <p class="error" role="alert">
          {wrongFiles.length > 1 ? `None of those ${wrongFiles.length} files is` : `${wrongFiles[0].name} is not`} that
          ROM, whose SHA-256 is {rom.sha256}.
        </p>
      )}
      <FileButton onFiles={take}>Choose the ROM file</FileButton>
    </>
  );
}

function askForRom(rom: RomDescription, fitting: readonly string[]): Promise<RomImage[] | undefined> {
  return askUser<RomImage[]>(`This machine needs ${rom.name}.rom`, (answer) => (
    <RomChooser rom={rom} fitting={fitting} answer={answer} />
  ));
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

/** Once the app itself is stored, so is every machine's firmware, and one visit is enough for working offline. */
export async function keepRomsForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.ready;
  await Promise.allSettled(MACHINES.map(({ firmware }) => romsWithoutAsking.firmwareFor(firmware)));
}
