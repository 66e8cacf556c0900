import type { MachineDefinition } from "../../machines/definition.ts";
import { checkSize, MAX_INPUT_BYTES, MAX_TEXT_LENGTH } from "../limits.ts";
import type { Sighting } from "../rows/row.ts";
import { type Decoded, decodeText } from "./decode.ts";
import { isHtml, textOfHtml } from "./html.ts";
import { type Locator, locatorFor, type Traced, traceWhole } from "./traced.ts";

/** What a reader sees of a document, with the way back to the file. */
export interface DocumentText {
  shown: Traced;
  /** Only "plain" text may still hold Markdown or a forum's tags. */
  form: "plain" | "formatted" | "print";
  locate: Locator;
  /** Set where the text was read from pictures. */
  sightingAt?(offset: number): Sighting | undefined;
  /** Set where the text was in this machine's own character set. */
  native?: MachineDefinition;
  /** How it was decoded. */
  notes: readonly string[];
}

/** The text by which an article is recognised. */
export async function documentText(bytes: Uint8Array, file: string): Promise<string> {
  checkSize(`${file}: the file is`, bytes.length, MAX_INPUT_BYTES);
  return shownText(await decodeText(bytes), file).shown.text;
}

export function shownText({ text, encoding }: Decoded, file: string): DocumentText {
  const notes = encoding === "Windows-1252" ? ["The file is not UTF-8, and was read as Windows-1252."] : [];
  if (!isHtml(text)) return plainText(text, file, notes);
  return { shown: textOfHtml(text, file), form: "formatted", locate: locatorFor(text), notes };
}

export function plainText(text: string, file: string, notes: readonly string[] = []): DocumentText {
  checkSize(`${file}: the text is`, text.length, MAX_TEXT_LENGTH);
  return { shown: traceWhole(text), form: "plain", locate: locatorFor(text), notes };
}
