/** Collects little-endian fields into a file. */
export class ByteWriter {
  private buffer = new Uint8Array(256);
  private count = 0;

  get length(): number {
    return this.count;
  }

  byte(value: number): this {
    return this.repeat(value, 1);
  }

  word(value: number): this {
    return this.unsigned(2, value);
  }

  unsigned(size: 2 | 3 | 4, value: number): this {
    for (let index = 0; index < size; index++) this.byte(value >>> (8 * index));
    return this;
  }

  bytes(values: ArrayLike<number>): this {
    const start = this.claim(values.length);
    this.buffer.set(values, start);
    return this;
  }

  repeat(value: number, count: number): this {
    const start = this.claim(count);
    this.buffer.fill(value, start, start + count);
    return this;
  }

  /** As Latin-1, with `?` for any other character. */
  text(text: string): this {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      this.byte(code > 0xff ? 0x3f : code);
    }
    return this;
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.count);
  }

  private claim(count: number): number {
    if (this.count + count > this.buffer.length) {
      const larger = new Uint8Array(2 * (this.count + count));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.count += count;
    return this.count - count;
  }
}

export function setWordAt(bytes: Uint8Array, offset: number, value: number): void {
  bytes[offset] = value;
  bytes[offset + 1] = value >> 8;
}
