import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { TypeinError } from "../../errors.ts";

const PREFIX = ".typein-drafts";
const LOCK_ENDING = ".lock";
const HEARTBEAT_MS = 10_000;
/** A process on another computer cannot be asked after, and one here may have been given a dead one's number. */
const SILENCE_MS = { elsewhere: 120_000, here: 3_600_000, unsigned: 2000 };

function isRunning(id: number): boolean {
  try {
    return id !== process.pid && process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Who holds a lock, unless it is gone or was left by a run that was killed. */
function holderOf(lock: string): string | undefined {
  try {
    const [id, host] = readFileSync(lock, "utf8").split(" ");
    const silence = Date.now() - statSync(lock).mtimeMs;
    if (!host) return silence < SILENCE_MS.unsigned ? "just starting" : undefined;
    const isAlive =
      host === hostname() ? silence < SILENCE_MS.here && isRunning(Number(id)) : silence < SILENCE_MS.elsewhere;
    return isAlive ? `process ${id} on ${host}` : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * The hidden folder in which one run drafts its items, and its hold on the archive. The shards of one division may work
 * side by side, as no two touch the same item; any other run is refused.
 */
export class Drafts {
  readonly folder: string;
  private readonly archive: string;
  private readonly lock: string;
  private readonly heartbeat: NodeJS.Timeout;

  constructor(archive: string, shard?: { index: number; count: number }) {
    this.archive = archive;
    this.folder = join(archive, shard ? `${PREFIX}-${shard.index}-of-${shard.count}` : PREFIX);
    this.lock = this.folder + LOCK_ENDING;
    mkdirSync(archive, { recursive: true });
    this.take();
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref();
    try {
      const isFellow = (path: string): boolean =>
        shard !== undefined && path.endsWith(`-of-${shard.count}${LOCK_ENDING}`);
      for (const path of this.others()) if (path.endsWith(LOCK_ENDING) && !isFellow(path)) this.refuseIfHeld(path);
      // With no other run at work, all else is left from runs that were killed.
      for (const path of shard ? [this.folder] : this.others()) rmSync(path, { recursive: true, force: true });
      mkdirSync(this.folder);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    clearInterval(this.heartbeat);
    for (const path of [this.folder, this.lock]) rmSync(path, { recursive: true, force: true });
  }

  private take(): void {
    const sign = (flag: string): void => writeFileSync(this.lock, `${process.pid} ${hostname()}`, { flag });
    try {
      sign("wx");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      this.refuseIfHeld(this.lock);
      sign("w");
    }
  }

  private beat(): void {
    try {
      utimesSync(this.lock, new Date(), new Date());
    } catch {
      // Whatever took the lock away will fail the next write, with its own message.
    }
  }

  private others(): string[] {
    const paths = readdirSync(this.archive).flatMap((name) =>
      name.startsWith(PREFIX) ? join(this.archive, name) : [],
    );
    return paths.filter((path) => path !== this.lock);
  }

  private refuseIfHeld(lock: string): void {
    const holder = holderOf(lock);
    if (holder === undefined) return;
    throw new TypeinError(
      "usage",
      `${this.archive}: another "typein archive" (${holder}) is writing here: wait for it to end or, if it has, delete ${lock}`,
    );
  }
}
