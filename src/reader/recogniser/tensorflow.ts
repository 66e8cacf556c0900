/** All that we use of TensorFlow.js. The build for Node bundles this file apart, so the packages need not be installed. */
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { enableProdMode, env, type Platform, setBackend } from "@tensorflow/tfjs-core";

export { add, fused, tensor1d, tensor4d, tidy } from "@tensorflow/tfjs-core";

/** The library would fetch its WebAssembly by an address. It is handed the bytes instead, so that every host is alike. */
export async function startBackend(binary: Uint8Array): Promise<void> {
  enableProdMode();
  const platform: Platform = {
    // Only what it asks of a response: a real one has Node load its whole HTTP client.
    fetch: async () => ({ ok: true, arrayBuffer: async () => binary.slice().buffer }) as Response,
    now: () => 0,
    encode: (text) => new TextEncoder().encode(text),
    decode: (bytes) => new TextDecoder().decode(bytes),
    isTypedArray: (value): value is Float32Array => ArrayBuffer.isView(value),
  };
  env().setPlatform("typein", platform);
  env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  setWasmPaths("", true);
  if (!(await setBackend("wasm"))) throw new Error("TensorFlow.js did not start");
}
