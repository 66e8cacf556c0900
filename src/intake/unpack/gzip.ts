import { TypeinError } from "../../errors.ts";

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;
}

/** `count` hears of each piece as it comes, and throws to stop a file that unpacks to too much. */
export async function gunzip(bytes: Uint8Array, file: string, count: (bytes: number) => void): Promise<Uint8Array> {
  const packed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      count(piece.value.length);
      pieces.push(piece.value);
    }
  } catch (error) {
    if (!(error instanceof TypeinError))
      throw new TypeinError("input", `${file}: the gzip file is damaged or cut short`, { cause: error });
    await reader.cancel();
    throw error;
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
