export interface Decoded {
  text: string;
  encoding: "UTF-8" | "UTF-16" | "Windows-1252";
}

const END_OF_FILE = 0x1a;
const TAB = 0x09;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const SAMPLE_LENGTH = 4096;
/** CP/M and AMSDOS fill a file's last record, after the ^Z, with whatever was in the buffer. */
const RECORD_LENGTH = 128;
/** Bytes &80 to &9F. Node's own decoder takes this encoding for Latin-1 in some releases. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

export async function decodeText(bytes: Uint8Array): Promise<Decoded> {
  const byteOrder = utf16Order(bytes);
  if (byteOrder) {
    const text = new TextDecoder(byteOrder).decode(bytes.subarray(0, bytes.length & ~1));
    let end = text.length;
    while (end > 0 && [0, END_OF_FILE].includes(text.charCodeAt(end - 1))) end--;
    return { text: text.slice(0, end), encoding: "UTF-16" };
  }
  const body = withoutPadding(bytes);
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(body), encoding: "UTF-8" };
  } catch {
    const units = Uint16Array.from(body, (byte) => WINDOWS_1252.charCodeAt(byte - 0x80) || byte);
    return { text: new TextDecoder("utf-16le").decode(units), encoding: "Windows-1252" };
  }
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

/** The share of the text's start that is control codes, other than those which lay text out. */
export function controlShare(text: string): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  let count = 0;
  for (let index = 0; index < sample.length; index++) if (isControl(sample.charCodeAt(index))) count++;
  return count / Math.max(1, sample.length);
}

/** Whether the bytes hold what a modern editor would not write, and so may be in a machine's own character set. */
export function mayBeNative({ text, encoding }: Decoded): boolean {
  if (encoding === "UTF-16") return false;
  const foreign = text.replace(/[\0-\x7f]+/g, "");
  if (encoding === "UTF-8" && foreign) return false;
  // The CPC saves a line feed inside a string as LF CR.
  if (/[^\r]\n\r/.test(text) && text.includes("\r\n")) return true;
  for (let index = 0; index < text.length; index++) if (isControl(text.charCodeAt(index))) return true;
  const ordinary = /[\u00a0£©°«»‘’“”„–—…]|(?<=[a-z])[À-ÿ]|[À-ÿ](?=[a-z])|(?<=[a-z] )à(?= )/g;
  return foreign.length > (text.match(ordinary)?.length ?? 0);
}

function isControl(code: number): boolean {
  return code < SPACE && code !== TAB && code !== LINE_FEED && code !== FORM_FEED && code !== CARRIAGE_RETURN;
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const pairs = Math.min(bytes.length, SAMPLE_LENGTH) >> 1;
  let little = 0;
  let big = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const [first, second] = [bytes[pair * 2], bytes[pair * 2 + 1]];
    if (first !== 0 && second === 0) little++;
    if (first === 0 && second !== 0) big++;
  }
  if (little > pairs * 0.75) return "utf-16le";
  return big > pairs * 0.75 ? "utf-16be" : null;
}
