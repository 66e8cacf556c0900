function hexByte(code: number): string {
  return code.toString(16).toUpperCase().padStart(2, "0");
}

export function hexOf(bytes: ArrayLike<number>): string {
  return Array.from(bytes, hexByte).join("");
}

export function bytesOfHex(hex: string): number[] {
  return (hex.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16));
}

/** The values, if every one fits in a byte. */
export function asBytes(...values: number[]): number[] | undefined {
  return values.every((value) => value >= 0 && value <= 0xff) ? values : undefined;
}
