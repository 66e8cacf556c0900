/** Memory as the processor's addresses reach it, with no side effect on reading. Words are little-endian. */
export abstract class AddressSpace {
  abstract peek(address: number): number;
  abstract poke(address: number, value: number): void;

  peekWord(address: number): number {
    return this.peek(address & 0xffff) | (this.peek((address + 1) & 0xffff) << 8);
  }

  pokeWord(address: number, value: number): void {
    this.poke(address & 0xffff, value & 0xff);
    this.poke((address + 1) & 0xffff, (value >> 8) & 0xff);
  }

  peekBytes(address: number, length: number): Uint8Array {
    return new Uint8Array(length).map((_, offset) => this.peek((address + offset) & 0xffff));
  }

  pokeBytes(address: number, bytes: ArrayLike<number>): void {
    for (let offset = 0; offset < bytes.length; offset++) this.poke((address + offset) & 0xffff, bytes[offset]);
  }
}
