/** The reader's second thread. */
import type { StripRow } from "../reader/recogniser/cells.ts";
import { loadRecogniser } from "../reader/recogniser/recogniser.ts";
import { type RowToRead, readBatch } from "../reader/recogniser/shared-reading.ts";
import { loadReaderAsset } from "./reader-assets.ts";

// Loaded at once, while the first thread is too busy with the layout to hand over any work.
const recogniser = await loadRecogniser(loadReaderAsset);

export default (batch: readonly RowToRead[]): StripRow[] => readBatch(recogniser, batch);
