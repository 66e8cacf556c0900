/** The one block of memory that both interpreters work on. */

export const ADDRESS_SPACE = 0x10000;
/** The registers, as 32-bit words, come after a page of JAMs that stops the fast interpreter at the top of memory. */
export const REGISTERS_OFFSET = 0x10100;
/** A byte of `GUARD` bits for each address. */
export const GUARDS_OFFSET = 0x20000;
export const BLOCK_BYTES = 0x30000;

/**
 * The place of each register. `p` holds the V, D and I flags and `c` the carry. N and Z are kept as `nz`, the last
 * result: Z is set when its low byte is zero, and N when bit 7 or bit 15 is.
 */
export const REGISTER = { pc: 0, a: 1, x: 2, y: 3, s: 4, p: 5, c: 6, nz: 7 } as const;
export const REGISTER_COUNT = 8;
/** In the word after the registers, an interpreter marks a branch that was taken within its page. */
export const SHORT_BRANCH = REGISTER_COUNT;
export const NO_BRANCH = 0x3fffffff;

/** Accesses that must go through the bus. Pages 0 and 1 cannot be guarded. */
export const GUARD = { read: 1, write: 2 } as const;

/** An opcode that stops a real 6502. The fast interpreter declines it, so it serves as a breakpoint. */
export const JAM = 0x02;
