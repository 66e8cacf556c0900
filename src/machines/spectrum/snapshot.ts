import { registersOf, setRegisters } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import {
  PAGING_OF_128,
  RAM_SIZE,
  type SpectrumSnapshot,
  silentHardware,
} from "../../media/spectrum/snapshot-record.ts";
import type { Board } from "./board.ts";
import { MODELS, ROM_SIZE } from "./models.ts";

/** As the SPECTRUM command leaves a 128. */
const LOCKED_AS_48K = PAGING_OF_128.basicRom | PAGING_OF_128.locked;

export function takeSnapshot(board: Board): SpectrumSnapshot {
  const { cpu, memory, border, model } = board;
  return {
    machine: model.name,
    registers: registersOf(cpu),
    border,
    ram: memory.slice(ROM_SIZE, Math.max(board.ramEnd, ROM_SIZE + RAM_SIZE)),
    paged: board.pagedHardware,
    frameCycle: cpu.t % model.timing.frameCycles,
  };
}

/** A snapshot that does not give its place in the frame resumes just after the interrupt. */
export function resumeSnapshot(board: Board, snapshot: SpectrumSnapshot): void {
  const { frameCycles, interruptCycles } = board.model.timing;
  const { machine, registers, border, ram, frameCycle = interruptCycles } = snapshot;
  const runsAs48K = machine === "spectrum48" && board.model.editor !== undefined;
  if (machine !== board.model.name && !runsAs48K) {
    const title = MODELS.find(({ name }) => name === machine)?.title;
    throw new TypeinError("usage", `the snapshot was taken on a ${title}: run it with --machine ${machine}`);
  }
  const fitted = board.ramEnd - ROM_SIZE;
  if (ram.subarray(fitted).some((byte) => byte !== ram[fitted])) {
    throw new TypeinError("usage", "the snapshot uses more than 16K: run it on a 48K Spectrum");
  }
  board.memory.set(ram.subarray(0, fitted), ROM_SIZE);
  board.pagedHardware = snapshot.paged ?? silentHardware(LOCKED_AS_48K);
  setRegisters(board.cpu, registers);
  board.latches.output = border;
  board.latches.flashCounter = 0;
  board.moveBeamTo(Math.min(Math.max(0, frameCycle), frameCycles - 1));
}
