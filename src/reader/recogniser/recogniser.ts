import type { Grey, LoadAsset } from "../page.ts";
import { findCells, measurePitch, type Spacing } from "./cell-edges.ts";
import { cellAt, faceOf, type StripRow } from "./cells.ts";
import type { Frames } from "./frames.ts";
import { withGapsCounted } from "./gaps.ts";
import type { Networks } from "./network.ts";

export { STRIP } from "./frames.ts";

/** A strip is one row of print, dark on light, at the size of `STRIP`, with a cell or two of margin at each end. */
export interface Recogniser extends Networks {
  readRow(strip: Grey, spacing?: Spacing): StripRow;
}

/** TensorFlow.js has one backend for the whole program. */
let loading: Promise<Networks> | undefined;

export async function loadRecogniser(load: LoadAsset): Promise<Recogniser> {
  loading ??= import("./network.ts")
    .then(({ loadNetworks }) => loadNetworks(load))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  const networks = await loading;
  const readRow = (strip: Grey, spacing?: Spacing): StripRow => {
    const frames = networks.anyFace(strip);
    const row = rowOf(strip, frames, spacing);
    if (!row.face) return row;
    // Both have a say, as the face may only be like a machine's.
    const { outputs } = networks.machineFace(strip);
    return rowOf(strip, { ...frames, outputs: outputs.map((value, at) => (2 * value + frames.outputs[at]) / 3) });
  };
  return { ...networks, readRow };
}

export function rowOf(strip: Grey, frames: Frames, spacing: Spacing = "fixed"): StripRow {
  const pitch = measurePitch(frames);
  const cells = withGapsCounted(findCells(frames, pitch, spacing).map(([left, right]) => cellAt(frames, left, right)));
  return { strip, cells, pitch, face: faceOf(frames, cells) };
}
