/** The printer and the disk drive, and what a program has saved to them or to tape. */

import { filesOf, writeCassette } from "../../../media/atari/cassette.ts";
import { entryOf } from "../../../media/atari/entries.ts";
import { type Parts, sharing } from "../../common/parts.ts";
import type { SavedFile } from "../../machine.ts";
import type { Board } from "../board.ts";
import { BinaryLoader } from "./binary-loader.ts";
import { BusCommands } from "./bus-commands.ts";
import { BusWire } from "./bus-wire.ts";
import { DiskDrive } from "./disk-drive.ts";
import { DiskHandler } from "./disk-handler.ts";
import { FileManager } from "./file-manager.ts";
import { addHandlerPage } from "./handler-page.ts";
import { SerialBus } from "./serial-bus.ts";

export class Peripherals {
  readonly drive = new DiskDrive();
  readonly files = new FileManager(this.drive);
  readonly commands = new BusCommands(this.drive);
  readonly bus: SerialBus;
  readonly binary: BinaryLoader;
  readonly parts: Parts;
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
    addHandlerPage(board);
    const handler = new DiskHandler(board, this.files);
    handler.connect();
    this.bus = new SerialBus(board, this.commands);
    const wire = new BusWire(this.commands, board.cyclesPerSecond);
    board.cable.plug(wire);
    this.binary = new BinaryLoader(board, handler, this.files);
    this.parts = {
      binary: sharing(this.binary.state),
      drive: sharing(this.drive.state),
      files: this.files.state,
      bus: this.bus.state,
      commands: this.commands.state,
      wire: sharing(wire.state),
    };
  }

  /** Each recording as a tape, the disk if it has changed, and each program among their files by itself. */
  savedFiles(): SavedFile[] {
    const tapes = this.board.deck.state.recordings.flatMap((blocks, index) => [
      { name: `TAPE${index + 1}.cas`, bytes: writeCassette(blocks) },
      ...filesOf(blocks).flatMap(({ bytes }) => programFile(`TAPE${index + 1}`, bytes)),
    ]);
    const { bytes: disk, written } = this.drive.state;
    if (disk === null || !written) return tapes;
    const programs = this.files.writtenFiles().flatMap(({ name, bytes }) => programFile(name, bytes));
    return [...tapes, ...programs, { name: "DISK.atr", bytes: disk.slice() }];
  }
}

function programFile(name: string, bytes: Uint8Array): SavedFile[] {
  const { program, listingText } = entryOf(name, bytes, []);
  if (program) return [{ name: `${name.replace(/\.BAS$/, "")}.bas`, bytes: program.bytes }];
  return listingText ? [{ name: `${name.replace(/\.LST$/, "")}.lst`, bytes }] : [];
}
