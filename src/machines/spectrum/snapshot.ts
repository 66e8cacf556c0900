import { registersOf, setRegisters } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import type { SpectrumSnapshot } from "../../media/spectrum/snapshot-record.ts";
import type { Board } from "./board.ts";
import { ROM_SIZE } from "./models.ts";

export function takeSnapshot(board: Board): SpectrumSnapshot {
  const { cpu, memory, border } = board;
  return {
    registers: registersOf(cpu),
    border,
    ram: memory.slice(ROM_SIZE),
    frameCycle: cpu.t % board.model.timing.frameCycles,
  };
}

/** A snapshot that does not give its place in the frame resumes just after the interrupt. */
export function resumeSnapshot(board: Board, snapshot: SpectrumSnapshot): void {
  const { frameCycles, interruptCycles } = board.model.timing;
  const { registers, border, ram, frameCycle = interruptCycles } = snapshot;
  const fitted = board.ramEnd - ROM_SIZE;
  if (ram.subarray(fitted).some((byte) => byte !== ram[fitted])) {
    throw new TypeinError("usage", "the snapshot uses more than 16K: run it on a 48K Spectrum");
  }
  board.memory.set(ram.subarray(0, fitted), ROM_SIZE);
  setRegisters(board.cpu, registers);
  board.latches.output = border;
  board.latches.flashCounter = 0;
  board.moveBeamTo(Math.min(Math.max(0, frameCycle), frameCycles - 1));
}
