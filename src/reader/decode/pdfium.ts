/** PDFium's C interface, which has the places of characters that the package's own classes leave out. */
export type Pdfium = Record<`_FPDF${string}`, (...values: number[]) => number> & {
  wasmExports: { malloc(size: number): number; free(address: number): void };
  HEAPU8: Uint8Array<ArrayBuffer>;
};

type NumberArray = typeof Int32Array | typeof Float32Array | typeof Float64Array;

/** What a function writes through `count` pointers. */
export function numbersFrom(
  pdfium: Pdfium,
  Kind: NumberArray,
  count: number,
  call: (places: number[]) => void,
): number[] {
  const address = pdfium.wasmExports.malloc(count * Kind.BYTES_PER_ELEMENT);
  call(Array.from({ length: count }, (_, at) => address + at * Kind.BYTES_PER_ELEMENT));
  const numbers = [...new Kind(pdfium.HEAPU8.buffer, address, count)];
  pdfium.wasmExports.free(address);
  return numbers;
}
