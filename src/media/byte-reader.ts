import { TypeinError } from "../errors.ts";

/** Reads little-endian fields in order, and refuses to go past the end. */
export class ByteReader {
  /** What is being read, for messages: "TZX block 3". */
  subject: string;
  private readonly source: Uint8Array;
  private readonly end: number;
  private position: number;

  constructor(source: Uint8Array, subject: string, start = 0, end = source.length) {
    this.source = source;
    this.subject = subject;
    this.position = start;
    this.end = end;
  }

  /** From the start of the file, in a `section` too. */
  get offset(): number {
    return this.position;
  }

  get remaining(): number {
    return Math.max(0, this.end - this.position);
  }

  byte(): number {
    return this.source[this.claim(1)];
  }

  word(): number {
    return this.unsigned(2);
  }

  signedWord(): number {
    return (this.word() << 16) >> 16;
  }

  unsigned(size: 2 | 3 | 4): number {
    const start = this.claim(size);
    let value = 0;
    for (let index = size - 1; index >= 0; index--) value = value * 256 + this.source[start + index];
    return value;
  }

  /** A view, not a copy. */
  bytes(count: number): Uint8Array {
    const start = this.claim(count);
    return this.source.subarray(start, start + count);
  }

  rest(): Uint8Array {
    return this.bytes(this.remaining);
  }

  text(count: number): string {
    return latin1Text(this.bytes(count));
  }

  skip(count: number): void {
    this.claim(count);
  }

  /** A reader for the next `count` bytes alone. */
  section(count: number): ByteReader {
    const start = this.claim(count);
    return new ByteReader(this.source, this.subject, start, start + count);
  }

  /** The error to throw for damage found at `offset`. */
  damage(cause: string, offset = this.position): TypeinError {
    return new TypeinError("input", `${this.subject}, at byte ${offset}: ${cause}`);
  }

  private claim(count: number): number {
    if (count < 0) throw this.damage("a length field is too small for what it must hold");
    if (count > this.remaining) {
      throw this.damage(`cut short, with ${this.remaining} bytes left where ${count} are needed`);
    }
    this.position += count;
    return this.position - count;
  }
}

export function latin1Text(bytes: Uint8Array): string {
  return Array.from(bytes, (code) => String.fromCharCode(code)).join("");
}

export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return latin1Text(bytes.subarray(offset, offset + signature.length)) === signature;
}
