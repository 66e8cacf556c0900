import type { PackedMedium } from "../../player/protocol.ts";
import { keepBytes, readBytes } from "./files.ts";

export function keepMedium({ image, files, ...rest }: PackedMedium): PackedMedium<string> {
  return {
    ...rest,
    ...(image && { image: { format: image.format, bytes: keepBytes(image.bytes) } }),
    files: files.map(({ name, content }) => (content ? { name, content: keepBytes(content) } : { name })),
  };
}

export async function readMedium({ image, files, ...rest }: PackedMedium<string>): Promise<PackedMedium> {
  return {
    ...rest,
    image: image && { format: image.format, bytes: await readBytes(image.bytes, "The listing's tape or disk") },
    files: await Promise.all(
      files.map(async ({ name, content }) => ({ name, content: content ? await readBytes(content, name) : undefined })),
    ),
  };
}
