import { TypeinError } from "../../errors.ts";

export interface Decoded {
  text: string;
  encoding: string;
  /** Set where no more than the lack of an alternative speaks for the encoding. */
  isAssumed?: boolean;
}

const END_OF_FILE = 0x1a;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
/** CP/M and AMSDOS fill a file's last record, after the ^Z, with whatever was in the buffer. */
const RECORD_LENGTH = 128;
const USUAL_CODE_PAGE = "Windows-1252";
/** A listing has too few letters to tell one code page from another: left free, the detector reads `£` as Thai. */
const DETECTED = ["UTF-16", "UTF-16LE", "UTF-16BE", USUAL_CODE_PAGE];

/** The libraries are large, and UTF-8 needs neither. */
export async function decodeText(bytes: Uint8Array, named?: string): Promise<Decoded> {
  const body = withoutPadding(bytes);
  const utf8 = named === undefined ? asUtf8(body) : undefined;
  if (utf8?.includes("\0") === false) return { text: utf8, encoding: "UTF-8" };
  const detected = named ?? (await import("jschardet")).detect(bytes, { detectEncodings: DETECTED }).encoding;
  const encoding = detected ?? USUAL_CODE_PAGE;
  const isWide = /^(utf|ucs)-?(16|32|2)/i.test(encoding);
  if (utf8 !== undefined && !isWide) return { text: utf8, encoding: "UTF-8" };
  const text = (await decoderFor(encoding))(isWide ? bytes : body);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the padding of a disk's last record
  return { text: text.replace(/(?<![\0\x1a])[\0\x1a]+$/, ""), encoding, isAssumed: !named && !isWide };
}

function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function decoderFor(encoding: string): Promise<(bytes: Uint8Array) => string> {
  const library = await import("iconv-lite");
  const iconv = library.default ?? library;
  if (iconv.encodingExists(encoding) && !/^(base64|hex)$/i.test(encoding))
    return (bytes) => iconv.decode(bytes, encoding);
  throw new TypeinError(
    "usage",
    `there is no encoding "${encoding}": try utf-8, windows-1252, cp850, cp437 or macroman`,
  );
}

/** Takes away the zeros with which disks pad a file at either end, and a closing ^Z with what follows it. */
export function withoutPadding(bytes: Uint8Array): Uint8Array {
  let start = 0;
  let end = bytes.length;
  while (start < end && bytes[start] === 0) start++;
  while (end > start && (bytes[end - 1] === 0 || bytes[end - 1] === END_OF_FILE)) end--;
  for (let index = Math.max(start + 1, end - RECORD_LENGTH); index < end; index++) {
    const startsRow = bytes[index - 1] === LINE_FEED || bytes[index - 1] === CARRIAGE_RETURN;
    if (startsRow && bytes[index] === END_OF_FILE) return bytes.subarray(start, index);
  }
  return bytes.subarray(start, end);
}
