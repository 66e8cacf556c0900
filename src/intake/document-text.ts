import { checkSize, MAX_INPUT_BYTES, MAX_TEXT_LENGTH } from "./limits.ts";
import { decodeText } from "./text/decode.ts";
import { isHtml, textOfHtml } from "./text/html.ts";
import { type Traced, traceWhole } from "./text/traced.ts";

/** What a reader sees of a text file or a web page: the text by which an article is recognised. */
export function documentText(bytes: Uint8Array, file: string): string {
  checkSize(`${file}: the file is`, bytes.length, MAX_INPUT_BYTES);
  return shownText(decodeText(bytes).text, file).shown.text;
}

export function shownText(fileText: string, file: string): { shown: Traced; isPage: boolean } {
  if (isHtml(fileText)) return { shown: textOfHtml(fileText, file), isPage: true };
  checkSize(`${file}: the text is`, fileText.length, MAX_TEXT_LENGTH);
  return { shown: traceWhole(fileText), isPage: false };
}
