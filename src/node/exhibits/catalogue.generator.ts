import { packagedExhibitsDigest, readPackagedExhibits } from "./exhibit-folder.ts";

/** `basic-listings/` as data: the page has no files to read, and the command line no time to parse YAML. */
export default async function generateCatalogue(): Promise<string> {
  return `import type { Exhibit } from "../../exhibits/exhibit.ts";

export const CATALOGUE_DIGEST: string = "${packagedExhibitsDigest()}";
export const CATALOGUE: readonly Exhibit[] = ${JSON.stringify(await readPackagedExhibits(), null, 2)};
`;
}
