import type { StoredFile } from "../../../src/media/format.ts";
import { contentOf, type Medium } from "../../../src/media/medium.ts";
import { mediumOf } from "../../../src/session/runnable.ts";
import { newFilesIn } from "../../../src/session/saved-files.ts";
import type { Session } from "../../../src/session/session.ts";
import type { Saves } from "../protocol.ts";
import { ErasureWatch } from "./erasure-watch.ts";

/** Notices what a listing's program saves and erases, once each time. */
export class SaveWatch {
  private readonly session: Session;
  private readonly listing: string;
  private readonly erasures: ErasureWatch;
  private known: Medium;

  constructor(session: Session, listing: string) {
    this.session = session;
    this.listing = listing;
    this.known = mediumOf(session.source);
    this.erasures = new ErasureWatch(session, this.known);
  }

  take(): Saves[] {
    const { machine } = this.session.source;
    const saved = this.session.machine.savedFiles();
    const erased = this.erasures.take(saved);
    const fresh = newFilesIn(machine, saved, this.known);
    const changed = [...erased, ...fresh.map(({ name }) => name)];
    if (changed.length === 0) return [];
    const kept = this.known.files.filter(({ name }) => !changed.includes(name));
    this.known = { files: [...kept, ...fresh], chosen: 0 };
    const files = fresh.map((file): StoredFile => ({ name: file.name, content: contentOf(machine, file) }));
    return [{ listing: this.listing, machine: machine.name, files, erased }];
  }
}
