import type { Upd765 } from "../../chips/upd765.ts";
import type { Disk } from "../../media/cpc/dsk.ts";
import type { SavedFile } from "../machine.ts";
import { filesSavedToDisk } from "./saved-files.ts";

/** Remembers the disk as it was mounted. The controller replaces a disk as it writes, so saved states can share it. */
export class DiskDrive {
  private readonly controller: Upd765;
  private mounted: Disk;

  constructor(controller: Upd765) {
    this.controller = controller;
    this.mounted = controller.disk;
  }

  mount(disk: Disk): void {
    this.mounted = this.controller.disk = disk;
  }

  savedFiles(): SavedFile[] {
    return filesSavedToDisk(this.mounted, this.controller.disk);
  }

  saveState(): Disk[] {
    return [this.mounted, this.controller.disk];
  }

  restoreState(disks: Disk[]): void {
    [this.mounted, this.controller.disk] = disks;
  }
}
