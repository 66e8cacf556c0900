import { TypeinError } from "../../errors.ts";
import type { SourceOptions } from "../source.ts";
import { isBinary } from "./binary.ts";
import { decodeText, withoutPadding } from "./decode.ts";
import { type DocumentText, plainText } from "./document-text.ts";
import { MAX_NATIVE_BYTES, nativeMachineOf, nativeText } from "./native-text.ts";
import { isRtf, textOfRtf } from "./rtf.ts";
import { locatorFor } from "./traced.ts";

const CONTROLS_IN_TEXT = 0.05;
/** A checksum before a listing's first line. */
const CODE_IN_ANGLES = /^\s*<\w{1,4}> +\d/;
const OLD_WORD_SIGNATURE = "\xd0\xcf\x11\xe0";
/** What `list` writes. Its strings may hold anything, markup included. */
export const STARTS_WITH_MACHINE = /^# machine: \S+[\r\n]/;

/** The second stage: a document's bytes to the characters that it shows, with their places. */
export async function readText(bytes: Uint8Array, options: SourceOptions): Promise<DocumentText> {
  const { file, encoding } = options;
  const formatted = (text: string): DocumentText => ({ ...plainText(text, file), form: "formatted" });
  if (isRtf(bytes)) return formatted(await textOfRtf(bytes, file));
  const isText = encoding !== undefined || !isBinary(bytes, CONTROLS_IN_TEXT);
  if (!isText && bytes.length > MAX_NATIVE_BYTES) throw notText(bytes, file);

  const decoded = await decodeText(bytes, encoding);
  const { text } = decoded;
  const assumed = `The file is not UTF-8, and was read as ${decoded.encoding}; --encoding chooses another.`;
  const notes = decoded.isAssumed ? [assumed] : [];
  if (STARTS_WITH_MACHINE.test(text)) return plainText(text, file, notes);
  const native = encoding === undefined ? nativeMachineOf(bytes, decoded, options) : undefined;
  if (native) return nativeText(withoutPadding(bytes), native, file);
  if (!isText || text.startsWith("%PDF-")) throw notText(bytes, file);

  const written = /^\s*</.test(text) ? (await import("./office-xml.ts")).textOfOfficeXml(text, file) : undefined;
  if (written !== undefined) return formatted(written);
  if (!isHtml(text)) return plainText(text, file, notes);
  const { textOfHtml } = await import("./html.ts");
  const locate = locatorFor(text);
  const pictured = new Set<number>();
  const shown = textOfHtml(text, file, (offset) => pictured.add(locate(offset).line));
  return { shown, form: "formatted", locate, notes: [...notes, ...pictureNotes([...pictured])] };
}

function pictureNotes(lines: readonly number[]): string[] {
  if (lines.length === 0) return [];
  const place = `line ${lines[0]} of the file${lines.length > 1 ? ` and ${lines.length - 1} more` : ""}`;
  return [`Pictures inside strings were left out (${place}); they may be graphics characters, to be added as escapes.`];
}

function isHtml(text: string): boolean {
  if (/^ {0,3}(```|~~~)/m.test(text)) return false;
  if (/^\s*<[!?a-z]/i.test(text) && !CODE_IN_ANGLES.test(text)) return true;
  // A listing may print tags, but only inside its strings and remarks.
  const unquoted = text.replace(/"[^"\r\n]*"|\bREM\b(?:(?!<br)[^\r\n])*/gi, "");
  return /<(html|body|pre|br)(\s[^<>]{0,200}|\/)?>|<\/(p|div|code|pre)>/i.test(unquoted);
}

function notText(bytes: Uint8Array, file: string): TypeinError {
  const problem =
    String.fromCharCode(...bytes.subarray(0, 4)) === OLD_WORD_SIGNATURE
      ? "this is an old Word file, or one with a password: save it as DOCX, RTF or text"
      : "this is neither text nor a tape, disk or snapshot that typein reads";
  return new TypeinError("input", `${file}: ${problem}`);
}
