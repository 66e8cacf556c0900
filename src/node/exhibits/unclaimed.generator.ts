import { readPackagedExhibits } from "./exhibit-folder.ts";

/** The catalogue without its claims, which are most of its weight, for pages that show none. */
export default async function generateUnclaimed(): Promise<string> {
  const exhibits = (await readPackagedExhibits()).map((exhibit) => ({ ...exhibit, claims: [] }));
  return `import type { Exhibit } from "../../exhibits/exhibit.ts";

export const CATALOGUE_WITHOUT_CLAIMS: readonly Exhibit[] = ${JSON.stringify(exhibits, null, 2)};
`;
}
