import { join } from "node:path";
import { Piscina } from "piscina";
import { TypeinError } from "../../errors.ts";
import { exportableRoms } from "../../firmware/manifest.ts";
import { PACKAGE_ROOT } from "../locations.ts";
import type { RomStore } from "../roms/rom-store.ts";
import type { ItemReply, ItemTask } from "./archive-worker.ts";

const WORKER_FILE = join(PACKAGE_ROOT, "dist", "node", "archive", "archive-worker.js");
const WORKER_HEAP_MB = 1024;
/** Emulated time ends every run, so this guards only against a reader that hangs. A full disk of programs fits in it. */
const PATIENCE_MS = { base: 300_000, perEmulatedSecond: 10_000, most: 2 ** 31 - 1 };

export type ItemSummary = Exclude<ItemReply, { fault: string }>;

/** Worker threads that make items. A file that crashes or stalls its worker costs only its own entry. */
export class ItemPool {
  private readonly pool: Piscina<ItemTask, ItemReply>;
  private readonly roms: RomStore;
  private fetching?: Promise<void>;

  constructor(jobs: number, roms: RomStore) {
    this.roms = roms;
    this.pool = new Piscina({
      filename: WORKER_FILE,
      minThreads: jobs,
      maxThreads: jobs,
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
    });
  }

  async make(task: ItemTask): Promise<ItemSummary> {
    let reply = await this.attempt(task);
    if ("fault" in reply && reply.fault === "firmware") {
      // One package that cannot be had must not stop the other machines; the second attempt names what it lacks.
      this.fetching ??= this.roms.require(exportableRoms().map(({ name }) => name)).catch(() => {});
      await this.fetching;
      reply = await this.attempt(task);
    }
    if ("fault" in reply) throw new TypeinError(reply.fault, reply.message);
    return reply;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async attempt(task: ItemTask): Promise<ItemReply> {
    const { base, perEmulatedSecond, most } = PATIENCE_MS;
    const stall = new AbortController();
    // A scanned magazine takes as long as it has pages.
    const pulse = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const patience = Math.min(base + task.settings.seconds * perEmulatedSecond, most);
    const timer = setInterval(() => Atomics.exchange(pulse, 0, 0) === 0 && stall.abort(), patience);
    try {
      return await this.pool.run({ ...task, pulse }, { signal: stall.signal });
    } catch (error) {
      const abandoned = stall.signal.aborted
        ? "took too long to examine"
        : `typein failed on it: ${(error as Error).message}`;
      return await this.pool.run({ ...task, abandoned });
    } finally {
      clearInterval(timer);
    }
  }
}
