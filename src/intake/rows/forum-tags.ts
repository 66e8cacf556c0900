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

/** Each block's opening, at the start of a row, and its closing, at the end of one. */
const WIKI_BLOCKS: readonly (readonly [RegExp, RegExp])[] = [
  [/^ {0,9}\{\{\{(#!\w+.{0,80})?/gm, /\}\}\} {0,9}$/gm],
  [/^ {0,9}\{(code|noformat)(:[^}\r\n]{0,200})?\}/gm, /\{(code|noformat)\} {0,9}$/gm],
  [
    /^ {0,9}<(syntaxhighlight|source|nowiki|file)( [^<>\r\n]{0,200})?>/gm,
    /<\/(syntaxhighlight|source|nowiki|file)> {0,9}$/gm,
  ],
];

/** Takes away the marks that wikis put around code, which may share a row with its first and last lines. */
export function withoutWikiTags(source: Traced): Traced {
  return WIKI_BLOCKS.reduce((traced, [opening, closing]) => {
    const find = (pattern: RegExp, from: number): Edit | undefined => {
      pattern.lastIndex = from;
      const match = pattern.exec(traced.text);
      return match ? { start: match.index, end: pattern.lastIndex, text: "\n\n" } : undefined;
    };
    const edits: Edit[] = [];
    for (;;) {
      const opened = find(opening, edits.at(-1)?.end ?? 0);
      const closed = opened && find(closing, opened.end);
      if (!opened || !closed) return applyEdits(traced, edits);
      edits.push(opened, closed);
    }
  }, source);
}
