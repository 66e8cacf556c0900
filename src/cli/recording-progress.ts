import type { ReadingWatcher } from "../node/recordings.ts";

const MEGABYTE = 1 << 20;
/** A smaller recording is read before a bar would be seen. */
const LEAST_SIZE = 8 * MEGABYTE;

export const watchRecording: ReadingWatcher = async (size) => {
  if (size < LEAST_SIZE) return undefined;
  const { startProgress } = await import("./progress-bar.ts");
  const bar = startProgress(Math.floor(size / MEGABYTE), "MB of the recording");
  return { update: (bytes) => bar.update(Math.floor(bytes / MEGABYTE)), stop: () => bar.stop() };
};
