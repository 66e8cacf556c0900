/** What the families share in taking files from the host. */

import { ByteWriter } from "./byte-writer.ts";

export function stemOf(hostName: string): string {
  return hostName.replace(/(?<=.)\.\w{1,4}$/, "");
}

/** Plain text, however an editor saved it, with each row ended in the machine's way. Any other bytes stay as they are. */
export function withLineEnds(bytes: Uint8Array, lineEnd: string): Uint8Array {
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  if (text === "" || /[^ -~\t\r\n]/.test(text)) return bytes;
  const rows = text.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/);
  return new ByteWriter().text(rows.map((row) => row + lineEnd).join("")).finish();
}
