import type { StoredFile } from "../../../src/media/format.ts";
import { contentOf, type Medium } from "../../../src/media/medium.ts";
import { mediumOf } from "../../../src/session/runnable.ts";
import { newFilesIn } from "../../../src/session/saved-files.ts";
import type { Session } from "../../../src/session/session.ts";
import type { Saves } from "../protocol.ts";

/** Notices what a listing's program saves, once each time. */
export class SaveWatch {
  private readonly session: Session;
  private readonly listing: string;
  private known: Medium;

  constructor(session: Session, listing: string) {
    this.session = session;
    this.listing = listing;
    this.known = mediumOf(session.source);
  }

  take(): Saves[] {
    const { machine } = this.session.source;
    const fresh = newFilesIn(machine, this.session.machine.savedFiles(), this.known);
    if (fresh.length === 0) return [];
    const kept = this.known.files.filter((old) => !fresh.some(({ name }) => name === old.name));
    this.known = { files: [...kept, ...fresh], chosen: 0 };
    const files = fresh.map((file): StoredFile => ({ name: file.name, content: contentOf(machine, file) }));
    return [{ listing: this.listing, machine: machine.name, files }];
  }
}
