import { readText } from "../text/read-text.ts";
import { unpack } from "../unpack/unpack.ts";

/** What a reader sees of a document: the text by which an article is recognised. Any other file has none. */
export async function documentText(bytes: Uint8Array, file: string): Promise<string> {
  const [part] = await unpack(bytes, file);
  if (part?.kind !== "document" || part.member !== undefined) return "";
  return (await readText(part.bytes, { file })).shown.text;
}
