/**
 * An article is known by hashes of spans of its letters and digits, spread evenly through it. Spacing, case,
 * punctuation and whatever surrounds the article count for nothing, and a few spans may be spoilt by a caption or a
 * correction. Each fingerprint is `v1-LENGTH-HASH`. A picture or a PDF is known by its bytes, as `v1-file-SIZE-HASH`.
 */

const SPAN_COUNT = 12;
const SPAN_LENGTH = 96;
/** Above the part of an article that its listing takes up, so that a listing alone is not taken for the article. */
const SHARE_NEEDED = 2 / 3;
const MULTIPLIER = 0x01000193;
const FINGERPRINT = /^v1-([1-9]\d{0,3})-([0-9a-f]{8})$/;
const FILE_FINGERPRINT = /^v1-file-([1-9]\d{0,9})-[0-9a-f]{8}$/;

interface Fingerprinted {
  fingerprints: readonly string[];
}

export function isFingerprint(text: string): boolean {
  return FINGERPRINT.test(text) || FILE_FINGERPRINT.test(text);
}

export function fileFingerprint(bytes: Uint8Array): string {
  let hash = 0;
  for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index], MULTIPLIER);
  return `v1-file-${bytes.length}-${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** The sizes of the pictures and PDFs that are known to be this article. */
export function fileSizesOf({ fingerprints }: Fingerprinted): number[] {
  return fingerprints.flatMap((entry) => FILE_FINGERPRINT.exec(entry)?.[1] ?? []).map(Number);
}

/** The first of `known` whose article is this very file. */
export function recogniseFile<T extends Fingerprinted>(bytes: Uint8Array, known: readonly T[]): T | undefined {
  return known.find((it) => fileSizesOf(it).includes(bytes.length) && it.fingerprints.includes(fileFingerprint(bytes)));
}

export function fingerprintsOf(article: string): string[] {
  const letters = lettersOf(article);
  const length = Math.min(SPAN_LENGTH, letters.length);
  if (length === 0) return [];
  const hashes = spanHashes(letters, length);
  const chosen = Array.from({ length: SPAN_COUNT }, (_, index) => {
    const hash = hashes[Math.floor(((index + 0.5) * hashes.length) / SPAN_COUNT)];
    return `v1-${length}-${hash.toString(16).padStart(8, "0")}`;
  });
  return [...new Set(chosen)];
}

/** The first of `known` whose article is in `text`. */
export function recogniseArticle<T extends Fingerprinted>(text: string, known: readonly T[]): T | undefined {
  if (known.length === 0) return undefined;
  const letters = lettersOf(text);
  const hashesByLength = new Map<number, Uint32Array>();
  const isPresent = (fingerprint: string): boolean => {
    const match = FINGERPRINT.exec(fingerprint);
    if (!match) return false;
    const length = Number(match[1]);
    const hashes = hashesByLength.get(length) ?? spanHashes(letters, length);
    hashesByLength.set(length, hashes);
    return hashes.includes(Number.parseInt(match[2], 16));
  };
  return known.find(({ fingerprints }) => {
    const ofText = fingerprints.filter((entry) => FINGERPRINT.test(entry));
    return ofText.length > 0 && ofText.filter(isPresent).length >= ofText.length * SHARE_NEEDED;
  });
}

function lettersOf(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The polynomial hash of the span that starts at each position. */
function spanHashes(letters: string, length: number): Uint32Array {
  const hashes = new Uint32Array(Math.max(0, letters.length - length + 1));
  let leavingWeight = 1;
  let hash = 0;
  for (let index = 0; index < letters.length; index++) {
    hash = (Math.imul(hash, MULTIPLIER) + letters.charCodeAt(index)) | 0;
    if (index < length) leavingWeight = Math.imul(leavingWeight, MULTIPLIER);
    else hash = (hash - Math.imul(leavingWeight, letters.charCodeAt(index - length))) | 0;
    if (index >= length - 1) hashes[index - length + 1] = hash;
  }
  return hashes;
}
