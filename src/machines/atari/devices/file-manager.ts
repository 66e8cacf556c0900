/** What DOS 2 does behind `D:`. Each call returns a status, or throws a `DosError` that holds one. */
import { Dos2, DosError, type FileSector } from "../../../media/atari/dos2.ts";
import { IO_STATUS } from "../locations.ts";
import type { DiskDrive } from "./disk-drive.ts";
import { hasPath, readInFolders } from "./folders.ts";

const MODE = { read: 4, directory: 6, extendedDirectory: 7, write: 8, append: 9, update: 12 };
const XIO = { rename: 32, delete: 33, lock: 35, unlock: 36, formatSingle: 253, format: 254 };
const LINK_SIZE = 3;
/** No file on a disk has this name. */
const LENT = "*";

interface OpenFile {
  name: string;
  mode: number;
  data: number[];
  position: number;
  /** The size that it may reach. */
  room: number;
  changed: boolean;
}

export class FileManager {
  readonly state = {
    channels: new Array<OpenFile | null>(8).fill(null),
    /** Whether the system is given this `D:`. */
    isOffered: true,
    /** Files that the program has written. */
    writtenNames: [] as string[],
    /** What the next OPEN reads, whatever its name: this is how a program is loaded at once. */
    staged: null as Uint8Array | null,
    /** Where the program was started, and so where it looks for files first. */
    folder: "",
  };
  private readonly drive: DiskDrive;

  constructor(drive: DiskDrive) {
    this.drive = drive;
  }

  open(channel: number, name: string, mode: number): number {
    const { state } = this;
    state.channels[channel] = null;
    const file = state.staged ? readOnly("", state.staged) : this.openOnDisk(name, mode);
    state.channels[channel] = file;
    state.staged = null;
    return IO_STATUS.ok;
  }

  lend(channel: number, bytes: Uint8Array): void {
    this.state.channels[channel] = readOnly(LENT, bytes);
  }

  /** The file that was lent to the channel, unless it has been closed. */
  lentTo(channel: number): { position: number } | null {
    const file = this.state.channels[channel];
    return file?.name === LENT ? file : null;
  }

  close(channel: number): number {
    const file = this.state.channels[channel];
    this.state.channels[channel] = null;
    if (file) this.flush(file);
    return IO_STATUS.ok;
  }

  get(channel: number): { status: number; byte: number } {
    const file = this.fileOn(channel);
    if (file.position >= file.data.length) return { status: IO_STATUS.endOfFile, byte: 0 };
    const byte = file.data[file.position++];
    return { status: file.position === file.data.length ? IO_STATUS.lastByte : IO_STATUS.ok, byte };
  }

  put(channel: number, byte: number): number {
    const file = this.fileOn(channel);
    if (file.mode < MODE.write) return IO_STATUS.readOnly;
    if (file.position >= file.room) return file.mode === MODE.update ? IO_STATUS.endOfFile : IO_STATUS.diskFull;
    file.data[file.position++] = byte;
    file.changed = true;
    return IO_STATUS.ok;
  }

  /** `name` is asked for only when the channel is not open. */
  status(channel: number, name: () => string): number {
    if (this.state.channels[channel]) return IO_STATUS.ok;
    const [file] = this.dos().list(name());
    if (!file) return IO_STATUS.notFound;
    return file.locked ? IO_STATUS.locked : IO_STATUS.ok;
  }

  note(channel: number): { sector: number; byte: number } {
    const file = this.fileOn(channel);
    this.flush(file);
    const sectors = sectorsOf(this.dos(), file.name);
    let byte = file.position;
    let index = 0;
    for (; index < sectors.length - 1 && byte >= sectors[index].data.length; index++)
      byte -= sectors[index].data.length;
    return { sector: sectors[index]?.sector ?? 0, byte };
  }

  point(channel: number, sector: number, byte: number): number {
    const file = this.fileOn(channel);
    const sectors = sectorsOf(this.dos(), file.name);
    const index = sectors.findIndex((part) => part.sector === sector);
    if (index < 0) return IO_STATUS.wrongFile;
    if (byte > sectors[index].data.length) return IO_STATUS.badPoint;
    file.position = sectors.slice(0, index).reduce((sum, { data }) => sum + data.length, byte);
    return IO_STATUS.ok;
  }

  /** The XIO commands that work on names. */
  command(command: number, name: string): number {
    if (command === XIO.format || command === XIO.formatSingle) this.drive.format();
    else if (command === XIO.delete) this.edit((dos) => dos.delete(name));
    else if (command === XIO.rename) this.rename(name, /[, ] *(.*)/.exec(name)?.[1] ?? "");
    else if (command === XIO.lock || command === XIO.unlock)
      this.edit((dos) => dos.setLocked(name, command === XIO.lock));
    else return IO_STATUS.badCommand;
    return IO_STATUS.ok;
  }

  /** The files that the program wrote, as they are on the disk now. One that it has since damaged is left out. */
  writtenFiles(): { name: string; bytes: Uint8Array }[] {
    return this.state.writtenNames.flatMap((name) => {
      try {
        return [{ name, bytes: this.dos().read(name) }];
      } catch (error) {
        if (error instanceof DosError) return [];
        throw error;
      }
    });
  }

  private dos(): Dos2 {
    return new Dos2(this.drive.disk());
  }

  private edit(change: (dos: Dos2) => void): void {
    this.drive.change((disk) => change(new Dos2(disk)));
  }

  private fileOn(channel: number): OpenFile {
    const file = this.state.channels[channel];
    if (!file) throw new DosError(IO_STATUS.notOpen, `channel ${channel} is not open`);
    return file;
  }

  private rename(pattern: string, newName: string): void {
    const before = this.dos().list();
    this.edit((dos) => dos.rename(pattern, newName));
    const after = this.dos().list();
    this.state.writtenNames = this.state.writtenNames.map(
      (name) => after[before.findIndex((file) => file.name === name)]?.name ?? name,
    );
  }

  private openOnDisk(pattern: string, mode: number): OpenFile {
    if (!Object.values(MODE).includes(mode)) throw new DosError(IO_STATUS.badCommand, `no file opens in mode ${mode}`);
    const isDirectory = mode === MODE.directory || mode === MODE.extendedDirectory;
    const mayBeElsewhere = isDirectory || (mode === MODE.read && !this.state.writtenNames.includes(pattern));
    const elsewhere = mayBeElsewhere && readInFolders(this.drive.disk(), this.state.folder, pattern, isDirectory);
    if (elsewhere) return readOnly("", elsewhere);
    if (hasPath(pattern)) throw new DosError(IO_STATUS.readOnly, "a subdirectory cannot be written to");
    if (isDirectory) return readOnly("", this.dos().directoryText(pattern));
    if (mode === MODE.write) this.edit((dos) => dos.write(pattern, new Uint8Array(0)));
    const dos = this.dos();
    const bytes = dos.read(pattern);
    const [{ name, locked, sectorCount }] = dos.list(pattern);
    if (mode === MODE.read) return readOnly(name, bytes);
    if (locked) throw new DosError(IO_STATUS.locked, `${name} is locked`);
    if (!this.state.writtenNames.includes(name)) this.state.writtenNames.push(name);
    if (mode === MODE.update) return { ...readOnly(name, bytes), mode, room: bytes.length };
    const room = (dos.freeSectors + sectorCount) * (dos.disk.sectorSize - LINK_SIZE);
    return { ...readOnly(name, bytes), mode, room, position: bytes.length };
  }

  /** An update goes into the same sectors, so that what NOTE has said stays true. */
  private flush(file: OpenFile): void {
    if (!file.changed) return;
    file.changed = false;
    this.edit((dos) => {
      if (file.mode !== MODE.update) return dos.write(file.name, Uint8Array.from(file.data));
      const rest = [...file.data];
      for (const { data } of sectorsOf(dos, file.name)) data.set(rest.splice(0, data.length));
    });
  }
}

function readOnly(name: string, bytes: Uint8Array): OpenFile {
  return { name, mode: MODE.read, data: [...bytes], position: 0, room: 0, changed: false };
}

function sectorsOf(dos: Dos2, name: string): FileSector[] {
  const [file] = dos.list(name);
  if (!file) throw new DosError(IO_STATUS.notFound, `the disk has no file named ${name}`);
  return dos.sectorsOf(file);
}
