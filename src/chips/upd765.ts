/**
 * The µPD765 disk controller with one drive, wired as in the CPC: polled, with no DMA, interrupt or terminal count.
 * Known gaps: nothing takes any time, the scan commands are refused as invalid, and weak sectors always read the same.
 */
import type { Disk, Sector, Track } from "../media/cpc/dsk.ts";

const COMMAND = {
  readTrack: 0x02,
  specify: 0x03,
  senseDrive: 0x04,
  writeData: 0x05,
  readData: 0x06,
  recalibrate: 0x07,
  senseInterrupt: 0x08,
  writeDeleted: 0x09,
  readId: 0x0a,
  readDeleted: 0x0c,
  format: 0x0d,
  seek: 0x0f,
} as const;
/** In bytes, by command. */
const COMMAND_LENGTHS = [1, 1, 9, 3, 2, 9, 9, 2, 1, 9, 2, 1, 9, 6, 1, 3];
const SKIP_OTHER_MARK = 0x20;
/** Places in a command that reads or writes, and in one that formats. */
const TRANSFER = { cylinder: 2, head: 3, id: 4, sizeCode: 5, lastId: 6, length: 8 };
const FORMAT = { sizeCode: 2, count: 3, gap: 4, filler: 5 };
const ID_SIZE = 4;
const SIDE = 4;

const MAIN_STATUS = { busy: 0x10, executing: 0x20, toProcessor: 0x40, ready: 0x80 };
const STATUS_0 = { notReady: 0x08, seekEnd: 0x20, abnormal: 0x40, invalid: 0x80 };
const STATUS_1 = { noAddressMark: 0x01, noData: 0x04, dataError: 0x20, endOfCylinder: 0x80 };
const STATUS_2 = { noDataMark: 0x01, wrongCylinder: 0x10, dataError: 0x20, deleted: 0x40 };
const STATUS_3 = { twoSided: 0x08, trackZero: 0x10, ready: 0x20 };
const RECORDED_ERRORS_1 = STATUS_1.noAddressMark | STATUS_1.noData | STATUS_1.dataError;
const RECORDED_ERRORS_2 = STATUS_2.noDataMark | STATUS_2.dataError;

const LAST_CYLINDER = 84;
/** As many as a DSK's track can list. */
const MOST_SECTORS = 29;
const UNFORMATTED: Track = { gap: 0, filler: 0, sectors: [] };

export interface Upd765State {
  phase: "command" | "reading" | "writing" | "result";
  command: number[];
  /** The bytes of the current phase, and how many have passed. */
  buffer: Uint8Array;
  position: number;
  /** Status register 0 of a seek that has ended and has not been sensed. */
  seekStatus: number | null;
  motor: boolean;
  cylinder: number;
  /** Of the sector under the head, in its track. */
  sectorIndex: number;
}

export class Upd765 {
  readonly state: Upd765State = {
    phase: "command",
    command: [],
    buffer: new Uint8Array(0),
    position: 0,
    seekStatus: null,
    motor: false,
    cylinder: 0,
    sectorIndex: 0,
  };
  /** Never changed in place: a write replaces it, so saved states can share it. */
  disk: Disk;

  constructor(disk: Disk) {
    this.disk = disk;
  }

  readStatus(): number {
    const { phase, command } = this.state;
    if (phase === "command") return MAIN_STATUS.ready | (command.length > 0 ? MAIN_STATUS.busy : 0);
    const direction = phase === "writing" ? 0 : MAIN_STATUS.toProcessor;
    return MAIN_STATUS.ready | MAIN_STATUS.busy | direction | (phase === "result" ? 0 : MAIN_STATUS.executing);
  }

  readData(): number {
    const { state } = this;
    if (state.phase !== "reading" && state.phase !== "result") return 0xff;
    const byte = state.buffer[state.position++];
    if (state.position < state.buffer.length) return byte;
    if (state.phase === "reading") this.endSectorRead();
    else this.reply([]);
    return byte;
  }

  writeData(byte: number): void {
    const { state } = this;
    if (state.phase === "command") {
      if (state.command.push(byte) >= (COMMAND_LENGTHS[this.operation] ?? 1)) this.execute();
    } else if (state.phase === "writing") {
      state.buffer[state.position++] = byte;
      if (state.position < state.buffer.length) return;
      if (this.operation === COMMAND.format) this.formatTrack();
      else this.endSectorWrite();
    }
  }

  private get operation(): number {
    return this.state.command[0] & 0x1f;
  }

  /** The drive and the side. */
  private get unit(): number {
    return this.state.command[1] & 7;
  }

  /** Only one of the two lines that select a drive is connected. */
  private get driveReady(): boolean {
    return this.state.motor && (this.unit & 1) === 0;
  }

  /** A single-sided drive reads its one side whichever is asked for. */
  private get trackIndex(): number {
    return this.state.cylinder * this.disk.sides + (this.unit & SIDE ? this.disk.sides - 1 : 0);
  }

  private get track(): Track {
    return this.disk.tracks[this.trackIndex] ?? UNFORMATTED;
  }

  private execute(): void {
    const { state, operation } = this;
    if (operation === COMMAND.specify) this.reply([]);
    else if (operation === COMMAND.recalibrate || operation === COMMAND.seek) this.seek(state.command[2] ?? 0);
    else if (operation === COMMAND.senseDrive) this.senseDrive();
    else if (operation === COMMAND.senseInterrupt) this.senseInterrupt();
    else if (state.command.length === 1) this.reply([STATUS_0.invalid]);
    else if (!this.driveReady) this.finish(STATUS_0.abnormal | STATUS_0.notReady, 0, 0);
    else if (operation === COMMAND.format) this.startFormat();
    else if (this.track.sectors.length === 0) this.finish(STATUS_0.abnormal, STATUS_1.noAddressMark, 0);
    else if (operation === COMMAND.readId) this.readId();
    else if (operation === COMMAND.readTrack) this.transferSector(0);
    else this.findSector();
  }

  private seek(cylinder: number): void {
    const { state } = this;
    if (this.driveReady) state.cylinder = Math.min(cylinder, LAST_CYLINDER);
    state.seekStatus = STATUS_0.seekEnd | this.unit | (this.driveReady ? 0 : STATUS_0.abnormal | STATUS_0.notReady);
    this.reply([]);
  }

  private senseDrive(): void {
    const trackZero = this.state.cylinder === 0 ? STATUS_3.trackZero : 0;
    const sides = this.disk.sides > 1 ? STATUS_3.twoSided : 0;
    this.reply([this.unit | (this.driveReady ? STATUS_3.ready | trackZero | sides : 0)]);
  }

  private senseInterrupt(): void {
    const { seekStatus, cylinder } = this.state;
    this.state.seekStatus = null;
    this.reply(seekStatus === null ? [STATUS_0.invalid] : [seekStatus, cylinder]);
  }

  private readId(): void {
    const { sectors } = this.track;
    this.state.sectorIndex = (this.state.sectorIndex + 1) % sectors.length;
    const { cylinder, head, id, sizeCode } = sectors[this.state.sectorIndex];
    this.reply([this.unit, 0, 0, cylinder, head, id, sizeCode]);
  }

  /** Looks once round the track, from the sector after the last one. */
  private findSector(): void {
    const { sectors } = this.track;
    const [cylinder, head, id, sizeCode] = this.state.command.slice(TRANSFER.cylinder);
    let status2 = 0;
    for (let passed = 1; passed <= sectors.length; passed++) {
      const index = (this.state.sectorIndex + passed) % sectors.length;
      const sector = sectors[index];
      if (sector.id !== id) continue;
      if (sector.cylinder !== cylinder) {
        status2 = STATUS_2.wrongCylinder;
      } else if (sector.head === head && sector.sizeCode === sizeCode) {
        this.transferSector(index);
        return;
      }
    }
    this.finish(STATUS_0.abnormal, STATUS_1.noData, status2);
  }

  private transferSector(index: number): void {
    const { state, operation } = this;
    const sector = this.track.sectors[index];
    const sizeCode = state.command[TRANSFER.sizeCode];
    const size = sizeCode === 0 ? Math.min(state.command[TRANSFER.length] || 128, 128) : sectorSize(sizeCode);
    state.sectorIndex = index;
    if (operation === COMMAND.writeData || operation === COMMAND.writeDeleted) {
      this.begin("writing", new Uint8Array(size));
    } else if (this.hasOtherMark(sector) && state.command[0] & SKIP_OTHER_MARK) {
      this.nextSector();
    } else {
      const data = new Uint8Array(size).fill(this.track.filler);
      data.set(sector.data.subarray(0, size));
      this.begin("reading", data);
    }
  }

  private hasOtherMark(sector: Sector): boolean {
    if (this.operation === COMMAND.readTrack) return false;
    return ((sector.status2 & STATUS_2.deleted) !== 0) !== (this.operation === COMMAND.readDeleted);
  }

  private endSectorRead(): void {
    const sector = this.track.sectors[this.state.sectorIndex];
    const status1 = sector.status1 & RECORDED_ERRORS_1;
    const status2 = (sector.status2 & RECORDED_ERRORS_2) | (this.hasOtherMark(sector) ? STATUS_2.deleted : 0);
    if ((status1 | status2) === 0 || this.operation === COMMAND.readTrack) this.nextSector();
    else this.finish(STATUS_0.abnormal, status1, status2);
  }

  private endSectorWrite(): void {
    const { track } = this;
    const { sectorIndex, buffer } = this.state;
    const status2 = this.operation === COMMAND.writeDeleted ? STATUS_2.deleted : 0;
    const sector = { ...track.sectors[sectorIndex], status1: 0, status2, data: buffer.slice() };
    this.replaceTrack({ ...track, sectors: track.sectors.with(sectorIndex, sector) });
    this.nextSector();
  }

  /** Without a terminal count, every transfer ends by running off its last sector. */
  private nextSector(): void {
    const { command, sectorIndex } = this.state;
    const wholeTrack = this.operation === COMMAND.readTrack;
    const last = wholeTrack ? --command[TRANSFER.lastId] <= 0 : command[TRANSFER.id] === command[TRANSFER.lastId];
    if (last) {
      this.finish(STATUS_0.abnormal, STATUS_1.endOfCylinder, 0);
      return;
    }
    command[TRANSFER.id] = (command[TRANSFER.id] + 1) & 0xff;
    if (wholeTrack) this.transferSector((sectorIndex + 1) % this.track.sectors.length);
    else this.findSector();
  }

  private startFormat(): void {
    this.begin("writing", new Uint8Array(this.state.command[FORMAT.count] * ID_SIZE));
    if (this.state.buffer.length === 0) this.formatTrack();
  }

  private formatTrack(): void {
    const { command, buffer } = this.state;
    const filler = command[FORMAT.filler];
    const sectors = Array.from({ length: Math.min(command[FORMAT.count], MOST_SECTORS) }, (_, index) => {
      const [cylinder, head, id, sizeCode] = buffer.subarray(index * ID_SIZE);
      const data = new Uint8Array(sectorSize(command[FORMAT.sizeCode])).fill(filler);
      return { cylinder, head, id, sizeCode, status1: 0, status2: 0, data };
    });
    this.replaceTrack({ gap: command[FORMAT.gap], filler, sectors });
    this.finish(0, 0, 0);
  }

  private replaceTrack(track: Track): void {
    const { sides, tracks } = this.disk;
    const length = Math.max(tracks.length, (this.state.cylinder + 1) * sides);
    const extended = Array.from({ length }, (_, index) => tracks[index] ?? UNFORMATTED);
    this.disk = { sides, tracks: extended.with(this.trackIndex, track) };
  }

  private finish(status0: number, status1: number, status2: number): void {
    const [cylinder = 0, head = 0, id = 0, sizeCode = 0] = this.state.command.slice(TRANSFER.cylinder);
    this.reply([status0 | this.unit, status1, status2, cylinder, head, id, sizeCode]);
  }

  private reply(result: number[]): void {
    this.state.command = [];
    this.begin(result.length > 0 ? "result" : "command", Uint8Array.from(result));
  }

  private begin(phase: Upd765State["phase"], buffer: Uint8Array): void {
    Object.assign(this.state, { phase, buffer, position: 0 });
  }
}

function sectorSize(sizeCode: number): number {
  return 128 << Math.min(sizeCode, 6);
}
