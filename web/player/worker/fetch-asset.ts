import { TypeinError } from "../../../src/errors.ts";
import { READER_FOLDER } from "../../../src/reader/assets.ts";
import type { LoadAsset } from "../../../src/reader/page.ts";

export function assetsAt(site: string): LoadAsset {
  return async (name) => {
    const address = new URL(`${READER_FOLDER}/${name}`, site);
    const response = await fetch(address).catch(() => undefined);
    if (response?.ok) return new Uint8Array(await response.arrayBuffer());
    throw new TypeinError(
      "input",
      `${address} could not be loaded. The first picture needs a connection to this site.`,
    );
  };
}
