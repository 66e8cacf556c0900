/** ANTIC's interrupts: NMIST, NMIEN and the line to the CPU. */
import { INSTRUCTION } from "./modes.ts";
import type { AnticState } from "./state.ts";

export const NMI = { dli: 0x80, vbi: 0x40, reset: 0x20 } as const;

/** Places on the line. */
export const NMI_PLACE = { dliDecided: 6, statusSet: 7, raised: 8, taken: 10 } as const;

export function dliDue({ instruction, row, lastRow }: AnticState): number {
  return row === lastRow ? instruction & INSTRUCTION.dli : 0;
}

export function nmiStatus({ nmist, nmiDue }: AnticState, place: number): number {
  return nmiDue !== 0 && place >= NMI_PLACE.statusSet ? (nmist & NMI.reset) | nmiDue : nmist;
}

/** Raises the line's DLI or VBI, if it has yet to be. NMIST shows it whether or not it is enabled. */
export function raiseNmi(state: AnticState): void {
  if (state.nmiDue === 0) return;
  state.nmist = nmiStatus(state, NMI_PLACE.raised);
  if (state.nmien & state.nmiDue) pullNmiLine(state, NMI_PLACE.raised);
  state.nmiDue = 0;
}

export function pullNmiLine(state: AnticState, place: number): void {
  if (!state.nmiPending) state.nmiSince = state.lineStart + place;
  state.nmiPending = true;
}

/** A write in the cycle in which NMIST is set is too late to stop an NMI, but still starts one, a cycle late. */
export function enableNmis(state: AnticState, value: number, place: number): void {
  if (place === NMI_PLACE.statusSet) {
    const isLate = (state.nmiDue & value & ~state.nmien) !== 0;
    raiseNmi(state);
    if (isLate) pullNmiLine(state, NMI_PLACE.raised + 1);
  }
  state.nmien = value & (NMI.dli | NMI.vbi);
}
