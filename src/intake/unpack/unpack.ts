import { checkSize, MAX_INPUT_BYTES } from "../limits.ts";
import type { Part } from "./part.ts";
import { kindOfPart } from "./part-kind.ts";
import { isZip, unpackZip } from "./zip.ts";

/** The first stage: an input's bytes to its parts. Only a zip has more or fewer than one. */
export async function unpack(bytes: Uint8Array, file: string): Promise<Part[]> {
  checkSize(`${file}: the file is`, bytes.length, MAX_INPUT_BYTES);
  if (!isZip(bytes)) return [{ kind: await kindOfPart(bytes), file, bytes }];
  const parts: Part[] = [];
  for (const { name, bytes: content } of unpackZip(bytes, file)) {
    const path = `${file}/${name.replace(/\p{Cc}/gu, "?")}`;
    parts.push({ kind: await kindOfPart(content), file: path, member: name, bytes: content });
  }
  return parts;
}
