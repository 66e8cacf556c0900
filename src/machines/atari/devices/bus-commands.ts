/** What the disk drive and the printer do with a command, whether it comes through SIO or on the wire. */
import { END_OF_LINE } from "../../../../tokenizers/atari/atascii.ts";
import { AtrDisk } from "../../../media/atari/disk.ts";
import { readableText } from "../probe/readable-text.ts";
import type { DiskDrive } from "./disk-drive.ts";

const DEVICE = { disk: 0x31, printer: 0x40 };
const COMMAND = { format: 0x21, formatEnhanced: 0x22, put: 0x50, read: 0x52, status: 0x53, write: 0x57 };

const PRINTER_STATUS = [0x00, 0x00, 0x1e, 0x00];
/** A printer's buffer, by the letter that asks for sideways or double-width print. */
const PRINT_WIDTHS: Partial<Record<string, number>> = { S: 29, D: 20 };
const NORMAL_PRINT_WIDTH = 40;
const DRIVE_FLAG = { motorOn: 0x10, doubleDensity: 0x20, enhancedDensity: 0x80 };
/** After the flags: the controller's status, inverted, and the time that formatting may take. */
const DRIVE_STATUS = [0xff, 0xe0, 0x00];
const ENHANCED_SECTORS = 1040;

export interface Command {
  device: number;
  code: number;
  aux: number;
}

/** A command that a device has accepted. */
export interface Job {
  /** How many bytes the computer must send for it. */
  takes: number;
  /** Does it, and returns the bytes that the device sends back. */
  perform(data: Uint8Array): ArrayLike<number>;
}

export type Answer = Job | "refused" | "nobody";

const giving = (bytes: () => ArrayLike<number>): Job => ({ takes: 0, perform: bytes });

const taking = (takes: number, use: (data: Uint8Array) => void): Job => ({
  takes,
  perform(data) {
    use(data);
    return [];
  },
});

export class BusCommands {
  readonly state = { printed: "" };
  private readonly drive: DiskDrive;

  constructor(drive: DiskDrive) {
    this.drive = drive;
  }

  /** Changes nothing until the job is performed. */
  answer(command: Command): Answer {
    if (command.device === DEVICE.printer) return this.printerAnswer(command);
    return command.device === DEVICE.disk && this.drive.hasDisk ? this.diskAnswer(command) : "nobody";
  }

  /** The handler pads each line to a whole buffer. */
  private printerAnswer({ code, aux }: Command): Answer {
    if (code === COMMAND.status) return giving(() => PRINTER_STATUS);
    if (code !== COMMAND.write) return "refused";
    return taking(PRINT_WIDTHS[String.fromCharCode(aux & 0xff)] ?? NORMAL_PRINT_WIDTH, (bytes) => {
      const end = bytes.indexOf(END_OF_LINE);
      this.state.printed += end < 0 ? readableText(bytes) : `${readableText(bytes.subarray(0, end))}\n`;
    });
  }

  private diskAnswer({ code, aux: sector }: Command): Answer {
    const { drive } = this;
    const disk = drive.disk();
    if (code === COMMAND.status) return giving(() => [DRIVE_FLAG.motorOn | densityFlag(disk), ...DRIVE_STATUS]);
    if (code === COMMAND.format || code === COMMAND.formatEnhanced) return giving(() => this.format(code));
    if (!disk.hasSector(sector)) return "refused";
    if (code === COMMAND.read) return giving(() => disk.sector(sector));
    if (code !== COMMAND.put && code !== COMMAND.write) return "refused";
    const { length } = disk.sector(sector);
    return taking(length, (bytes) => drive.change((copy) => copy.sector(sector).set(bytes.subarray(0, length))));
  }

  /** Returns the list of bad sectors, which two bytes of 255 end. */
  private format(code: number): Uint8Array {
    const { drive } = this;
    if (code === COMMAND.formatEnhanced) drive.insert(AtrDisk.blank("enhanced").bytes);
    drive.change((copy) => copy.bytes.fill(0, copy.offsetOf(1)));
    return new Uint8Array(drive.disk().sectorSize).fill(0xff, 0, 2);
  }
}

function densityFlag({ sectorSize, sectorCount }: AtrDisk): number {
  if (sectorSize > 128) return DRIVE_FLAG.doubleDensity;
  return sectorCount === ENHANCED_SECTORS ? DRIVE_FLAG.enhancedDensity : 0;
}
