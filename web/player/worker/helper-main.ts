/** The reader's second thread. */
import { expose } from "comlink";
import { loadRecogniser } from "../../../src/reader/recogniser/recogniser.ts";
import { type Helper, readBatch } from "../../../src/reader/recogniser/shared-reading.ts";
import { assetsAt } from "./fetch-asset.ts";

// Loaded at once, while the first thread is too busy with the layout to hand over any work.
const loading = loadRecogniser(assetsAt(new URL("..", location.href).href));
// A failure is the answer to the first request.
loading.catch(() => {});
const helper: Helper = async (batch) => readBatch(await loading, batch);

expose(helper);
