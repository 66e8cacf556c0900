/** Runs a compiled interpreter where the host allows it. A strict content security policy may not. */
import { toUint8Array } from "js-base64";

const PAGE_SIZE = 0x10000;
const memories = new WeakMap<ArrayBufferLike, WebAssembly.Memory>();
const modules = new Map<string, WebAssembly.Module>();

/** A buffer that WebAssembly can address, or else an ordinary one. */
export function newSharedBuffer(size: number): ArrayBuffer {
  try {
    const pages = Math.ceil(size / PAGE_SIZE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    memories.set(memory.buffer, memory);
    return memory.buffer;
  } catch {
    return new ArrayBuffer(size);
  }
}

function compile(base64: string): WebAssembly.Module | null {
  try {
    const module = new WebAssembly.Module(toUint8Array(base64) as Uint8Array<ArrayBuffer>);
    modules.set(base64, module);
    return module;
  } catch {
    return null;
  }
}

/** One of the module's functions, working on a buffer from `newSharedBuffer`; or `null` if the host refuses. */
export function instantiate(
  base64: string,
  entry: string,
  buffer: ArrayBufferLike,
  hostFunctions: WebAssembly.ModuleImports,
): ((...parameters: number[]) => number) | null {
  const memory = memories.get(buffer);
  const module = memory && (modules.get(base64) ?? compile(base64));
  if (!module) return null;
  return new WebAssembly.Instance(module, { host: { ...hostFunctions, memory } }).exports[entry] as () => number;
}
