export type PictureFormat = "png" | "jpeg" | "webp" | "pdf";

const SIGNATURES: readonly [PictureFormat, RegExp][] = [
  ["png", /^\x89PNG\r\n/],
  ["jpeg", /^\xff\xd8\xff[\xc0-\xfe]/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["pdf", /^(\xef\xbb\xbf)?\s*%PDF-\d/],
];

/** Knows the reader's inputs by their first bytes, without loading the reader. */
export function pictureFormat(bytes: Uint8Array): PictureFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
