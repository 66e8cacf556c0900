import { TypeinError } from "../../../src/errors.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { SavedFile } from "../../../src/machines/machine.ts";
import type { ImageEntry } from "../../../src/media/format.ts";
import { isDisk, type Medium } from "../../../src/media/medium.ts";
import { formatOf } from "../../../src/session/saved-files.ts";
import type { Session } from "../../../src/session/session.ts";
import { sameBytes } from "../../../tokenizers/same-bytes.ts";

/** A DOS takes a file out of the directory while it replaces it, for less than this. */
const SECONDS_TO_REPLACE = 5;

/** Nothing, if the disk has not been written to, or cannot be read just now. */
function directoryOf(machine: MachineDefinition, saved: readonly SavedFile[]): readonly ImageEntry[] | undefined {
  const disk = saved.find((file) => formatOf(machine, file)?.medium === "disk");
  try {
    return disk && formatOf(machine, disk)?.read?.(disk.bytes).entries;
  } catch (error) {
    if (error instanceof TypeinError) return undefined;
    throw error;
  }
}

/** Notices the files that leave the machine's disk, by being erased or renamed. */
export class ErasureWatch {
  private readonly session: Session;
  /** Until it is known whether these files were on the disk, and not on a tape. */
  private unplaced?: Medium;
  /** When each name was last in the directory, in the machine's seconds. */
  private readonly lastSeen = new Map<string, number>();

  constructor(session: Session, medium: Medium) {
    this.session = session;
    this.unplaced = medium;
  }

  /** Gives each name once. */
  take(saved: readonly SavedFile[]): string[] {
    const { source, seconds, machine } = this.session;
    const directory = directoryOf(source.machine, saved);
    if (!directory) return [];
    if (this.unplaced && this.wasOnDisk(this.unplaced, directory, saved)) {
      for (const { name, content } of this.unplaced.files) if (content) this.lastSeen.set(name, seconds);
      this.unplaced = undefined;
    }
    for (const { name } of directory) this.lastSeen.set(name, seconds);
    // A loose file may have been given an extension as it was put on the disk.
    const { answers } = source.machine.filing;
    const isPresent = (old: string): boolean => directory.some(({ name }) => answers(name, old) || answers(old, name));
    const isAtRest = machine.probe.status().state !== "running";
    const erased = [...this.lastSeen].flatMap(([name, seen]) =>
      !isPresent(name) && (isAtRest || seconds - seen > SECONDS_TO_REPLACE) ? [name] : [],
    );
    for (const name of erased) this.lastSeen.delete(name);
    return erased;
  }

  /** Loose files were, if their program is on it without having been saved there. */
  private wasOnDisk(medium: Medium, directory: readonly ImageEntry[], saved: readonly SavedFile[]): boolean {
    const { machine } = this.session.source;
    if (medium.image) return isDisk(machine, medium);
    const own = medium.files[medium.chosen].program;
    const isOwn = ({ program }: ImageEntry): boolean => !!own && !!program && sameBytes(own.bytes, program.bytes);
    return saved.length === 1 && directory.some(isOwn);
  }
}
