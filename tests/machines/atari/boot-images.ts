/** Machine code, and the wrappings in which an Atari starts it. */

/** Reads a key by K:'s vector and prints it by E:'s, for ever. It runs at $3000. */
// biome-ignore format: an instruction a group
export const ECHO = [
  0x20, 0x09, 0x30, /* JSR get */ 0x20, 0x12, 0x30, /* JSR put */ 0x4c, 0x00, 0x30, /* JMP $3000 */
  0xad, 0x25, 0xe4, 0x48, 0xad, 0x24, 0xe4, 0x48, 0x60, // get: push the address at $E424, and return to it
  0xaa, 0xad, 0x07, 0xe4, 0x48, 0xad, 0x06, 0xe4, 0x48, 0x8a, 0x60, // put: the same with $E406, keeping A
];

/** One block, whose code comes to lie at $3000, where the system enters it. */
export const bootRecord = (code: number[]) => Uint8Array.from([0, 1, 0xfa, 0x2f, 0x00, 0x30, ...code]);

export function executable(...segments: [address: number, bytes: number[]][]) {
  const word = (value: number) => [value & 0xff, value >> 8];
  return Uint8Array.from([
    0xff,
    0xff,
    ...segments.flatMap(([at, bytes]) => [...word(at), ...word(at + bytes.length - 1), ...bytes]),
  ]);
}
