/** POKEY's four shift registers, which step on every machine cycle and make its noise and RANDOM. */

/** For each length, the bit that is fed back along with bit 0. */
const TAPS = { 4: 1, 5: 2, 9: 5, 17: 5 };
type Length = keyof typeof TAPS;

const sequences: Partial<Record<Length, Uint8Array>> = {};

function buildSequence(length: Length): Uint8Array {
  const sequence = new Uint8Array(2 ** length - 1);
  const tap = TAPS[length];
  let register = sequence.length;
  for (let step = 0; step < sequence.length; step++) {
    sequence[step] = register;
    register = (register >> 1) | (((register ^ (register >> tap)) & 1) << (length - 1));
  }
  return sequence;
}

/** The low byte of a shift register at each step of its period. */
export function polynomial(length: Length): Uint8Array {
  sequences[length] ??= buildSequence(length);
  return sequences[length];
}

export const LONG_NOISE_PERIOD = 2 ** 17 - 1;

/** RANDOM is the eight bits below the top one, and so shows now what will be the low byte this many steps on. */
export const randomLead = (length: 9 | 17): number => length - 9;

export function randomByte(length: 9 | 17, step: number): number {
  const sequence = polynomial(length);
  return sequence[(step + randomLead(length)) % sequence.length];
}
