/** The disk in drive 1, as the sectors of an ATR. */
import { AtrDisk } from "../../../media/atari/disk.ts";
import { formattedDisk } from "../../../media/atari/dos2.ts";

export class DiskDrive {
  /** `bytes` is never changed, only replaced, so that saved states and the mounted image can share it. */
  readonly state = { bytes: null as Uint8Array | null, written: false };

  get hasDisk(): boolean {
    return this.state.bytes !== null;
  }

  insert(bytes: Uint8Array | null): void {
    Object.assign(this.state, { bytes, written: false });
  }

  /** For reading only. An empty drive gets a blank disk. */
  disk(): AtrDisk {
    const bytes = this.state.bytes ?? formattedDisk().disk.bytes;
    if (!this.hasDisk) this.insert(bytes);
    return new AtrDisk(bytes);
  }

  /** If `edit` throws, the disk is as it was. */
  change(edit: (disk: AtrDisk) => void): void {
    const copy = new AtrDisk(new Uint8Array(this.disk().bytes));
    edit(copy);
    Object.assign(this.state, { bytes: copy.bytes, written: true });
  }

  format(): void {
    Object.assign(this.state, { bytes: formattedDisk().disk.bytes, written: true });
  }
}
