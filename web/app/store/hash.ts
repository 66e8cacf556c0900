import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

/** The browser's own digest needs HTTPS, and cannot be awaited inside a database's upgrade. */
export function hashOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
