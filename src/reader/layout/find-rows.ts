import { gatherRows, type Row } from "./gather.ts";
import { findPitches } from "./pitch.ts";
import type { Sheet } from "./sheet.ts";

export function findRows(sheet: Sheet): Row[] {
  return sheet.layers.flatMap((layer) => {
    const { fixed, others } = findPitches(layer.runs, layer.ink);
    return gatherRows(layer, fixed, others);
  });
}
