/** Where each of the reader's files comes from. The app's build copies them, and Node reads them in place. */
export const READER_ASSETS: Readonly<Record<string, string>> = {
  "jpeg.wasm": "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm",
  "webp.wasm": "@jsquash/webp/codec/dec/webp_dec.wasm",
  "pdfium.wasm": "@hyzyla/pdfium/pdfium.wasm",
};
