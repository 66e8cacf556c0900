/** The printer and the disk drive, and what a program has saved to them or to tape. */
import { filesOf, writeCassette } from "../../../media/atari/cassette.ts";
import { entryOf } from "../../../media/atari/entries.ts";
import type { SavedFile } from "../../machine.ts";
import type { Board } from "../board.ts";
import { DiskDrive, type DriveState } from "./disk-drive.ts";
import { DiskHandler } from "./disk-handler.ts";
import { FileManager, type FileManagerState } from "./file-manager.ts";
import { addHandlerPage } from "./handler-page.ts";
import { SerialBus } from "./serial-bus.ts";

export interface PeripheralsState {
  drive: DriveState;
  files: FileManagerState;
  printed: string;
}

export class Peripherals {
  readonly drive = new DiskDrive();
  readonly files = new FileManager(this.drive);
  readonly bus: SerialBus;
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
    addHandlerPage(board);
    new DiskHandler(board, this.files).connect();
    this.bus = new SerialBus(board, this.drive);
  }

  /** Each recording as a tape, the disk if it has changed, and each program among their files by itself. */
  savedFiles(): SavedFile[] {
    const tapes = this.board.deck.recordings.flatMap((blocks, index) => [
      { name: `TAPE${index + 1}.cas`, bytes: writeCassette(blocks) },
      ...filesOf(blocks).flatMap(({ bytes }) => programFile(`TAPE${index + 1}`, bytes)),
    ]);
    const { bytes: disk, written } = this.drive.state;
    if (disk === null || !written) return tapes;
    const programs = this.files.writtenFiles().flatMap(({ name, bytes }) => programFile(name, bytes));
    return [...tapes, ...programs, { name: "DISK.atr", bytes: disk.slice() }];
  }

  saveState(): PeripheralsState {
    return { drive: { ...this.drive.state }, files: structuredClone(this.files.state), printed: this.bus.printed };
  }

  restoreState(state: PeripheralsState): void {
    this.drive.state = { ...state.drive };
    this.files.state = structuredClone(state.files);
    this.bus.printed = state.printed;
  }
}

function programFile(name: string, bytes: Uint8Array): SavedFile[] {
  const { program, listingText } = entryOf(name, bytes, []);
  if (program) return [{ name: `${name.replace(/\.BAS$/, "")}.bas`, bytes: program.bytes }];
  return listingText ? [{ name: `${name.replace(/\.LST$/, "")}.lst`, bytes }] : [];
}
