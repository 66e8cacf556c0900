/** A few bytes of our own in the unused I/O page $D6: the table of `D:`'s routines, and an RTS for each to end on. */
import { REGISTER } from "../../../cpu/6502/layout.ts";
import type { Board } from "../board.ts";

const ROUTINES = 6;
const RTS = 0x60;

export const HANDLER_TABLE = 0xd600;
export const HANDLER_ENTRIES = HANDLER_TABLE + 0x10;
/** The RTS that has no trap on it. */
export const RETURN = HANDLER_ENTRIES + ROUTINES;

export function addHandlerPage({ memory }: Board): void {
  // CIO jumps by pushing an address and returning, so each entry is one less than its routine.
  const vectors = Array.from({ length: ROUTINES }, (_, index) => HANDLER_ENTRIES + index - 1);
  memory.addRom(
    HANDLER_TABLE,
    vectors.flatMap((vector) => [vector & 0xff, vector >> 8]),
  );
  memory.addRom(HANDLER_ENTRIES, new Uint8Array(ROUTINES + 1).fill(RTS));
}

/** Ends a trapped subroutine as the system's own do, with the status in Y and the flags set from it. */
export function returnStatus({ cpu }: Board, status: number): void {
  cpu.registers[REGISTER.y] = status;
  cpu.registers[REGISTER.nz] = status;
  cpu.registers[REGISTER.pc] = RETURN;
}
