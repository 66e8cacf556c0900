import { applyEdits, type Edit, type Traced } from "../text/traced.ts";

const BLOCKS = "code|codebox|pre|quote|spoiler|indent|center";
const STYLES = "b|i|u|tt|font|size|color|colour|noparse";
const STRING_OR_TAG = new RegExp(String.raw`"[^"\r\n]*"|\[/?(${BLOCKS}|${STYLES})([=: ][^\]\r\n]{0,200})?\]`, "gi");
const BLOCK = new RegExp(`^(${BLOCKS})$`);

/** Takes away a forum's BBCode. `[B]` is also an inverse letter, so a tag counts only if the text closes it. */
export function withoutForumTags(source: Traced): Traced {
  const closed = new Set(Array.from(source.text.matchAll(/\[\/([a-z]+)[\]:]/gi), ([, name]) => name.toLowerCase()));
  if (closed.size === 0) return source;
  const edits: Edit[] = [];
  for (const { 0: tag, 1: spelling, index } of source.text.matchAll(STRING_OR_TAG)) {
    const name = spelling?.toLowerCase();
    if (closed.has(name)) edits.push({ start: index, end: index + tag.length, text: BLOCK.test(name) ? "\n\n" : "" });
  }
  return applyEdits(source, edits);
}
