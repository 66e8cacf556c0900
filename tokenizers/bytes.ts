/** Bytes as numbers and as hexadecimal. Words are little-endian. */

export function wordAt(bytes: ArrayLike<number>, offset: number): number {
  return bytes[offset] | (bytes[offset + 1] << 8);
}

export function wordBytes(value: number): number[] {
  return [value & 0xff, (value >> 8) & 0xff];
}

/** The values, if every one fits in a byte. */
export function asBytes(...values: number[]): number[] | undefined {
  return values.every((value) => value >= 0 && value <= 0xff) ? values : undefined;
}

export function hexOf(bytes: ArrayLike<number>, separator = ""): string {
  return Array.from(bytes, (byte) => byte.toString(16).toUpperCase().padStart(2, "0")).join(separator);
}

/** Whether the text is pairs of digits, with or without spaces between them. */
export function isHex(text: string): boolean {
  return text.replace(/[\da-f]{2}/gi, "").trim() === "";
}

export function bytesOfHex(text: string): number[] {
  return (text.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16));
}

export function byteEscape(code: number): string {
  return `{$${hexOf([code])}}`;
}

/** The runs of bytes that `end` closes; the last may lack it. */
export function splitBytes(bytes: Uint8Array, end: number): Uint8Array[] {
  const runs: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += runs[runs.length - 1].length + 1) {
    const found = bytes.indexOf(end, start);
    runs.push(bytes.subarray(start, found < 0 ? bytes.length : found));
  }
  return runs;
}
