import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Piscina } from "piscina";
import type { StripRow } from "../reader/recogniser/cells.ts";
import { BATCHES_LENT, type Helper, type RowToRead } from "../reader/recogniser/shared-reading.ts";
import { PACKAGE_ROOT } from "./locations.ts";

const WORKER_FILE = join(PACKAGE_ROOT, "dist", "node", "reader-worker.js");
/** Longer than from one page's rows to the next's. The thread never keeps a program from ending. */
const IDLE_MS = 10_000;

let pool: Piscina<readonly RowToRead[], StripRow[]> | undefined;

export async function startReaderHelper(): Promise<Helper | undefined> {
  if (availableParallelism() < 2) return undefined;
  const { Piscina } = await import("piscina");
  pool ??= new Piscina({
    filename: WORKER_FILE,
    minThreads: 0,
    maxThreads: 1,
    concurrentTasksPerWorker: BATCHES_LENT,
    idleTimeout: IDLE_MS,
  });
  const helper = pool.run.bind(pool);
  await helper([]);
  return helper;
}

/** Any other reading that was using the thread does those rows itself. */
export async function stopReaderHelper(): Promise<void> {
  const running = pool;
  pool = undefined;
  await running?.destroy();
}
