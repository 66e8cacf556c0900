import { wordAt } from "../../../tokenizers/bytes.ts";
import { CRTC_REGISTER } from "../../chips/crtc-6845.ts";
import { VERTICAL_SYNC_DELAY } from "../../chips/gate-array/gate-array.ts";
import { PPI_PORT } from "../../chips/ppi-8255.ts";
import { registersOf, setRegisters } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import type { CpcSnapshot } from "../../media/cpc/sna.ts";
import type { Board } from "./board.ts";
import { type Model, otherModel } from "./models.ts";

const CRTC_FLAG = { verticalSync: 1, horizontalSync: 2, adjusting: 0x80 };
const MODE_AND_ROMS = 0x80;
const PPI_SET_MODE = 0x80;
/** The jumpblock's entries for CAS READ and CAS WRITE, which AMSDOS leaves alone, after their RST. */
const CASSETTE_READ_ENTRY = 0xbca2;
const CASSETTE_WRITE_ENTRY = 0xbc9f;
const ROM_ADDRESS_MASK = 0x3fff;

export function snapshotOf(board: Board): CpcSnapshot {
  board.settle();
  const { cpu, memory, sound, diskController } = board;
  const [crtc, gateArray, ppi] = [board.crtc.state, board.gateArray.state, board.ppi.state];
  const syncWidth = crtc.registers[CRTC_REGISTER.syncWidths] & 15;
  return {
    version: 3,
    model: board.model.snapshotName,
    ram: memory.ram,
    ...registersOf(cpu),
    iff1: Number(cpu.iff1),
    iff2: Number(cpu.iff2),
    selectedPen: gateArray.selectedPen,
    palette: board.gateArray.inks,
    gateArrayConfig: MODE_AND_ROMS | memory.state.romsOff | gateArray.nextMode,
    ramConfig: memory.state.ramConfiguration,
    upperRom: memory.state.upperRom,
    vsyncDelay: gateArray.verticalSyncDelay,
    interruptCounter: gateArray.interruptCounter,
    interruptPending: Number(gateArray.interruptRequested),
    selectedCrtcRegister: crtc.selected,
    crtcRegisters: crtc.registers,
    crtcType: 0,
    crtcColumn: crtc.column,
    crtcRow: crtc.row,
    crtcRaster: crtc.raster,
    crtcAdjustCount: crtc.adjusting ? crtc.raster : 0,
    crtcHsyncCount: crtc.horizontalSyncLeft && Math.max(0, syncWidth - crtc.horizontalSyncLeft),
    crtcVsyncCount: crtc.verticalSyncLeft && Math.max(0, board.crtc.verticalSyncWidth() - crtc.verticalSyncLeft),
    crtcFlags:
      (crtc.verticalSyncLeft && CRTC_FLAG.verticalSync) |
      (crtc.horizontalSyncLeft && CRTC_FLAG.horizontalSync) |
      (crtc.adjusting ? CRTC_FLAG.adjusting : 0),
    ppiA: ppi.latches[PPI_PORT.a],
    ppiB: ppi.latches[PPI_PORT.b],
    ppiC: ppi.latches[PPI_PORT.c],
    ppiControl: ppi.control,
    selectedSoundRegister: sound.state.selected,
    soundRegisters: sound.state.registers,
    diskMotor: Number(diskController.state.motor),
    diskCylinder: diskController.state.cylinder,
  };
}

export function restoreSnapshot(board: Board, snapshot: CpcSnapshot): void {
  const { cpu, memory, gateArray, ppi, sound, diskController } = board;
  requireFit(board.model, snapshot);
  board.settle();
  const [iff1, iff2] = [(snapshot.iff1 & 1) !== 0, (snapshot.iff2 & 1) !== 0];
  setRegisters(cpu, { ...snapshot, iff1, iff2, im: snapshot.im & 3 });

  memory.ram.fill(0).set(snapshot.ram.subarray(0, memory.ram.length));
  memory.switchRoms(snapshot.gateArrayConfig);
  memory.selectUpperRom(snapshot.upperRom);
  memory.configureRam(snapshot.ramConfig);

  gateArray.setInks(snapshot.palette.map((colour) => colour & 31));
  gateArray.selectPen(snapshot.selectedPen);
  gateArray.state.mode = gateArray.state.nextMode = snapshot.gateArrayConfig & 3;
  restoreCrtc(board, snapshot);

  ppi.state.control = snapshot.ppiControl | PPI_SET_MODE;
  ppi.state.latches.set([snapshot.ppiA, snapshot.ppiB, snapshot.ppiC]);
  for (const [register, value] of snapshot.soundRegisters.entries()) {
    sound.select(register);
    sound.write(board.cycles, value);
  }
  sound.select(snapshot.selectedSoundRegister);
  diskController.state.motor = snapshot.diskMotor !== 0;
  diskController.state.cylinder = snapshot.diskCylinder;
  board.settle();
}

/** A snapshot's RAM points into the ROMs that it was taken with, and would crash on the other model's. */
function requireFit(model: Model, { ram }: CpcSnapshot): void {
  const other = otherModel(model);
  const points = (entry: number, routine: number): boolean => (wordAt(ram, entry) & ROM_ADDRESS_MASK) === routine;
  const otherFirmware =
    points(CASSETTE_READ_ENTRY, other.system.cassetteRead) && points(CASSETTE_WRITE_ENTRY, other.system.cassetteWrite);
  if (otherFirmware || (other.ramKb > model.ramKb && ram.subarray(model.ramKb * 1024).some(Boolean))) {
    throw new TypeinError("usage", `this snapshot was taken on an ${other.title}: choose the machine ${other.name}`);
  }
}

/** Only version 3 says where the beam was; the others go on from the start of a frame. */
function restoreCrtc({ crtc, gateArray }: Board, snapshot: CpcSnapshot): void {
  for (const [register, value] of snapshot.crtcRegisters.entries()) {
    crtc.select(register);
    crtc.write(value);
  }
  crtc.select(snapshot.selectedCrtcRegister);
  gateArray.restartFrame(crtc);
  if (snapshot.version < 3) return;

  const { state } = crtc;
  const { registers } = state;
  const remaining = (flag: number, width: number, passed: number): number =>
    snapshot.crtcFlags & flag ? Math.max(1, width - passed) : 0;
  const syncWidth = registers[CRTC_REGISTER.syncWidths] & 15;
  state.column = snapshot.crtcColumn;
  state.row = snapshot.crtcRow & 127;
  state.adjusting = (snapshot.crtcFlags & CRTC_FLAG.adjusting) !== 0;
  state.raster = (state.adjusting ? snapshot.crtcAdjustCount : snapshot.crtcRaster) & 31;
  state.horizontalSyncLeft = remaining(CRTC_FLAG.horizontalSync, syncWidth, snapshot.crtcHsyncCount);
  state.verticalSyncLeft = remaining(CRTC_FLAG.verticalSync, crtc.verticalSyncWidth(), snapshot.crtcVsyncCount);
  state.columnsDisplayed = state.column < registers[CRTC_REGISTER.horizontalDisplayed];
  state.rowsDisplayed = state.row < registers[CRTC_REGISTER.verticalDisplayed];
  state.rowAddress = crtc.startAddress + state.row * registers[CRTC_REGISTER.horizontalDisplayed];
  state.nextRowAddress = state.rowAddress;

  const rowsSinceSync = state.row - registers[CRTC_REGISTER.verticalSyncPosition];
  const linesSinceFlyback = rowsSinceSync * crtc.linesPerRow + state.raster - (VERTICAL_SYNC_DELAY - 1);
  const beamLine = Math.max(0, linesSinceFlyback < 0 ? linesSinceFlyback + crtc.linesPerFrame : linesSinceFlyback);
  Object.assign(gateArray.state, {
    beamLine,
    frameAge: beamLine * (registers[CRTC_REGISTER.horizontalTotal] + 1),
    horizontalSync: state.horizontalSyncLeft > 0,
    verticalSyncDelay: Math.min(snapshot.vsyncDelay, VERTICAL_SYNC_DELAY),
    interruptCounter: snapshot.interruptCounter & 63,
    interruptRequested: snapshot.interruptPending !== 0,
  });
}
