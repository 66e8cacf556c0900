import type { DocumentText } from "../text/document-text.ts";
import { locatorFor, traceWhole } from "../text/traced.ts";
import type { PageRow, Sighting } from "./row.ts";

/**
 * Rows read from pictures, as a text with a line for each. A character's offset leads back to its cell, so boxes and
 * alternatives outlast any cutting and joining.
 */
export function textOfPageRows(rows: readonly PageRow[], notes: readonly string[] = []): DocumentText {
  const sightings: (Sighting | undefined)[] = [];
  let text = "";
  for (const row of rows) {
    for (const cell of row.cells) {
      const read = cell.alternatives[0].text;
      for (let index = 0; index < read.length; index++) sightings.push({ row, cell, index });
      text += read;
    }
    sightings.push(undefined);
    text += "\n";
  }
  const sightingAt = (offset: number): Sighting | undefined => sightings[offset];
  return { shown: traceWhole(text), form: "print", locate: locatorFor(text), sightingAt, notes };
}
