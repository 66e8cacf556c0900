/** Of the built app, which holds a copy of each file below. */
export const READER_FOLDER = "reader";
/** The script of the reader's second thread in a page. */
export const READER_HELPER = `${READER_FOLDER}/helper.js`;

/** Where each of the reader's files comes from, as the package's root would import it. */
export const READER_ASSETS: Readonly<Record<string, string>> = {
  "jpeg.wasm": "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm",
  "webp.wasm": "@jsquash/webp/codec/dec/webp_dec.wasm",
  "pdfium.wasm": "@hyzyla/pdfium/pdfium.wasm",
  "tfjs-backend-wasm-simd.wasm": "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
  "recogniser.bin": "./src/reader/recogniser/recogniser.bin",
  "machine-faces.bin": "./src/reader/recogniser/machine-faces.bin",
};
