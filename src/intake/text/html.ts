import { Tokenizer } from "htmlparser2";
import { checkSize, MAX_TEXT_LENGTH } from "../limits.ts";
import type { Traced } from "./traced.ts";

const names = (list: string): Set<string> => new Set(list.split(" "));
const HIDDEN = names("script style title template select");
const PREFORMATTED = names("pre textarea xmp listing");
const CELLS = names("td th");
const ROW_BREAKS = names("div li tr dt dd p");
const BLOCKS = names("h1 h2 h3 h4 h5 h6 hr ul ol dl table blockquote section article header footer nav figure body");
const NEVER_CLOSED = names("br hr img meta link input wbr p li dt dd td th tr html head body pre");

/** Stands in for a `<` that belongs to the text, so that offsets hold. It is a noncharacter. */
const LITERAL_BRACKET = "\ufdd0";
const TAG_START = /<([a-z][a-z0-9]{0,30}(?:[:-][a-z]{1,30}){0,5})(?:\s{0,99}\/?(>)|\s{1,99}([\w:@.-]{1,60})[\s=>/])/iy;
const STRUCK_OUT = /<(del|s|strike)(\s[^<>]{0,200})?>[^<]{0,2000}<\/\1>/gi;
const RAISED = /(?<=[\w)]<sup>)(\d{1,3})(?=<\/sup>)/gi;
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const ENDS_IN_STRING = /(^|\n) *\d+ [^"\n]*("[^"\n]*"[^"\n]*)*"[^"\n]*$/;
const LONGEST_ROW = 300;
const BASIC_CONNECTIVE = /^(then|and|or|goto|go)$/i;

/**
 * The text that a page shows, a row for each line break. Runs of spaces and the source's own line ends are kept, since
 * a style sheet that we cannot see may show them, and they matter in a listing.
 */
export function textOfHtml(html: string, file: string, onPictureInString?: (offset: number) => void): Traced {
  const markup = protectComparisons(withStylesSpelled(html));
  const characters: string[] = [];
  const offsets: number[] = [];
  let hiddenBy: string | null = null;
  let preformatted = 0;
  let brokeAtSourceLineEnd = false;

  const atRowStart = (): boolean => characters.length === 0 || characters.at(-1) === "\n";
  const put = (text: string, offset: number): void => {
    if (hiddenBy) return;
    checkSize(`${file}: the page's text is over`, characters.length, MAX_TEXT_LENGTH);
    for (const unit of text.split("")) {
      characters.push(unit === LITERAL_BRACKET ? "<" : unit);
      offsets.push(offset);
    }
    brokeAtSourceLineEnd = false;
  };
  const onTag = (start: number, end: number, opens: boolean): void => {
    const name = markup.slice(start, end).toLowerCase();
    const offset = start - (opens ? "<" : "</").length;
    if (hiddenBy) {
      if (!opens && name === hiddenBy) hiddenBy = null;
    } else if (HIDDEN.has(name)) {
      if (opens) hiddenBy = name;
    } else if (name === "br") {
      if (!brokeAtSourceLineEnd) put("\n", offset);
      brokeAtSourceLineEnd = false;
    } else if (name === "img") {
      if (ENDS_IN_STRING.test(characters.slice(-LONGEST_ROW).join(""))) onPictureInString?.(offset);
    } else if (CELLS.has(name)) {
      // Cells are columns, but a line's number may have one to itself.
      if (opens && !atRowStart()) put(/(^|\n)\s*\d+$/.test(characters.slice(-8).join("")) ? " " : "  ", offset);
    } else if (ROW_BREAKS.has(name)) {
      if (!atRowStart()) put("\n", offset);
    } else if (BLOCKS.has(name) || PREFORMATTED.has(name)) {
      if (PREFORMATTED.has(name)) preformatted = Math.max(0, preformatted + (opens ? 1 : -1));
      put("\n\n", offset);
    }
  };
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext(start, end) {
        // A page that ends inside a closing tag is reported as text from -1.
        if (start < 0) return;
        for (let offset = start; offset < end; offset++) {
          const character = markup[offset];
          if (character === "\r" && markup[offset + 1] === "\n") continue;
          const endsLine = character === "\n" || character === "\r";
          if (!preformatted && atRowStart() && (endsLine || character === " " || character === "\t")) continue;
          put(endsLine ? "\n" : character, offset);
          brokeAtSourceLineEnd = endsLine && !preformatted;
        }
      },
      ontextentity: (codePoint, end) => put(String.fromCodePoint(codePoint), markup.lastIndexOf("&", end - 1)),
      onopentagname: (start, end) => onTag(start, end, true),
      onclosetag: (start, end) => onTag(start, end, false),
      onselfclosingtag: ignore,
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(markup);
  tokenizer.end();
  return { text: characters.join(""), offsets: Uint32Array.from([...offsets, html.length]) };
}

/** As plain text, `2<sup>3</sup>` and `<del>2</del>3` would both be 23. The length is kept, so that offsets hold. */
function withStylesSpelled(html: string): string {
  return html
    .replace(STRUCK_OUT, (struck) => `${"<!--".padEnd(struck.length - "-->".length)}-->`)
    .replace(RAISED, (digits) => digits.replace(/\d/g, (digit) => RAISED_DIGITS[Number(digit)]));
}

/** Old pages leave the `<` of `IF A<B THEN` and of `"<RETURN>"` unescaped, and a parser would drop them as tags. */
function protectComparisons(html: string): string {
  const closed = new Set(Array.from(html.matchAll(/<\/([a-z][\w:-]{0,60})/gi), ([, name]) => name.toLowerCase()));
  return html.replace(/<(?=[a-z])/gi, (bracket, offset: number) => {
    TAG_START.lastIndex = offset;
    const [, spelling, endsAtOnce, attribute] = TAG_START.exec(html) ?? [];
    if (!spelling) return LITERAL_BRACKET;
    const name = spelling.toLowerCase();
    const isTag = endsAtOnce ? closed.has(name) || NEVER_CLOSED.has(name) : !BASIC_CONNECTIVE.test(attribute);
    return isTag ? bracket : LITERAL_BRACKET;
  });
}
