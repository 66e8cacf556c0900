import type { Grey, LoadAsset } from "../page.ts";
import { findCells, measurePitch } from "./cell-edges.ts";
import { cellAt, faceOf, type StripRow } from "./cells.ts";
import type { Frames } from "./frames.ts";
import type { Network } from "./network.ts";

export { STRIP } from "./frames.ts";

/** A strip is one row of print, dark on light, at the size of `STRIP`, with a cell or two of margin at each end. */
export interface Recogniser {
  readRow(strip: Grey): StripRow;
  /** What the network says of a strip, for a caller that knows better where the cells are. */
  look(strip: Grey): Frames;
}

/** TensorFlow.js has one backend for the whole program. */
let loading: Promise<Network> | undefined;

export async function loadRecogniser(load: LoadAsset): Promise<Recogniser> {
  loading ??= import("./network.ts")
    .then(({ loadNetwork }) => loadNetwork(load))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  const look = await loading;
  return { look, readRow: (strip) => rowOf(strip, look(strip)) };
}

export function rowOf(strip: Grey, frames: Frames): StripRow {
  const pitch = measurePitch(frames);
  const cells = findCells(frames, pitch).map(([left, right]) => cellAt(frames, left, right));
  return { strip, cells, pitch, face: faceOf(frames, cells) };
}
