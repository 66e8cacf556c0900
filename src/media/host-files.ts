/** What the families share in taking files from the host. */

import { latin1Text } from "./byte-reader.ts";
import { ByteWriter } from "./byte-writer.ts";

export function stemOf(hostName: string): string {
  return hostName.replace(/(?<=.)\.\w{1,4}$/, "");
}

/** Plain text with its rows ended in the machine's way. Any other bytes stay as they are. */
export function withLineEnds(bytes: Uint8Array, lineEnd: string): Uint8Array {
  const isText = bytes.every(
    (code) => (code >= 0x20 && code < 0x7f) || code === 0x09 || code === 0x0a || code === 0x0d,
  );
  return isText ? new ByteWriter().text(latin1Text(bytes).replace(/\r?\n/g, lineEnd)).finish() : bytes;
}
