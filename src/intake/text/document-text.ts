import type { MachineDefinition } from "../../machines/definition.ts";
import { checkSize, MAX_TEXT_LENGTH } from "../limits.ts";
import type { Sighting } from "../rows/row.ts";
import { type Locator, locatorFor, type Traced, traceWhole } from "./traced.ts";

/** What a reader sees of a document, with the way back to the file. */
export interface DocumentText {
  shown: Traced;
  /** Only "plain" text may still hold Markdown. */
  form: "plain" | "formatted" | "print";
  locate: Locator;
  /** Set where the text was read from pictures. */
  sightingAt?(offset: number): Sighting | undefined;
  /** Set where the text was in this machine's own character set. */
  native?: MachineDefinition;
  /** How it was decoded. */
  notes: readonly string[];
}

export function plainText(text: string, file: string, notes: readonly string[] = []): DocumentText {
  checkSize(`${file}: the text is`, text.length, MAX_TEXT_LENGTH);
  return { shown: traceWhole(text), form: "plain", locate: locatorFor(text), notes };
}
