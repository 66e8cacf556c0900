/** Writes one line as LIST would, then mends the text, item by item, until it tokenizes to the same bytes. */

import { hasError } from "../common/problems.ts";
import { SPACE } from "./characters.ts";
import { BOUNDARY, bytesEscape, nameEscape } from "./escapes.ts";
import { type Item, itemsOf } from "./items.ts";
import type { Version } from "./keywords.ts";
import { scan } from "./scanner.ts";
import { MAX_TOKENS } from "./stored-lines.ts";

/** Mending takes quadratic time, so a line far longer than BASIC could enter is given as bytes instead. */
const MAX_MENDED_SIZE = 2 * MAX_TOKENS;

/** How many of the bytes the text gives back; all but one when it gives more. */
function agreement(text: string, tokens: Uint8Array, version: Version): number {
  const { bytes, problems } = scan(text, 0, { version, escapes: true });
  const mismatch = tokens.findIndex((byte, index) => byte !== bytes[index]);
  if (mismatch >= 0) return mismatch;
  const exact = bytes.length === tokens.length && !hasError({ problems });
  return exact ? tokens.length : tokens.length - 1;
}

/** From the most readable to the surest. */
function respellings({ text, bytes, isVariable }: Item): string[] {
  const named = isVariable ? [nameEscape(text)] : [];
  const apart = [text + BOUNDARY, BOUNDARY + text, BOUNDARY + text + BOUNDARY];
  return [...apart, ...named, bytesEscape(bytes)];
}

function mend(items: readonly Item[], tokens: Uint8Array, version: Version): string | null {
  const texts = items.map(({ text }) => text);
  let agreed = agreement(texts.join(""), tokens, version);
  for (const [index, item] of items.entries()) {
    const end = item.offset + item.bytes.length;
    if (agreed >= end) continue;
    if (tokens.length > MAX_MENDED_SIZE) return null;
    for (const text of respellings(item)) {
      texts[index] = text;
      agreed = agreement(texts.join(""), tokens, version);
      if (agreed >= end) break;
    }
  }
  return agreed === tokens.length ? texts.join("") : null;
}

export function listTokens(tokens: Uint8Array, version: Version): string {
  if (tokens.length === 0) return BOUNDARY;
  const items = itemsOf(tokens);
  // Editors strip a space from the end of a line.
  const last = items[items.length - 1];
  last.text = last.text.replace(/ $/, bytesEscape([SPACE]));
  return mend(items, tokens, version) ?? bytesEscape(tokens);
}
